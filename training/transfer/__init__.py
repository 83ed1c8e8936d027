"""The transfer model: align a parallel treebank, then count how its t-nodes are translated."""
