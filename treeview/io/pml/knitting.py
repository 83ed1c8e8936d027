"""Stand-off words: a node shows the attributes of the m and the w that it refers to, and each is saved to its owner."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from lxml import etree

from treeview.io.pml.layers import Layer, pdt_type
from treeview.io.pml.members import UNKNOWN, read_members, write_member
from treeview.io.pml.types import CONTENT, LIST, Type
from treeview.io.pml.xml import Element, attribute_key, child, detach, last_child
from treeview.io.source import Span
from treeview.io.store import Attributes, Draft
from treeview.model.values import as_text

MAX_KNITTING = 4  # PDT goes two layers down
_PDT = {"m.rf": ("mdata", "m"), "w.rf": ("wdata", "w")}


class Finder:
    """Gets the elements of one sentence from its files: to read, or with a draft to edit."""

    def __init__(self, draft: Draft | None, earlier: Iterable[Owner] = ()) -> None:
        """`earlier` gives the last w of each sentence before this one, nearest first, as the files have it."""
        self._draft, self._earlier = draft, earlier
        self._parsed: dict[tuple[Layer, Span], tuple[Element, dict[str | None, Element]]] = {}
        self.last_token: Owner | None = None  # where new tokens go in a sentence that has none of its own
        self._added: dict[tuple[Layer, str], Element] = {}

    def add(self, layer: Layer, element: Element) -> None:
        """Let references lead to an element that the file did not have."""
        self._added[layer, element.get("id", "")] = element

    def holder(self, layer: Layer, span: Span) -> Element:
        if (layer, span) not in self._parsed:
            holder = layer.file.edit(span, self._draft) if self._draft else layer.file.parse(span)
            self._parsed[layer, span] = holder, {}
        return self._parsed[layer, span][0]

    def place_for_token(self, words: Layer) -> tuple[Owner | None, bool]:
        """For a sentence that has no w: the one that a new w is to follow, or else the first, and which it is."""
        before = ((token.layer, token.element.get("id", ""), True) for token in self._earlier)
        after = ((layer, id, False) for layer in words.lower.values() for id in layer.file.ids)
        for layer, id, is_before in chain(before, after):
            span = layer.file.span_of(id)
            if span and layer.file.tag_at(layer.file.ids[id]).name == "w" and (found := self.follow(layer, id)):
                element, holder = found[1], self.holder(layer, span)
                if is_before and element.getparent() is holder:  # other new ones may follow it already
                    element = holder[-1]
                return Owner(layer, element, pdt_type(*_PDT["w.rf"])), is_before
        return None, False

    def span_of(self, element: Element) -> Span:
        holder = element.getroottree().getroot()
        return next(span for (_, span), (own, _) in self._parsed.items() if own is holder)

    def follow(self, layer: Layer, reference: str) -> tuple[Layer, Element] | None:
        prefix, _, id = reference.strip().rpartition("#")
        lower = layer.lower.get(prefix) if prefix else layer
        if lower and (lower, id) in self._added:
            return lower, self._added[lower, id]
        span = lower and lower.file.span_of(id)
        if not lower or not span:
            return None
        holder = self.holder(lower, span)
        by_id = self._parsed[lower, span][1]
        if not by_id:
            by_id.update({each.get("id") or each.get(attribute_key("xml:id")): each for each in holder.iter("*")})
        return (lower, by_id[id]) if id in by_id else None


@dataclass(eq=False)
class Owner:
    """An element that holds some of a node's attributes."""

    layer: Layer
    element: Element
    type: Type
    via: str = ""  # the member that leads to it
    keys: dict[str, str] = field(default_factory=dict)  # its own name for each of them; "" if it cannot be edited


def knit(owner: Owner, attributes: Attributes, finder: Finder) -> list[Owner]:
    """Add what the lower layers say of a node to its attributes. The result starts with the node's own element."""
    owners = [owner]
    owner.keys = {key: key for key in attributes}
    for upper in owners:
        for name in [name for name, role in upper.type.roles.items() if role == "KNIT"]:
            targets = _targets(upper, name, finder) if len(owners) <= MAX_KNITTING else []
            if not targets:
                continue
            for key in [key for key, own in upper.keys.items() if own.partition("/")[0] == name]:
                del attributes[key], upper.keys[key]
            values = [_values(target) for target in targets]
            lower = targets[-1]  # of several tokens, the last one says whether a space follows
            for own, value in values[-1].items():
                key = "form" if own == CONTENT else own
                key = f"{name.removesuffix('.rf')}/{key}" if key in attributes else key
                joined = len(targets) > 1 and own in ("token", CONTENT)
                attributes[key] = " ".join(as_text(each.get(own, "")) for each in values) if joined else value
                lower.keys[key] = "" if joined else own
            owners.append(lower)
            finder.last_token = lower if name == "w.rf" else finder.last_token
    return owners


