"""From a Czech t-tree to a sentence."""

BLOCK_MODULES = ("words", "agreement", "verbs", "connectives", "surface")
