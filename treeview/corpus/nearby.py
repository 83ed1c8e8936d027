"""Finds where a link leads that leaves its sentence, quickly enough to do so while drawing."""

from itertools import islice

from treeview.corpus.locating import Locator
from treeview.io import StoredDocument
from treeview.model import Bundle, Node

REACH = 160  # sentences, on both sides together


def node_nearby(bundle: Bundle, id: str) -> Node | None:
    document = bundle.document
    if not isinstance(document, StoredDocument):
        return None
    place = next(filter(None, islice(Locator(document).with_id(id, bundle.index), REACH)), None)
    return document[place.sentence].find(id) if place else None
