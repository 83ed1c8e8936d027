"""How a declared command becomes a menu entry with keys that can be rebound."""
