"""Documents, bundles, zones, trees and nodes, and the journal that every write goes through."""

from treeview.model.bundle import Bundle, Snapshot
from treeview.model.document import Document
from treeview.model.item import Item
from treeview.model.journal import Change, Explanation, Journal, Step
from treeview.model.node import Node
from treeview.model.tree import Row, Tree
from treeview.model.values import Record, Value
from treeview.model.zone import Zone, ZoneName

__all__ = [
    "Bundle",
    "Change",
    "Document",
    "Explanation",
    "Item",
    "Journal",
    "Node",
    "Record",
    "Row",
    "Snapshot",
    "Step",
    "Tree",
    "Value",
    "Zone",
    "ZoneName",
]
