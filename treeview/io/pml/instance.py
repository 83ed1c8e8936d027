"""PDT sets and any other PML file as a document. Each edit is saved into the file that owns it."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress

from treeview.io.errors import FileError, Malformed
from treeview.io.languages import UNKNOWN, language_in_name, zone_names
from treeview.io.pml.alignment import SIDES, Alignment, is_alignment, without_alignment
from treeview.io.pml.check import Piece
from treeview.io.pml.knitting import Finder, Owner
from treeview.io.pml.layer_tree import LayerTree
from treeview.io.pml.layers import PDT_ROOTS, Layer
from treeview.io.pml.trees import Ids, Placed, node_type
from treeview.io.pml.types import Type
from treeview.io.pml.xml import Element
from treeview.io.store import PML, REGROUPED, Draft, Sentence, Store, ZoneData, lose_attributes, same_words, tree_text
from treeview.model import Row, Snapshot, ZoneName
from treeview.model.values import as_text


class InstanceStore(Store):
    format = PML

    def __init__(self, layer: Layer, language: str, id_prefix: str = "") -> None:
        super().__init__([layer.file.source], id_prefix)
        self._layer, self.layers = layer, layer.below()
        self.companions = [each.file.source for each in self.layers[1:]]
        self.schemas = list({source.path: source for each in self.layers for source in each.schemas}.values())
        self._pairing = next(filter(is_alignment, layer.trees.values()), None)
        shown = list(dict.fromkeys(layer.lower.values())) if self._pairing else [layer]
        given = language.replace(",", " ").split() or [""]
        languages = [_language(each, given[min(at, len(given) - 1)]) for at, each in enumerate(shown)]
        self._zones = dict(
            zip(shown, zone_names([each.file.source.path for each in shown], ",".join(languages)), strict=True)
        )
        self._collect_notes()

    def _collect_notes(self) -> None:
        self.notes[:] = dict.fromkeys(note for layer in self.layers for note in layer.notes)

    def __len__(self) -> int:
        return len(self._layer.file.spans)

    def index(self) -> Iterator[float]:
        yield from self._layer.index()
        self._collect_notes()

    def _trees(self, position: int, finder: Finder) -> tuple[dict[ZoneName, dict[str, LayerTree]], Alignment | None]:
        layer, ids = self._layer, Ids(self.bundle_id(position))
        ids.claim(self.bundle_id(position))
        span = layer.file.spans[position]
        element = finder.holder(layer, span)[0]
        try:
            if not self._pairing:
                return {self._zones[layer]: _with_lower(layer, element, ids, finder)}, None
            found = (finder.follow(layer, element.findtext(side, "")) for side in SIDES)
            sides = [side for side in found if side and side[0] in self._zones]
            zones = {self._zones[own]: _with_lower(own, root, ids, finder) for own, root in sides}
        except Malformed as fault:
            raise layer.file.source.error(span[0], fault) from fault
        tops = [next(iter(trees.values())) for trees in zones.values()]
        return zones, Alignment(element, self._pairing, *tops) if len(tops) == len(SIDES) else None

    def parse(self, position: int) -> Sentence:
        zones = {name: _zone(trees) for name, trees in self._trees(position, Finder(None))[0].items()}
        return Sentence(Snapshot(position, self.bundle_id(position), {}, zones))

    def write(self, snapshot: Snapshot, draft: Draft) -> None:
        if snapshot.position >= len(self):
            draft.lose("a new sentence")
            return
        before, error = self.read(snapshot.position)
        if error:
            draft.lose("changes to a sentence that cannot be read")
            return
        finder = Finder(draft, self._tokens_before(snapshot.position))
        self._update(snapshot, before.zones, *self._trees(snapshot.position, finder), draft)

    def _tokens_before(self, position: int) -> Iterator[Owner]:
        for earlier in () if self._pairing else reversed(range(position)):
            with suppress(FileError):
                self._trees(earlier, finder := Finder(None))
                if finder.last_token:
                    yield finder.last_token

    def regroup(self, positions: range, snapshots: Sequence[Snapshot], draft: Draft) -> None:
        finder, name = Finder(draft, self._tokens_before(positions[0])), self._zones.get(self._layer)
        if name is None or self._pairing or any(self.read(position).error for position in positions):
            draft.lose(REGROUPED)
            return
        first, *gone = (self._trees(position, finder)[0][name] for position in positions)
        wanted = [snapshot.zones.get(name, ({}, {}))[1] for snapshot in snapshots]
        if any(other.keys() != first.keys() for other in gone) or any(first.keys() - rows.keys() for rows in wanted):
            draft.lose(REGROUPED)
            return
        tops: list[Element] = []
        for layer, tree in first.items():
            added: list[Placed] = []
            for rows in wanted[1:]:
                if not (root := tree.add_tree(added[-1].element if added else tree.element, rows[layer][0])):
                    draft.lose(REGROUPED)
                    return
                added.append(root)
            tree.deal([other[layer] for other in gone], added, [rows[layer] for rows in wanted])
            tops = tops or [tree.element, *(root.element for root in added)]
        for top, snapshot in zip(tops, snapshots, strict=True):
            before, trees = (_with_lower(self._layer, top, Ids(snapshot.id), finder) for _ in range(2))
            self._update(snapshot, {name: _zone(before)}, {name: trees}, None, draft)
        for tree in (tree for other in gone for tree in other.values()):
            for own, element in filter(None, [(tree.layer, tree.element), tree.sentence()]):
                own.file.drop(finder.span_of(element), draft)

    def node_type(self, layer: str) -> Type | None:
        types = filter(None, (node_type(root) for each in self.layers for root in each.trees.values()))
        return next((type for type in types if ("t_lemma" in type.members) == (layer == "t")), None)

    def index_links(self) -> Iterable[None]:
        return () if self._pairing else self._layer.file.index_links()

    def mentioning(self, text: str) -> Iterable[int]:
        return () if self._pairing else self._layer.file.mentioning(text)

    def _update(
        self,
        snapshot: Snapshot,
        before: dict[ZoneName, ZoneData],
        zones: dict[ZoneName, dict[str, LayerTree]],
        alignment: Alignment | None,
        draft: Draft,
    ) -> None:
        lose_attributes(snapshot.attributes, "the sentence", draft.lose)
        for name in snapshot.zones.keys() - zones.keys():
            draft.lose(f"zone {name.label}")
        tops = []
        for name, trees in zones.items():
            attributes, rows = snapshot.zones.get(name, ({}, {}))
            lose_attributes(attributes.keys() - {"sentence"}, f"zone {name.label}", draft.lose)
            for layer in sorted(rows.keys() ^ trees.keys()):
                draft.lose(f"the {layer}-tree" if layer in rows else f"a sentence without its {layer}-tree")
            text, teller = attributes.get("sentence", ""), _teller(trees)
            if not teller and text != before[name][0].get("sentence", "") and not same_words(text, _words(rows)):
                draft.lose("a sentence text that differs from its words")
            top = next(iter(trees.values()))
            tops.append(rows.get(top.name, []))
            for layer, tree in trees.items():
                new, old = rows.get(layer), before[name][1][layer]
                if new is None:
                    continue
                if tree is teller:
                    new, old = (
                        _with_text(new, as_text(text)),
                        _with_text(old, as_text(before[name][0]["sentence"])),
                    )
                if alignment and tree is top:
                    new, old, tree.rows = without_alignment(new), without_alignment(old), without_alignment(tree.rows)
                if new == old:
                    continue
                if tree.rows != old and tree.rows != new:  # the draft holds another sentence's edit of these elements
                    draft.lose("different edits of a tree or a word that two sentences share")
                else:
                    tree.update(new, _foreign_ids(tree, trees, rows), draft.lose)
        if alignment:
            alignment.update(tops[0], tops[1], draft.lose)

    def leftovers(self) -> list[str]:
        leftovers = [leftover for layer in self.layers for leftover in layer.file.leftovers()]
        for layer in self.layers:
            if not layer.trees and layer is self._layer:
                leftovers.append(f"the XML structure of {layer.file.source.path.name}, and text between its elements")
            elif layer is not self._layer and (layer.is_flat or not layer.trees or self._pairing):
                leftovers.append(f"the ids of {layer.file.source.path.name}, and all in it that no node refers to")
        return leftovers

    def problems(self, position: int) -> list[FileError]:
        return [problem for piece in self.pieces(position) if not piece.node for problem in piece.problems()]

    def pieces(self, position: int, draft: Draft | None = None) -> list[Piece]:
        """The elements of a sentence that have a schema, as they were opened or as a draft has them."""
        finder, pieces = Finder(draft), []

        def add(layer: Layer, element: Element, type: Type | None, node: str = "") -> None:
            if type:
                pieces.append(Piece(layer, finder.span_of(element)[0], element, type, node))

        if self._pairing:
            add(self._layer, finder.holder(self._layer, self._layer.file.spans[position])[0], self._pairing)
        for trees in self._trees(position, finder)[0].values():
            for tree in trees.values():
                add(tree.layer, tree.element, tree.layer.declared_type(tree.element.tag))
                for node, owner in tree.lower_elements():
                    add(owner.layer, owner.element, owner.layer.type_of(owner.element.tag), node)
        return pieces

    def may_hold(self, position: int, id: str) -> bool:
        return any(id in layer.file.ids for layer in self.layers) or id.startswith(self.bundle_id(position))


def _language(layer: Layer, given: str) -> str:
    head = layer.file.preamble("head")
    schema = None if head is None else head.find("schema")
    is_english = schema is not None and "_eng_" in schema.get("href", "")
    in_pdt = ("en" if is_english else "cs") if layer.file.root.name in PDT_ROOTS else ""
    return layer.language() or given or in_pdt or language_in_name(layer.file.source.path) or UNKNOWN


def _zone(trees: dict[str, LayerTree]) -> ZoneData:
    rows = {layer: tree.rows for layer, tree in reversed(trees.items())}
    teller = _teller(trees)
    text = as_text(teller.rows[0][2].pop("sentence")) if teller else _words(rows)
    return {"sentence": text} if text else {}, rows


def _with_lower(layer: Layer, element: Element, ids: Ids, finder: Finder) -> dict[str, LayerTree]:
    """A tree, and after it the a-tree that it stands on."""
    top = LayerTree(layer, element, ids, finder)
    trees = {top.name: top}
    lower = finder.follow(layer, as_text(top.rows[0][2].get("atree.rf", ""))) if top.name == "t" else None
    if lower and lower[0] is not layer and lower[0].trees:
        trees["a"] = LayerTree(*lower, ids, finder)
        trees["a"].name = "a"
        top.drop_prefixes({prefix for prefix, each in layer.lower.items() if each is lower[0]})
    return trees


def _foreign_ids(tree: LayerTree, trees: dict[str, LayerTree], rows: dict[str, list[Row]]) -> dict[str, Container[str]]:
    """The a-nodes that a t-tree may refer to: those of the whole a-file, and the new ones of its own sentence."""
    lower = trees.get("a", tree).layer
    prefixes = [prefix for prefix, layer in tree.layer.lower.items() if layer is lower and tree.name == "t"]
    own = {row[0] for row in rows.get(tree.name, ())}
    return {prefix: _Foreign(lower.file.ids, {row[0] for row in rows.get("a", ())}, own) for prefix in prefixes[:1]}


class _Foreign:
    def __init__(self, in_file: Container[str], in_sentence: Container[str], own: Container[str]) -> None:
        self._in_file, self._in_sentence, self._own = in_file, in_sentence, own

    def __contains__(self, id: object) -> bool:
        return id in self._in_sentence or (id in self._in_file and id not in self._own)


def _teller(trees: dict[str, LayerTree]) -> LayerTree | None:
    """The tree whose root holds the sentence's text, unless there are real words to make it from."""
    if any(tree.is_knitted for tree in trees.values()):
        return None
    return next((tree for tree in trees.values() if isinstance(tree.rows[0][2].get("sentence"), str)), None)


def _words(rows: dict[str, list[Row]]) -> str:
    return tree_text(rows.get("a") or rows.get("p") or [])


def _with_text(rows: list[Row], text: str) -> list[Row]:
    id, parent, attributes = rows[0]
    return [(id, parent, {**attributes, "sentence": text} if text else attributes), *rows[1:]]
