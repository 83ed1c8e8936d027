"""Smoothed n-gram models over any stream of tokens, and the Czech word and tag models built with them."""
