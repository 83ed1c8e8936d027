"""Getting to a sentence: the list, Go To, and the way back from a jump."""
