"""Editing in the panes: gestures, fields that open in place, and previews. The edits are in corpus/editing."""
