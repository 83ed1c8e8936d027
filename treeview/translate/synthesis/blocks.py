"""Importing this registers the package's blocks."""
