"""Transfer by a synchronous tree-substitution grammar: pairs of treelets in place of single nodes."""

BLOCK_MODULES = ("matching", "derivation", "substitution")
