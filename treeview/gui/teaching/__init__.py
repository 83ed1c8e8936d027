"""Exercises, presentations and lessons in the window."""
