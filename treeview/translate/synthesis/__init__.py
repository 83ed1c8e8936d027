"""From a Czech t-tree to a sentence."""
