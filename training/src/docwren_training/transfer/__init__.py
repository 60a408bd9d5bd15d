"""Head transfer, from a language with much training text to one with little. training/README.md describes it."""
