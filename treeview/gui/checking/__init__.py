"""The Problems panel, and the checks that keep it up to date."""
