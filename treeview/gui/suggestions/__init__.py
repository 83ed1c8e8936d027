"""Suggested and unlikely values of aligned t-nodes."""
