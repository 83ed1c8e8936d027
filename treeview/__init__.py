"""Prague-style parallel treebanks: viewing, editing, transfer and post-editing."""
