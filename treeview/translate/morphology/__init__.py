"""Czech positional tags and word forms."""
