"""Why an edit cannot be made."""

from treeview.errors import TreeviewError
from treeview.model import Node
from treeview.translate.syntax import spelling


class EditError(TreeviewError):
    """Nothing was changed."""


def quoted(node: Node) -> str:
    """A node as a message names it."""
    word = spelling(node)
    return "the root" if node.is_root else f"“{word}”" if word else f"node {node.ord}"
