"""Plain text with a sentence a line: one file, or several side by side, with or without Pharaoh word alignment."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from treeview.io.errors import FileError
from treeview.io.languages import language_in_name, zone_names
from treeview.io.lines import decode_line, paired_length
from treeview.io.source import BOM, Source, Span
from treeview.io.store import MANUAL, TEXT, Draft, Lose, Sentence, Store, ZoneData, lose_attributes, same_words
from treeview.model import Record, Row, Snapshot, ZoneName
from treeview.model.values import as_text

SURE, POSSIBLE = "sure", "possible"
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")
_LINK = re.compile(r"([0-9]{1,9})([-?p])([0-9]{1,9})(?:-([SP]))?")
_UNWRITABLE = re.compile("[\r\n\ud800-\udfff]")
_WORD = re.compile(r"[^ \t]+")  # aligners do not split at a no-break space


def is_alignment(start: bytes | bytearray) -> bool:
    links = start[:4096].decode(errors="replace").removeprefix(BOM).split()
    return all(map(_LINK.fullmatch, links[:20])) and bool(links)


class TextStore(Store):
    """With an alignment file, the words of the two texts become flat a-trees, and the first holds the links."""

    format = TEXT

    def __init__(self, texts: Sequence[Source], language: str, alignment: Source | None, id_prefix: str = "") -> None:
        super().__init__([*texts, alignment] if alignment else texts, id_prefix)
        self._zones = dict(zip(zone_names([text.path for text in texts], language), texts, strict=True))
        self._alignment = alignment
        self._lines: dict[Source, list[Span]] = {}
        self._length = 0  # blank lines after the end of the shortest text are no sentences, and stay as they are

    def __len__(self) -> int:
        return self._length

    def index(self) -> Iterator[float]:
        counts = []
        for source in self.sources:
            data = source.whole()
            lines = _LINE.finditer(data, len(BOM.encode()) if data.startswith(BOM.encode()) else 0)
            spans = self._lines[source] = [
                (line.start(), line.start() + len(line[0].removesuffix(b"\n").removesuffix(b"\r"))) for line in lines
            ]
            filled = len(spans)
            while filled and not data[slice(*spans[filled - 1])].decode(errors="replace").strip():
                filled -= 1
            counts.append((source.path, len(spans), filled))
        self._length = paired_length(counts)
        yield 1.0

    def _line(self, source: Source, position: int) -> str:
        return decode_line(source.path, position + 1, source.sentence(self._lines[source][position]))

    def parse(self, position: int) -> Sentence:
        id = self.bundle_id(position)
        zones: dict[ZoneName, ZoneData] = {}
        for name, source in self._zones.items():
            text = self._line(source, position)
            zones[name] = ({"sentence": text} if text else {}, {})
            if self._alignment:
                words = enumerate([{}, *({"form": word} for word in _WORD.findall(text))])
                zones[name][1]["a"] = [(f"a_tree-{name.label}-{id}-n{at}", 0, dict(word)) for at, word in words]
        if self._alignment:
            left, right = (trees["a"][1:] for _, trees in zones.values())
            for text in self._line(self._alignment, position).split():
                link = _LINK.fullmatch(text)
                if not link or int(link[1]) >= len(left) or int(link[3]) >= len(right):
                    cause = f"“{text[:20]}” is not a link between {len(left)} and {len(right)} words counted from 0"
                    raise FileError(self._alignment.path, position + 1, cause)
                word, kind = left[int(link[1])][2], POSSIBLE if link[2] != "-" or link[4] == "P" else SURE
                record = Record({"counterpart.rf": right[int(link[3])][0], "type": kind})
                word["alignment"] = (*word.get("alignment", ()), record)
        return Sentence(Snapshot(position, id, {}, zones))

    def write(self, snapshot: Snapshot, draft: Draft) -> None:
        position = snapshot.position
        before = self.read(position) if position < len(self) else Sentence(Snapshot(position, "", {}, {}))
        if before.error:
            draft.lose("changes to a sentence that cannot be read")
            return
        lose_attributes(snapshot.attributes, "the sentence", draft.lose)
        for name in snapshot.zones.keys() - self._zones.keys():
            draft.lose(f"zone {name.label}")
        for name, source in self._zones.items():
            zone, old = (each.zones.get(name, ({}, {})) for each in (snapshot, before.snapshot))
            line = _sentence(name, zone, draft.lose, layers=("a",) if self._alignment else ())
            if self._alignment:
                line = _tokenized(line, zone, old, draft.lose)
            self._put(source, position, line, draft)
        if self._alignment:
            spelled = self._line(self._alignment, position).split() if position < len(self) else []
            old_links = self._links(before.snapshot, draft.lose)
            links = self._links(snapshot, draft.lose)
            if links != old_links or position >= len(self):
                self._put(self._alignment, position, _spell_links(links, spelled), draft)

    def regroup(self, positions: range, snapshots: Sequence[Snapshot], draft: Draft) -> None:
        """Each sentence is written as if it stood in the first one's place, and the lines are collected."""
        lines: dict[Source, list[bytes]] = {source: [] for source in self.sources}
        for snapshot in snapshots:
            self.write(snapshot, draft)
            for source, own in lines.items():
                span = self._lines[source][positions[0]]
                own.append(bytes(draft.edits.get(source, {}).pop(span, source.data[span[0] : span[1]])))
        for source, own in lines.items():
            span = self._lines[source][positions[0]][0], self._lines[source][positions[-1]][1]
            draft.replace(source, span, source.newline.encode().join(own))

    def _links(self, snapshot: Snapshot, lose: Lose) -> set[tuple[int, int, bool]]:
        trees = [snapshot.zones.get(name, ({}, {}))[1].get("a", [])[1:] for name in self._zones]
        links = set()
        for side, rows in enumerate(trees):
            others = {id: number for number, (id, _, _) in enumerate(trees[1 - side])}
            for number, (_, _, attributes) in enumerate(rows):
                for link in attributes.get("alignment", ()):
                    if not isinstance(link, Record) or link.text("counterpart.rf") not in others:
                        lose("a link that does not join the two texts")
                        continue
                    if link.text("type") not in (SURE, POSSIBLE, MANUAL, "") or link.keys() - {
                        "counterpart.rf",
                        "type",
                    }:
                        lose(f"a link of type {link.text('type')}: only {SURE} and {POSSIBLE} can be told apart")
                    other, sure = others[link.text("counterpart.rf")], link.text("type") != POSSIBLE
                    links.add((other, number, sure) if side else (number, other, sure))
        return links

    def _put(self, source: Source, position: int, line: str, draft: Draft) -> None:
        if position < len(self):
            start, end = self._lines[source][position]
            # An empty last line exists only by its newline.
            draft.replace(source, (start, end), (line or (source.newline if end == len(source.data) else "")).encode())
            return
        spare = self._lines[source][len(self) :]
        unfinished = position == len(self) > 0 and not spare and not source.data.endswith(b"\n")
        end = spare[0][0] if spare else len(source.data)
        draft.insert(source, end, (source.newline * unfinished + line + source.newline).encode())


