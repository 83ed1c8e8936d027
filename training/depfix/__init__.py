"""Makes the models of Depfix that `treeview train` does not: capitals and confidences."""
