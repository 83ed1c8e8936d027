"""Rule-based post-editing of Czech machine translation."""

BLOCK_MODULES = ("negation", "agreement", "surface")