def _targets(upper: Owner, name: str, finder: Finder) -> list[Owner]:
    member = last_child(upper.element, name)
    targets = []
    for item in [] if member is None else member.findall("LM") or [member]:
        # TrEd can save a file knitted, with the lower layers' elements in place of the references.
        found = (upper.layer, item) if len(item) or item.keys() else finder.follow(upper.layer, item.text or "")
        if found is None:
            return []
        layer, element = found
        declared = None if element is item else layer.type_of(element.tag)
        targets.append(Owner(layer, element, declared or (pdt_type(*_PDT[name]) if name in _PDT else UNKNOWN), name))
    return targets


def _values(owner: Owner) -> Attributes:
    values: Attributes = {}
    read_members(owner.element, owner.type, values)
    values.pop(owner.type.id or "id", "")
    return values


def owner_for(key: str, owners: Sequence[Owner]) -> tuple[Owner, str] | None:
    """Who has an attribute or may have it, and under what name."""
    for owner in owners:
        if key in owner.keys:
            return (owner, owner.keys[key]) if owner.keys[key] else None
    for owner in owners:
        type, name = owner.type, key.partition("/")[0]
        own = CONTENT if key == "form" and type.is_container and not type.at(key) else key
        if type.at(own) and name not in (type.id, type.order) and own != type.children:
            return owner, own
    return None


def add_words(
    nodes: Sequence[list[Owner]],
    ids: Sequence[str],
    values: Sequence[Attributes],
    sentence: tuple[Layer, Element] | None,
    finder: Finder,
) -> None:
    """Give an m to each node that needs one, and a w to each that needs that too. All three are in word order."""
    tokens = [owner for owners in nodes for owner in owners if owner.via == "w.rf"]
    previous = None if tokens else finder.last_token
    for owners, id, attributes in zip(nodes, ids, values, strict=True):
        for name, (root, tag) in _PDT.items():
            upper, type = owners[-1], pdt_type(root, tag)
            needed = any(not owner_for(key, owners) and (type.at(key) or key == "no_space_after") for key in attributes)
            if not needed or upper.type.roles.get(name) != "KNIT" or last_child(upper.element, name) is not None:
                continue
            element, neighbour = etree.Element(tag, id=f"{tag}-{id}"), previous or next(iter(tokens), None)
            follows = previous is not None
            if tag == "w" and not neighbour:
                neighbour, follows = finder.place_for_token(upper.layer)
            if tag == "m" and sentence:
                layer = sentence[0]
                sentence[1].append(element)
            elif tag == "w" and neighbour and neighbour.element.tag == tag:
                layer = neighbour.layer
                (neighbour.element.addnext if follows else neighbour.element.addprevious)(element)
            else:
                continue
            prefix = next((f"{prefix}#" for prefix, lower in upper.layer.lower.items() if lower is layer), "")
            reference = f"{prefix}{tag}-{id}"
            write_member(
                upper.element, upper.type, name, (reference,) if upper.type.members[name].kind == LIST else reference
            )
            if tag == "w":
                child(element, "token").text = as_text(attributes.get("form", ""))
            owners.append(Owner(layer, element, layer.type_of(tag) or type, name))
        previous = next((owner for owner in owners if owner.via == "w.rf"), previous)
    finder.last_token = previous


def join_tokens(owners: list[Owner], others: Sequence[list[Owner]]) -> bool:
    """Make a node's m refer to the w's of other nodes as well, so that the source text stays as it is."""
    if not all(each[-1].via == "w.rf" for each in (owners, *others)):
        return False
    references = tuple(reference for each in (owners, *others) for reference in _token_references(each[-2]))
    if not all(references):  # the file was saved knitted
        return False
    write_member(owners[-2].element, owners[-2].type, "w.rf", references)
    owners[-1] = others[-1][-1]
    return True


def merge_tokens(owners: list[Owner], finder: Finder) -> None:
    """Leave a node one w of its several, so that its token can be written."""
    if owners[-1].via == "w.rf" and owners[-1].keys.get("token") == "" and all(_token_references(owners[-2])):
        for token in _targets(owners[-2], "w.rf", finder)[:-1]:
            detach(token.element)
        write_member(owners[-2].element, owners[-2].type, "w.rf", _token_references(owners[-2])[-1:])
        owners[-1].keys["token"] = "token"


def _token_references(word: Owner) -> tuple[str, ...]:
    member = child(word.element, "w.rf")
    return tuple(item.text or "" for item in member.findall("LM") or [member])


def arrange_words(before: Sequence[list[Owner]], after: Sequence[list[Owner]], sentence: Element) -> None:
    """The m-layer follows the a-nodes. The w-layer is the source text, and keeps its tokens."""

    def words(nodes: Sequence[list[Owner]]) -> list[Element]:
        return [owner.element for owners in nodes for owner in owners[1:2] if owner.element.getparent() is sentence]

    old, new = words(before), list(dict.fromkeys(words(after)))
    if old != new:
        staying = set(new)
        for element in set(old) - staying:
            detach(element)
        in_order = iter(new)
        sentence[:] = [next(in_order) if element in staying else element for element in sentence]
