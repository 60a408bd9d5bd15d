"""Head transfer, from a language with much training text to one with little. docs/training.md describes it."""
