"""The window. Importing this package alone does not import Qt, which the worker process relies on."""
