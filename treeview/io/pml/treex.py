"""A Treex file that was opened."""

import html
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from treeview.io.errors import FileError, Malformed
from treeview.io.pml.check import Piece
from treeview.io.pml.file import XmlFile
from treeview.io.pml.layers import Layer
from treeview.io.pml.references import missing_lexicons
from treeview.io.pml.regrouping import add_after
from treeview.io.pml.trees import node_type
from treeview.io.pml.treex_bundle import ERROR, SPELLING, TreexBundle, schema
from treeview.io.pml.treex_writing import new_bundle
from treeview.io.pml.types import Type, built_in
from treeview.io.store import REGROUPED, TREEX, Draft, Sentence, Store
from treeview.model import Snapshot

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
