"""Every command of the window, a module for each menu. Importing them registers them."""

from treeview.gui.commands import edit, file, go, help, run, view

__all__ = ["edit", "file", "go", "help", "run", "view"]

MENUS = ("File", "Edit", "Go", "Run", "View", "Help")
