"""When *k, s, v, z* become *ke, se, ve, ze*."""

import re

from treeview.resources import mapping


def vocalize(preposition: str, next_word: str) -> str:
    """The form of a lower-case preposition before a word. Other prepositions stay as they are."""
    pattern = mapping("vocalization").get(preposition)
    return f"{preposition}e" if pattern and re.match(pattern, next_word.lower()) else preposition
