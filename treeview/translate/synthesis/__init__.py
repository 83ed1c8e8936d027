"""From a Czech t-tree to a sentence."""

BLOCK_MODULES = (
    "roundtrip",
    "treebanks",
    "consistency",
    "words",
    "nominals",
    "agreement",
    "verbs",
    "connectives",
    "punctuation",
    "clitics",
    "surface",
)
