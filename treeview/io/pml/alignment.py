"""Stand-off alignment: a file that pairs the trees of two others, and links their nodes."""

from lxml import etree

from treeview.io.pml.layer_tree import LayerTree
from treeview.io.pml.members import write_member
from treeview.io.pml.types import Type
from treeview.io.pml.xml import Element, child, detach
from treeview.io.store import MANUAL, Lose
from treeview.model import Record, Row

SIDES = ("tree_a.rf", "tree_b.rf")
ALIGNMENT = "alignment"
_LINKS = "node_alignments"


def is_alignment(type: Type) -> bool:
    return {*SIDES, _LINKS} <= type.members.keys()


class Alignment:
    """The links of one pair, which become the attribute `alignment` of the first tree's nodes."""

    def __init__(self, element: Element, type: Type, first: LayerTree, second: LayerTree) -> None:
        self._element, self._type = element, type.members[_LINKS].item or type
        self._prefixes = [element.findtext(side, "").strip().rpartition("#")[0] for side in SIDES]
        self._ids = first.ids(), second.ids()
        self._links: dict[Element, tuple[str, str]] = {}
        attributes = {id: own for id, _, own in first.rows}
        for link in element.findall(f"{_LINKS}/LM") or element.findall(_LINKS):
            ends = [link.findtext(name, "").strip().rpartition("#")[2] for name in ("a.rf", "b.rf")]
            source, target = (ids.get(end) for ids, end in zip(self._ids, ends, strict=True))
            if source and target:  # a dangling link is left alone
                self._links[link] = source, target
                own = attributes[source]
                own[ALIGNMENT] = (*own.get(ALIGNMENT, ()), Record({"counterpart.rf": target}))

    def update(self, first: list[Row], second: list[Row], lose: Lose) -> None:
        wanted: dict[tuple[str, str], None] = {}
        for rows, others in ((first, second), (second, first)):
            counterparts = {row[0] for row in others}
            for id, _, attributes in rows:
                for link in attributes.get(ALIGNMENT, ()):
                    if not isinstance(link, Record) or (other := link.text("counterpart.rf")) not in counterparts:
                        lose("a link that does not join the two trees")
                        continue
                    if link.text("type") not in ("", MANUAL) or link.keys() - {"counterpart.rf", "type"}:
                        lose("the type of an alignment link")
                    wanted[(id, other) if rows is first else (other, id)] = None
        for element, pair in self._links.items():
            if pair not in wanted:
                detach(element)
        known = set(self._links.values())
        in_file = [{id: own for own, id in ids.items()} for ids in self._ids]
        for pair in (pair for pair in wanted if pair not in known):
            holder = child(self._element, _LINKS)
            if len(holder) and holder[0].tag != "LM":  # a list of one had dropped its LM
                only, holder = holder, etree.Element(_LINKS)
                only.addprevious(holder)
                only.tag = "LM"
                holder.append(only)
            element = etree.SubElement(holder, "LM")
            for name, prefix, ids, id in zip(("a.rf", "b.rf"), self._prefixes, in_file, pair, strict=True):
                write_member(element, self._type, name, f"{prefix}#{ids.get(id, id)}")


def without_alignment(rows: list[Row]) -> list[Row]:
    return [(id, parent, {k: v for k, v in own.items() if k != ALIGNMENT}) for id, parent, own in rows]
