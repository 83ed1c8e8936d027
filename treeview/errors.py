"""The base of every error whose message is written for the user."""


class TreeviewError(Exception):
    """Commands print it and the window shows it, without a traceback."""
