"""ROVER: several systems' translations of a sentence become confusion networks, and the best path is the result."""

BLOCK_MODULES = ("blocks",)
