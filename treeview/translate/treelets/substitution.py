"""The block that rewrites the copy of the English tree by the chosen derivation."""

from treeview.model import Node, Zone
from treeview.translate.analysis.grammatemes import set_grammatemes
from treeview.translate.block import Run, block
from treeview.translate.syntax import word
from treeview.translate.transfer.candidates import FORMEMES, LEMMAS, Kind
from treeview.translate.transfer.questions import Choice
from treeview.translate.transfer.reshaping import add_node, take_place
from treeview.translate.treelets.matching import Match, copies_of, stored_match
from treeview.translate.treelets.pairs import NUMBER, TreeletPair, treelet_pairs
from treeview.translate.treelets.treelet import NONE, Part, side

BY_RULE, BY_BACK_OFF = "treelet", "back-off"  # origins of a lemma or a formeme


@block("treelets.substitution")
def substitution(zone: Zone, run: Run) -> None:
    """Put each Czech treelet in the place of its English one: *(prime adj:attr) minister* → *premiér*.

    Paired nodes keep their grammatemes, unless the rule has others. A slot gives its formeme to the node that fills it.
    """
    copies, pairs = copies_of(zone), treelet_pairs(zone.trees["t"])
    matches = [stored_match(pair.record, copies) if pair.is_rule else None for pair in pairs]
    for pair, match in zip(pairs, matches, strict=True):
        if match:
            _substitute(match, pair, run)
        elif pair.is_rule:
            run.explain(zone, f"{pair.title} no longer fits the tree")
        elif node := copies.get(pair.english[0].id):
            _write(node, _top(pair), pair, BY_BACK_OFF)
            run.explain(node, f"pair {pair.number} backs off to this node alone: {word(node)} as {node['formeme']}")


def _substitute(match: Match, pair: TreeletPair, run: Run) -> None:
    made: list[Node] = []
    for part in match.czech:
        node = _added(part, made[part.parent]) if part.source == NONE else match.nodes[part.source]
        if made:
            _hang(node, part, made[part.parent])
        elif part.source:
            take_place(node, match.nodes[0])
        if part.lemma:
            _write(node, part.choice if made else _top(pair), pair, BY_RULE)
            set_grammatemes(node, **part.values)
            does = "adds" if part.source == NONE else "gives"
            run.explain(node, f"{pair.title} {does} {word(node)} as {node['formeme']}")
        else:
            _set(node, FORMEMES, part.formeme, BY_RULE)
            run.explain(node, f"{pair.title} has a slot for {part.formeme}")
        made.append(node)
    for node in match.dropped:
        node.remove()


def _top(pair: TreeletPair) -> Choice:
    return Choice(*map(pair.record.text, Choice._fields))


def _added(part: Part, parent: Node) -> Node:
    node = add_node(parent, part.choice)
    node.update({"is_name": parent["is_name"], LEMMAS.origin: BY_RULE, FORMEMES.origin: BY_RULE})
    set_grammatemes(node, number="sg" * (part.pos == "N"))
    return node


def _hang(node: Node, part: Part, parent: Node) -> None:
    """A slot has no side: its filler stays where it is, for the blocks of word order."""
    is_new = node.parent is not parent or part.source == NONE
    node.parent = parent
    if part.side and (is_new or side(node) != part.side):
        (node.move_before if part.side == "<" else node.move_after)(parent, subtree=True)


def _write(node: Node, choice: Choice, pair: TreeletPair, origin: str) -> None:
    _set(node, LEMMAS, choice.lemma, origin)
    _set(node, FORMEMES, choice.formeme, origin)
    node.update({"mlayer_pos": choice.pos, NUMBER: pair.number})


def _set(node: Node, kind: Kind, value: str, origin: str) -> None:
    """What was already decided, and stays, keeps its origin."""
    if kind.is_open(node) or (node[kind.attribute] != value and node[kind.origin] != "pinned"):
        node.update({kind.attribute: value, kind.origin: origin})
