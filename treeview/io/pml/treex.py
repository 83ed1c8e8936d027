"""Treex files: those that we open, and those that we make."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from lxml import etree

from treeview.io.atomic import atomic_output
from treeview.io.errors import FileError, Malformed, WouldLose
from treeview.io.pml.check import Piece
from treeview.io.pml.file import XmlFile
from treeview.io.pml.fragment import spell_new
from treeview.io.pml.layers import Layer
from treeview.io.pml.references import missing_lexicons
from treeview.io.pml.regrouping import add_after
from treeview.io.pml.trees import node_type
from treeview.io.pml.treex_bundle import ERROR, SPELLING, TreexBundle, schema
from treeview.io.pml.types import NAME, NAME_CHARACTERS, Type, built_in
from treeview.io.pml.wild import Data
from treeview.io.source import PathLike
from treeview.io.store import REGROUPED, TREEX, Draft, Lose, Sentence, Store
from treeview.model import Bundle, Snapshot
from treeview.model.values import with_links

HEADER = b"""<?xml version="1.0" encoding="UTF-8"?>
<treex_document xmlns="http://ufal.mff.cuni.cz/pdt/pml/">
  <head>
    <schema href="treex_schema.xml" />
  </head>
  <meta/>
  <bundles>"""
FOOTER = b"\n  </bundles>\n</treex_document>\n"
# What can hide or split a value, each after its rarest byte: XML's markup, Perl's escapes, and our own keys in a dump.
_HIDING = [(b"&", b"&#"), (b"!", b"<!"), (b"?", b"<?"), (b"\\", b"\\"), (b"%", b"%{"), (b"$", b"'#")]


class TreexStore(Store):
    format = TREEX

    def __init__(self, file: XmlFile, id_prefix: str = "") -> None:
        super().__init__([file.source], id_prefix)
        self._file = file
        # Only to read. A sentence is mostly checked just after it is read, and need not be parsed twice.
        self._element = lru_cache(maxsize=1)(lambda position: file.parse(file.spans[position])[0])
        self.layers = [Layer(file)]
        self.layers[0].type = built_in("treex", "treex")
        self.notes = file.notes
        self.notes += missing_lexicons(file)

    def __len__(self) -> int:
        return len(self._file.spans)

    def index(self) -> Iterator[float]:
        return self._file.index(["bundles"], ["LM"])

    def parse(self, position: int) -> Sentence:
        span = self._file.spans[position]
        try:
            bundle = TreexBundle(self._element(position), self.bundle_id(position))
            return Sentence(bundle.snapshot(position), str(bundle.extras.get(ERROR, "")))
        except Malformed as fault:
            raise self._file.source.error(span[0], fault) from fault

    def write(self, snapshot: Snapshot, draft: Draft) -> None:
        if snapshot.position >= len(self):
            self._append(snapshot, draft)
            return
        try:
            bundle = TreexBundle(self._file.edit(self._file.spans[snapshot.position], draft)[0], snapshot.id)
        except (FileError, Malformed):
            draft.lose("changes to a sentence that cannot be read")
        else:
            bundle.update(snapshot, draft.lose, {k: v for k, v in bundle.extras.items() if k in (SPELLING, ERROR)})

    def regroup(self, positions: range, snapshots: Sequence[Snapshot], draft: Draft) -> None:
        if any(self.read(position).error for position in positions):
            draft.lose(REGROUPED)
            return
        spans = [self._file.spans[position] for position in positions]
        elements = [self._file.edit(span, draft)[0] for span in spans]
        old = [TreexBundle(element, snapshots[0].id) for element in elements]
        del elements[1:]
        for snapshot in snapshots[1:]:
            elements.append(add_after(elements[-1]))
            elements[-1].set("id", snapshot.id)
            TreexBundle(elements[-1], "").update(_roots_of(snapshot), draft.lose, {})
        old[0].deal(old[1:], [TreexBundle(element, "") for element in elements[1:]], snapshots)
        for element, snapshot in zip(elements, snapshots, strict=True):
            TreexBundle(element, snapshot.id).update(snapshot, draft.lose, {})
        for span in spans[1:]:
            self._file.drop(span, draft)

    def node_type(self, layer: str) -> Type | None:
        return node_type(schema().trees.get(layer))

    def index_links(self) -> Iterable[None]:
        return self._file.index_links()

    def mentioning(self, text: str) -> Iterable[int]:
        return self._file.mentioning(text)

    def _append(self, snapshot: Snapshot, draft: Draft) -> None:
        file, source, holder = self._file, self._file.source, self._file.holder
        content = new_bundle(snapshot, draft.lose, encoding=file.encoding, newline=source.newline)
        closing = f"{source.newline}  </bundles>".encode()
        if holder is None:
            end = source.data.rfind(b"</")
            draft.replace(source, (end, end + 1), closing + source.newline.encode() + b"<")
            content = content if (end, end) in draft.edits[source] else b"  <bundles>" + content
        elif file.spans and file.spans[0][0] == holder.start:  # the only bundle so far stood without its LM
            start, end = file.spans[0]
            file.edit(file.spans[0], draft)[0].tag = "LM"
            draft.replace(source, (start, start), b"<bundles>")
            draft.replace(source, (end, end + 1), closing + source.data[end : end + 1])
        elif holder.is_empty:
            end = holder.end - 1
            draft.replace(source, (end - 1, end), b">")
            draft.replace(source, (end, end + 1), closing)
        else:
            end = file.spans[-1][1] if file.spans else holder.end
        draft.insert(source, end, content)

    def uses_id(self, id: str) -> bool:
        return f'id="{id}"'.encode() in self._file.source.data

    def spelling(self, position: int) -> Mapping[str, str]:
        start, end = self._file.spans[position]
        if self._file.source.data.find(SPELLING.encode(), start, end) < 0:
            return {}
        try:
            spelling = TreexBundle(self._element(position), "s").extras.get(SPELLING)
        except (FileError, Malformed):
            return {}
        return {label: str(text) for label, text in spelling.items()} if isinstance(spelling, dict) else {}

    def leftovers(self) -> list[str]:
        return self._file.leftovers()

    def problems(self, position: int) -> list[FileError]:
        return self.pieces(position)[0].problems()

    def pieces(self, position: int, draft: Draft | None = None) -> list[Piece]:
        """The elements of a sentence, as they were opened or as a draft has them."""
        span = self._file.spans[position]
        element = self._file.edit(span, draft)[0] if draft else self._element(position)
        return [Piece(self.layers[0], span[0], element, schema().bundle)]

    def spelled_out(self, position: int) -> bytes | bytearray:
        """A sentence's UTF-8 if its values stand there letter for letter, markup characters apart; else nothing."""
        start, end = self._file.spans[position]
        data = self._file.source.data[start:end] if self._file.encoding == "utf-8" else b""
        # Looking for one byte is many times quicker than looking for two.
        is_hidden = any(rare in data and mark in data for rare, mark in _HIDING)
        return b"" if is_hidden else data

    def is_well_formed(self, position: int) -> bool:
        try:
            self._element(position)
        except FileError:
            return False
        return True

    def texts(self, position: int) -> list[str]:
        data, (start, end), texts = self._file.source.data, self._file.spans[position], []
        while (start := data.find(b"<sentence>", start, end) + 1) and (stop := data.find(b"<", start, end)) > 0:
            texts.append(html.unescape(data[start + len("sentence>") : stop].decode(self._file.encoding, "replace")))
        return list(dict.fromkeys(texts)) if texts and all(texts) else super().texts(position)

    def may_hold(self, position: int, id: str) -> bool:
        data, span, name = self._file.source.data, self._file.spans[position], id.partition("#")[0]
        quoted = (f"{quote}{name}{quote}".encode(self._file.encoding, "replace") for quote in "\"'")
        return any(data.find(each, *span) >= 0 for each in quoted) or super().may_hold(position, id)


