"""Opening and saving documents, and remembering which were open."""
