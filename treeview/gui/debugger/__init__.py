"""The step debugger's part of the window."""
