"""From text to a UD tree, a Prague a-tree and a t-tree."""

BLOCK_MODULES = (
    "words",
    "universal",
    "afuns",
    "multiwords",
    "prague",
    "coordination",
    "tecto",
    "nodetypes",
    "formemes",
    "english_grammatemes",
    "czech_grammatemes",
    "persons",
    "functors",
    "clauses",
    "coreference",
    "quotes",
    "neutral",
    "neutral_grammatemes",
    "alignment",
)
