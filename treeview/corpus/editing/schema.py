"""What the schema of a node's file allows."""

from treeview.io import StoredDocument
from treeview.io.pml.types import Type
from treeview.model import Tree


def node_type(tree: Tree) -> Type | None:
    """None in a format without a schema."""
    document = tree.bundle.document
    if not isinstance(document, StoredDocument):
        return None
    return document.store_of(tree.bundle.index).node_type(tree.layer)


def declares(tree: Tree, key: str) -> bool:
    type = node_type(tree)
    return type is None or type.at(key) is not None


def declared_values(tree: Tree, key: str) -> tuple[str, ...]:
    """The closed set of an attribute's values; empty if there is none."""
    type = node_type(tree)
    member = type.at(key) if type else None
    return (member.item or member).values if member else ()