def _sentence(name: ZoneName, zone: ZoneData, lose: Lose, layers: Sequence[str] = ()) -> str:
    attributes, trees = zone
    lose_attributes(attributes.keys() - {"sentence"}, f"zone {name.label}", lose)
    for layer in sorted(trees.keys() - set(layers)):
        lose(f"the {layer}-tree of zone {name.label}")
    text = as_text(attributes.get("sentence", ""))
    if _UNWRITABLE.search(text):
        lose("a line break or an invalid character in a sentence")
    return _UNWRITABLE.sub(" ", text)


def _tokenized(line: str, zone: ZoneData, old: ZoneData, lose: Lose) -> str:
    """Links count words, so the line must be the tree's words."""
    rows: list[Row] = zone[1].get("a", [])
    if any(parent for _, parent, _ in rows):
        lose("dependencies between words")
    for _, _, attributes in rows:
        lose_attributes(attributes.keys() - {"form", "alignment"}, "words", lose)
    forms = [as_text(attributes.get("form", "")) for _, _, attributes in rows[1:]]
    if _WORD.findall(line) == forms:
        return line
    if not all(_WORD.fullmatch(form) and not _UNWRITABLE.search(form) for form in forms):
        lose("a word that is empty or has white space in it")
    if zone[0] != old[0] and not same_words(line, "".join(forms)):
        lose("a text that differs from its aligned words")
    return _UNWRITABLE.sub(" ", " ".join(forms))


def _spell_links(links: set[tuple[int, int, bool]], spelled: list[str]) -> str:
    """In the dialect of the links that the line had."""
    if any(text[-1] in "SP" for text in spelled):
        return " ".join(f"{left}-{right}-{'S' if sure else 'P'}" for left, right, sure in sorted(links))
    possible = "p" if any("p" in text for text in spelled) else "?"
    return " ".join(f"{left}{'-' if sure else possible}{right}" for left, right, sure in sorted(links))


def write_text(sentences: Iterable[Sentence], path: Path, draft: Draft) -> Iterator[bytes]:
    """The sentences of one zone: the one that the file's name asks for, or else the first."""
    chosen = None
    for snapshot, error in sentences:
        if error:
            draft.lose("a sentence that cannot be read")
        lose_attributes(snapshot.attributes, "the sentence", draft.lose)
        named = (name for name in snapshot.zones if name.language == language_in_name(path))
        chosen = chosen or next(named, None) or next(iter(snapshot.zones), None)
        for name in snapshot.zones.keys() - {chosen}:
            draft.lose(f"zone {name.label}")
        line = _sentence(chosen, snapshot.zones[chosen], draft.lose) if chosen and chosen in snapshot.zones else ""
        yield f"{line}\n".encode()
