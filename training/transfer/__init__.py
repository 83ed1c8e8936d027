"""The English-Czech dictionary. `treeview train` makes the other transfer models."""
