"""Exercises: setting them, telling a student how they did, and marking a class."""

EXERCISE = "exercise"  # the attribute of each sentence of an exercise, or of its key
