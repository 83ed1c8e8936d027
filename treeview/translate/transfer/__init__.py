"""From an English t-tree to a Czech one."""

BLOCK_MODULES = ("choice", "conventions", "repairs", "order")
