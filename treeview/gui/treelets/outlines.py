"""Which derivation the window shows, and how it is marked on both trees."""

from dataclasses import replace

from treeview.drawing.marks import Marks, Tag
from treeview.gui.workspace import Workspace
from treeview.translate.treelets.pairs import DERIVATION, TreeletPair, treelet_pairs


def shown_pairs(workspace: Workspace) -> list[TreeletPair]:
    """The English tree has room for one: that of the open run, or of the selected Czech node, or else the last."""
    trees = [tree for tree in workspace.shown.trees() if DERIVATION in tree.root]
    if workspace.run:
        trees = [tree for tree in trees if tree.zone.name == workspace.run.plan.target]
    trees = [tree for tree in trees if workspace.node and workspace.node.tree.zone is tree.zone] or trees
    return sorted(treelet_pairs(trees[-1]), key=lambda pair: (len(pair.number), pair.number)) if trees else []


def with_outlines(marks: Marks, workspace: Workspace) -> Marks:
    """The two treelets of a pair bear the same number."""
    groups, tags = list(marks.groups), {}
    for pair in shown_pairs(workspace):
        ids = {node.id for node in pair.english + pair.czech}
        groups += [ids] * pair.is_rule
        tags.update(dict.fromkeys(ids, Tag(pair.number, is_filled=pair.is_rule)))
    return replace(marks, groups=groups, tags=tags)
