"""Builds the lexicon of the Czech generator."""
