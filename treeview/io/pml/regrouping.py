"""Sentences that were split or joined. Their nodes' elements are moved, not written afresh, so nothing is lost."""

from collections.abc import Sequence

from lxml import etree

from treeview.io.pml.members import write_member
from treeview.io.pml.trees import Placed, as_rows, rehang
from treeview.io.pml.types import Type
from treeview.io.pml.xml import Element
from treeview.model import Row

_LISTS = ("bundles", "trees")


def add_after(sentence: Element) -> Element:
    """An empty element for the sentence that follows."""
    if sentence.tag in _LISTS:  # a list of one had dropped its LM
        sentence.addprevious(holder := etree.Element(sentence.tag))
        sentence.tag = "LM"
        holder.append(sentence)
    sentence.addnext(added := etree.Element(sentence.tag))
    return added


def bare_root(element: Element, type: Type, id: str) -> Placed:
    write_member(element, type, type.id, id)
    if type.order:
        write_member(element, type, type.order, "0")
    return Placed(element, type, id, 0, {}, "0")


def deal(
    trees: Sequence[Sequence[Placed]], roots: Sequence[Placed], wanted: Sequence[Sequence[Row]]
) -> list[list[str]]:
    """Move the nodes of the trees below the root whose rows name them, and return the ids that each root now has.

    Whole subtrees move. Rehanging them is left to an ordinary update, and so is deleting: a node that no rows name
    stays just behind the one that it followed.
    """
    places = {row[0]: (home, float(at)) for home, rows in enumerate(wanted) for at, row in enumerate(rows)}
    place = (0, 0.0)
    for id, _, _ in (row for nodes in trees for row in as_rows(nodes)[1:]):
        place = places.setdefault(id, (place[0], place[1] + 1 / 1024))
    before: dict[Element, list[Element]] = {}
    after: dict[Element, list[Placed]] = {}
    changed: dict[Element, Placed] = {}
    for nodes in trees:
        homes = [0 if nodes[0].element is roots[0].element else -1]
        for node in nodes[1:]:
            home, number = places[node.id]
            homes.append(home)
            parent = above = nodes[node.parent]
            if home != homes[node.parent]:
                above = roots[home]
                changed.update({parent.element: parent, above.element: above})
            before.setdefault(parent.element, []).append(node.element)
            after.setdefault(above.element, []).append(node)
            if node.type.order:
                write_member(node.element, node.type, node.type.order, str(number).removesuffix(".0"))
    rehang([(parent, before.get(element, []), after.get(element, [])) for element, parent in changed.items()])
    in_order = sorted(places, key=places.__getitem__)
    return [[id for id in in_order if places[id][0] == home] for home in range(len(roots))]
