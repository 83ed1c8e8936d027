"""From text to a UD tree, a Prague a-tree and a t-tree."""

BLOCK_MODULES = (
    "words",
    "universal",
    "afuns",
    "prague",
    "tecto",
    "formemes",
    "grammatemes",
    "functors",
    "clauses",
    "alignment",
)
