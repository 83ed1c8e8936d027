"""Queries in Grew's pattern syntax, extended to layers, zones and the links between them."""
