"""Fits the weights of a log-linear decoder to a development set with references."""
