"""Figures and slides: the dialog, the files and the clipboard."""
