"""Trains PinNet's retriever: a tower for code and one for summaries, on one frozen MiniLM."""
