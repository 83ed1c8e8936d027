"""Scores of translations against a reference."""
