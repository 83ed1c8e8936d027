"""The strips around the panes."""
