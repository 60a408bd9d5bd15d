"""Head transfer, from a language with much training text to one with little. docs/transfer.md describes it."""
