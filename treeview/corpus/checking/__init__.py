"""Validation: CoNLL-U by the UD validator's levels 1 and 2; PML by its schema, its references and its coordination."""
