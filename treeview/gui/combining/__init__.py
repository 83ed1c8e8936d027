"""Combining translations in the window."""
