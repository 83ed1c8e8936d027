"""The functions of `import treeview`. Each imports what it needs when it is called, so that the import is instant."""

TYPE_CHECKING = False  # importing typing would cost more than all the rest
