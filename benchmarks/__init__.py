"""Measures the published figures."""
