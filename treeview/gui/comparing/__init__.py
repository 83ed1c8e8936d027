"""The window that compares two annotations."""
