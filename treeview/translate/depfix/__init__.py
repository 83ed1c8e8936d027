"""Rule-based post-editing of Czech machine translation."""
