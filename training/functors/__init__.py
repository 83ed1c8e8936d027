"""The classifier that corrects Czech functors."""
