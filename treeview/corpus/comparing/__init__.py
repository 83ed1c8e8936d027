"""Two annotations of one text: where they differ, how far they agree, and taking either side."""
