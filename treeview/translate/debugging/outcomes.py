"""Two runs on one sentence, side by side."""

from typing import NamedTuple

from treeview.model import Node
from treeview.resources import glossary
from treeview.translate.debugging.edits import Address, addresses
from treeview.translate.debugging.timeline import Timeline
from treeview.translate.syntax import words_of


class Difference(NamedTuple):
    word: str  # of the source, if the node translates one
    node: str  # its id in the second run, if it is there
    first: str
    second: str


def parting(first: Timeline, second: Timeline) -> int:
    """The position, in the second run, of the first block that does something else; 0 if none does."""
    earlier = iter([step.changes for step in first.steps if step.changes])
    later = [(position, step.changes) for position, step in enumerate(second.steps, 1) if step.changes]
    return next((position for position, changes in later if changes != next(earlier, None)), 0)


def differences(first: Timeline, second: Timeline) -> list[Difference]:
    """The t-nodes of the output that differ, each with its words and with the values that differ."""
    ones, others, found = _t_nodes(first), _t_nodes(second), []
    for address in others | ones:
        one, other = ones.get(address), others.get(address)
        pair = _described(one, other), _described(other, one)
        if pair[0] != pair[1]:
            found.append(Difference(address.word, other.id if other else "", *pair))
    return found


def _t_nodes(timeline: Timeline) -> dict[Address, Node]:
    bundle = timeline.bundle()
    found = {address: bundle.node(id) for id, address in addresses(bundle).items() if address.layer == "t"}
    return {address: node for address, node in found.items() if address.zone == timeline.plan.target and node.ord}


def _described(node: Node | None, other: Node | None) -> str:
    if node is None:
        return "no such node"
    words = words_of(node)
    keys = [key for key in node.attributes if key.startswith("gram/") and other and other[key] != node[key]]
    values = [node["t_lemma"], node["formeme"], *(glossary.meaning(key, node[key]) or node[key] for key in keys)]
    return f"{' '.join(word['form'] or word['lemma'] for word in words)} ({', '.join(filter(None, values))})".strip()
