# Model-labelled, blind, from the sheets that `npm run discriminator -- sheet` prints.
