"""Work on annotation that needs no model: editing, checking, searching and comparing."""
