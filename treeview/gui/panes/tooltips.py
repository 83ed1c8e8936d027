"""What the pointer learns about a node: its codes in words, where its arrows lead, what the last block did."""

from collections.abc import Iterator

from treeview.drawing.conventions import references
from treeview.drawing.labels import name
from treeview.drawing.look import Setup
from treeview.drawing.typesetting import shorten
from treeview.gui.facts import as_html, tooltip
from treeview.gui.workspace import Workspace
from treeview.model import Node
from treeview.resources import glossary

LONGEST_SENTENCE = 90  # letters


def explanation(node: Node, setup: Setup, workspace: Workspace) -> str:
    step = workspace.run.current if workspace.run else None
    notes = [*_links(node, setup), step.report.tips.get(node.id, "") if step else ""]
    return tooltip(node) + "".join(f"<p style='white-space: pre'>{as_html(note)}</p>" for note in notes if note)


def _links(node: Node, setup: Setup) -> Iterator[str]:
    for edge in node.records("deps"):
        head, relation = node.bundle.find(edge.text("parent.rf")), edge.text("deprel")
        if head and (head, relation) != (node.parent, node["deprel"]):
            words = glossary.meaning("deprel", relation)
            yield f"Enhanced edge from “{name(head)}”: {relation}" + (f", {words}" if words else "")
    for key, id, _ in references(node, setup.look):
        kind, target = glossary.attribute(key).name, node.bundle.find(id) or setup.elsewhere(id)
        if target is None:
            yield f"{kind}: a node that is not in the sentences nearby"
        elif target.bundle is node.bundle:
            yield f"{kind}: “{name(target)}”"
        else:
            sentence = shorten(target.tree.zone["sentence"], LONGEST_SENTENCE)
            yield f"{kind}: “{name(target)}” in sentence {target.bundle.index + 1:,}\n{sentence}".strip()
