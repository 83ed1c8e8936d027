"""Checking Treex and other PML. The rules read XML, so an edited sentence is checked as saving would write it."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple, TypeAlias, cast

from lxml import etree

from treeview.corpus.checking.coordination import check_coordination
from treeview.corpus.checking.problem import Place, Problem, quoted
from treeview.corpus.checking.references import FAR_REACHING, Targets, referred_files
from treeview.io import FileError, StoredDocument
from treeview.io.errors import Malformed
from treeview.io.pml.check import Inspection, Piece, line_of, member_name
from treeview.io.pml.file import XmlFile
from treeview.io.pml.instance import InstanceStore
from treeview.io.pml.layers import Layer
from treeview.io.pml.references import LEXICONS, references
from treeview.io.pml.trees import child_types
from treeview.io.pml.treex import TreexStore
from treeview.io.pml.treex_bundle import WILD, schema
from treeview.io.pml.treex_writing import new_bundle
from treeview.io.pml.xml import Element, attribute_key, detach, parse
from treeview.io.store import Draft
from treeview.model import Bundle

_WITH_ID = cast(Callable[[Element], list[Element]], etree.XPath("descendant-or-self::*[@id or @xml:id]"))


# Where an id is given: the sentence, an offset, and the line from that offset's, which is 0. There is one for each
# node of the file, so it is a plain tuple, which the garbage collector leaves alone.
Use: TypeAlias = tuple[int | None, int, int]
Uses: TypeAlias = dict[tuple[int, str], Use]  # by the number of the layer and the id


class Findings(NamedTuple):
    """In one sentence by itself."""

    problems: list[Problem]
    uses: Uses


class PmlCheck:
    def __init__(self, document: StoredDocument, store: TreexStore | InstanceStore, is_whole: bool) -> None:
        self._document, self._store, self._is_whole = document, store, is_whole
        self._referred = cache(referred_files)
        self._targets = cache(lambda file: Targets(file, is_whole))
        self._line_at = cache(lambda layer, offset: layer.file.source.line(offset))
        self._first_uses: Uses = {}

    def files(self) -> Iterator[Problem]:
        """All that lies outside the sentences."""
        for layer in self._store.layers:
            path = layer.file.source.path
            for prefix, name, href in references(layer.file):
                if self._referred(layer)[prefix] is None:
                    what = f"the {'lexicon' if name in LEXICONS else 'file'} {quoted(href)}"
                    line = layer.file.source.line(max(layer.file.source.data.find(href.encode()), 0))
                    yield Problem(
                        "missing-file", f"{what} is missing, so links into it are unchecked", path, line, True
                    )
            if layer.type is None:
                yield Problem("no-schema", "its schema is missing or cannot be read, and is unchecked", path, 0, True)
            try:
                root = parse(_without_sentences(layer))
            except Malformed as fault:
                yield Problem.of("unreadable", layer.file.source.error(0, fault))
                continue
            if layer.type:
                for head in root.findall("head"):
                    detach(head)
                yield from self._check([Piece(layer, 0, root, layer.type)], None, self._first_uses)

    def examine(self, place: Place) -> Findings:
        uses: Uses = {}
        return Findings(list(self._sentence(place, uses)), uses)

    def conclude(self, place: Place, examined: Findings) -> list[Problem]:
        problems, uses = examined
        if not self._is_whole:
            return problems
        for number, start in {(number, start) for (number, _), (_, start, _) in uses.items()}:
            self._line_at(self._store.layers[number], start)  # now: counting back later would make repeats costly
        is_astray = any(problem.rule.endswith("-link") for problem in problems)
        if is_astray or not self._first_uses.keys().isdisjoint(uses):  # the earlier sentences have a say
            return list(self._sentence(place, self._first_uses))
        self._first_uses |= uses
        return problems

    def _sentence(self, place: Place, uses: Uses) -> Iterator[Problem]:
        """It adds its ids to `uses`."""
        index, position, is_new = place
        bundle = self._document.in_passing(index)
        try:
            if bundle.error:
                self._store.parse(position)  # to learn the file and the line
            pieces = self._pieces(bundle, position, is_new)
        except FileError as error:
            yield Problem.of("unreadable", error)._replace(sentence=index)
            return
        found = list(self._check(pieces, bundle, uses))
        yield from found
        of_nodes = list(check_coordination(bundle, is_strict=isinstance(self._store, InstanceStore)))
        if isinstance(self._store, TreexStore) and next(pieces[0].element.iter(WILD), None) is not None:
            known = {problem.node for problem in found if problem.rule == "schema"}
            of_nodes += [problem for problem in _values_set_aside(bundle) if problem.node not in known]
        places = {_id(each): (piece, each) for piece in pieces for each in _WITH_ID(piece.element)} if of_nodes else {}
        for problem in of_nodes:
            if problem.node in places:
                yield _placed(problem, *places[problem.node])
            else:
                yield problem._replace(file=self._store.sources[0].path)

    def _pieces(self, bundle: Bundle, position: int, is_new: bool) -> list[Piece]:
        store = self._store
        if is_new and isinstance(store, TreexStore):
            element = parse(new_bundle(bundle.snapshot(), lambda lost: None))
            return [Piece(store.layers[0], store.layers[0].file.spans[position][1], element, schema().bundle)]
        if is_new:
            return []
        if bundle.index not in self._document.touched:
            return store.pieces(position)
        store.write(bundle.snapshot()._replace(position=position), draft := Draft())
        return store.pieces(position, draft)

    def _check(self, pieces: list[Piece], bundle: Bundle | None, first_uses: Uses) -> Iterator[Problem]:
        inspections = [(piece, Inspection(piece.element, piece.type)) for piece in pieces]
        own = {(piece.layer.file, id) for piece, inspection in inspections for _, id in inspection.ids}
        index = bundle.index if bundle else None
        for piece, inspection in inspections:
            found = [(element, Problem("schema", cause)) for element, cause in inspection.faults]
            found += () if piece.node else self._repeats(piece, inspection, index, first_uses)
            file = piece.layer.file
            for element, reference in inspection.references:
                if (file, reference) not in own and (astray := self._follow(piece, element, reference, own)):
                    found.append((element, astray))
            for element, problem in found:
                node = piece.node or _node_around(element, bundle)
                yield _placed(problem, piece, element)._replace(sentence=index, node=node)

    def _repeats(
        self, piece: Piece, inspection: Inspection, index: int | None, first_uses: Uses
    ) -> Iterator[tuple[Element, Problem]]:
        number = self._store.layers.index(piece.layer)
        for element, id in inspection.ids:
            use = index, piece.start, line_of(element)
            sentence, start, line = first = first_uses.setdefault((number, id), use)
            # It may be the same element: two sentences may stand on one tree of a lower layer.
            if first is not use and (sentence == index or (start != piece.start and index is not None)):
                cause = f"the id {quoted(id)} is already used on line {self._line_at(piece.layer, start) + line}"
                # HamleDT names trees after their sentences, which Treex allows.
                is_mild = sentence == index and piece.type is schema().bundle and id == _id(piece.element)
                yield element, Problem("repeated-id", cause, is_warning=is_mild, is_local=sentence == index)

    def _follow(self, piece: Piece, element: Element, reference: str, own: set[tuple[XmlFile, str]]) -> Problem | None:
        prefix, _, id = reference.rpartition("#")
        files = self._referred(piece.layer)
        file = files.get(prefix)
        if (file, id) in own or (file is None and prefix in files):
            return None
        name = next((str(key) for key, value in element.items() if value == reference), "")
        name = name or member_name(element, element.tag)
        if (name == "src.rf" and not prefix) or (file and self._exists(file, id, piece)):
            return None  # PDT's src.rf says how a word was tagged, as in “manual”
        link, is_far = f"{name} refers to {quoted(reference)}", name.startswith(FAR_REACHING)
        if file is None:
            cause = f"{link}, but the head of the file does not say where {prefix}# leads"
            return Problem("outside-link", cause, is_warning=is_far or name in ("val_frame.rf", "s.rf"))
        if is_far and self._targets(file).is_of_another_document(id):
            return Problem("outside-link", f"{link}, which seems to be in another document", is_warning=True)
        for other, lower in files.items() if not prefix else ():
            if other and lower and self._exists(lower, id, piece):
                return Problem("outside-link", f"{link}, which is in another file: write {other}#{id}", is_warning=True)
        return Problem("dangling-link", f"{link}, which does not exist")

    def _exists(self, file: XmlFile, id: str, piece: Piece) -> bool:
        """Edits may have made the node, or have deleted it."""
        document, targets = self._document, self._targets(file)
        if any(bundle.find(id) for bundle in document.touched.values()):
            return True
        if (offset := targets.offset(id, piece.start)) < 0:
            return file is piece.layer.file and (self._store.layers.index(piece.layer), id) in self._first_uses
        place = self._store, targets.position(offset)
        has_trees = file is self._store.layers[0].file or len(file.spans) == len(self._store)
        if has_trees and any(document.stored_at(index) == place for index in document.touched):
            zones = self._store.read(place[1]).snapshot.zones.values()
            return all(row[0] != id for _, trees in zones for rows in trees.values() for row in rows)
        return True


def _without_sentences(layer: Layer) -> bytes:
    """The file with only the line breaks of its sentences left."""
    file, parts, done = layer.file, [], 0
    data = file.source.whole()
    for start, end in file.spans if file.holder and (layer.trees or not layer.path) else ():
        if start > file.holder.start:  # type: ignore[union-attr]
            parts += [data[done:start], b"\n" * data.count(b"\n", start, end)]
            done = end
    return b"".join([*parts, data[done:]])


def _placed(problem: Problem, piece: Piece, element: Element) -> Problem:
    place = piece.error(element, problem.message)
    return problem._replace(file=place.file, line=place.line)


def _id(element: Element) -> str:
    return element.get("id") or element.get(attribute_key("xml:id")) or ""


def _node_around(element: Element, bundle: Bundle | None) -> str:
    return next((id for id in map(_id, (element, *element.iterancestors())) if bundle and bundle.find(id)), "")


def _values_set_aside(bundle: Bundle) -> Iterator[Problem]:
    """Saving keeps a Treex file valid by moving such values into wild_dump, where TrEd does not show them."""
    for tree in bundle.trees():
        types = list(child_types(schema().trees[tree.layer]).values()) if tree.layer in schema().trees else []
        for node in tree.nodes if types else ():
            for key, value in node.attributes.items():
                member = types[0].at(key)
                allowed = (member.item or member).values if member else ()
                if allowed and isinstance(value, str) and value not in allowed:
                    cause = f"{quoted(value)} is not a value of {key}, so the file can keep it only in wild_dump"
                    yield Problem("value-set-aside", cause, is_warning=True, sentence=bundle.index, node=node.id)
