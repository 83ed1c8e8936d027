"""From an English t-tree to a Czech one."""
