"""Estimates the transfer, tree and valency models from a parallel treebank. It built the bundled ones too."""
