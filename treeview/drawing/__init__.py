"""Layout and styles as plain geometry, shared by the window and every export."""
