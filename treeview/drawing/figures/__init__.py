"""Pictures for papers and slides: what is on them, where it stands, and the formats that need no Qt."""