def _roots_of(snapshot: Snapshot) -> Snapshot:
    zones = snapshot.zones.items()
    return snapshot._replace(
        zones={name: (own, {layer: rows[:1] for layer, rows in trees.items()}) for name, (own, trees) in zones}
    )


def new_bundle(
    snapshot: Snapshot,
    lose: Lose,
    extras: Mapping[str, Data] | None = None,
    owners: dict[str, int] | None = None,
    encoding: str = "utf-8",
    newline: str = "\n",
) -> bytes:
    """A bundle's XML with the line break before it. `owners` collects the sentence of each id in the file."""
    snapshot = _with_valid_ids(snapshot, {} if owners is None else owners)
    element = etree.SubElement(etree.Element("bundles"), "LM", id=snapshot.id)
    TreexBundle(element, "").update(snapshot, lose, extras or {})
    return spell_new(element, 2, encoding, newline)


def _with_valid_ids(snapshot: Snapshot, owners: dict[str, int]) -> Snapshot:
    """Other formats, and folders, have ids that Treex refuses or that repeat."""
    ids = [snapshot.id, *(row[0] for _, trees in snapshot.zones.values() for rows in trees.values() for row in rows)]
    renamed, own = {}, set(ids)
    for id in ids:
        new = id
        while (
            not NAME.fullmatch(new)
            or owners.get(new, snapshot.position) != snapshot.position
            or (new != id and new in own)
        ):
            new = renamed[id] = f"s{snapshot.position + 1}-" + re.sub(f"[^{NAME_CHARACTERS}]", "_", new)
        owners[new] = snapshot.position
        own.add(new)
    if not renamed:
        return snapshot

    def rename(id: str) -> str:
        return renamed.get(id, id)

    zones = {}
    for name, (attributes, trees) in snapshot.zones.items():
        new_trees = {
            layer: [(rename(id), up, {k: with_links(k, v, rename) for k, v in own.items()}) for id, up, own in rows]
            for layer, rows in trees.items()
        }
        zones[name] = (attributes, new_trees)
    return snapshot._replace(id=rename(snapshot.id), zones=zones)


def treex_bundle(bundle: Bundle) -> bytes:
    """For `treex_writer`, from any process. Each bundle of a file needs an id of its own."""

    def refuse(what: str) -> None:
        raise WouldLose(TREEX, [what])

    return new_bundle(bundle.snapshot(), refuse)


@contextmanager
def treex_writer(path: PathLike) -> Iterator[BinaryIO]:
    """Write the results of `treex_bundle` to it. The file appears only if the block ends without an error."""
    with atomic_output(Path(path)) as file:
        file.write(HEADER)
        yield file
        file.write(FOOTER)
