"""From text to a UD tree, a Prague a-tree and a t-tree."""
