"""The middle of the window: a grid of panes that show the current sentence's layers."""
