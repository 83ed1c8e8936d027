"""The tagger-parser: prune an encoder, train a teacher, label text with it, train a student, export that."""
