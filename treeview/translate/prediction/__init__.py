"""Predicts a t-node's non-lexical attributes from those of its aligned node, in either direction."""

BLOCK_MODULES = ("blocks",)
FOLDER = "attributes"  # of the models
