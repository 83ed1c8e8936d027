"""Light and dark colours for the window around the trees."""
