"""The panel in which a user judges Depfix on a whole text."""
