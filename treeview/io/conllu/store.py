"""CoNLL-U files as documents: one file, with or without zones in sent_id, or several side by side."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from treeview.io.conllu.file import ZONE_SUFFIX, ConlluFile
from treeview.io.conllu.reader import PADDING, STANDARD, declared_columns, read_zone
from treeview.io.conllu.writer import write_zone
from treeview.io.errors import Malformed, Unpaired
from treeview.io.languages import zone_names
from treeview.io.source import Source, Span, decode
from treeview.io.store import CONLLU, Draft, Lose, Sentence, Store, ZoneData, lose_attributes
from treeview.model import Snapshot, ZoneName
from treeview.model.values import as_text

_TEXT = re.compile(rb"#[ \t]*text[ \t]*=(.*)")


class Passage(NamedTuple):
    """The lines of one zone of a sentence, with the blank ones after them."""

    zone: ZoneName
    source: Source
    span: Span
    columns: tuple[str, ...]
    prefix: str  # of the ids of its nodes


class ConlluStore(Store):
    format = CONLLU

    def __init__(self, sources: Sequence[Source], language: str, id_prefix: str = "") -> None:
        super().__init__(sources, id_prefix)
        zones = zone_names([source.path for source in sources], language)
        self._files = [ConlluFile(source, zone) for source, zone in zip(sources, zones, strict=True)]

    def __len__(self) -> int:
        return len(self._files[-1].bundles)

    def index(self) -> Iterator[float]:
        if len(self._files) == 1:
            yield from self._files[0].index()
            return
        for file in self._files:  # no pair is shown before the counts are known to agree
            for _ in file.index():
                pass
        first, *others = self._files
        for other in others:
            shift = _first_shift(first.ids, other.ids)
            if len(other.bundles) != len(first.bundles):
                cause = f"it has {len(other.bundles)} sentences, but {first.source.path.name} has {len(first.bundles)}"
                raise Unpaired(other.source.path, 0, f"{cause}, so they cannot be paired{shift and '; '}{shift}")
            if shift:
                self.notes.append(f"The files are paired by position, but {shift}.")

    def _parts(self, position: int) -> Iterator[tuple[ZoneName, ConlluFile, Span]]:
        taken = set()
        for number, file in enumerate(self._files, 1):
            for name, span in file.bundles[position].items():
                name = ZoneName(name.language, f"{name.selector}{number}") if name in taken else name
                taken.add(name)
                yield name, file, span

    def parse(self, position: int) -> Sentence:
        id, zones, errors = self.bundle_id(position), {}, []
        for name, file, span in self._parts(position):
            try:
                zones[name] = read_zone(decode(file.source.sentence(span)), _prefix(id, name), file.columns)
            except Malformed as fault:
                errors.append(str(file.source.error(span[0], fault)))
        return Sentence(Snapshot(position, id, {}, zones), "\n".join(errors))

    def passages(self, position: int) -> list[Passage]:
        id, parts = self.bundle_id(position), self._parts(position)
        return [Passage(name, file.source, span, file.columns, _prefix(id, name)) for name, file, span in parts]

    def texts(self, position: int) -> list[str]:
        found = [_TEXT.search(file.source.data, *span) for _, file, span in self._parts(position)]
        texts = [text[1].decode(errors="replace").strip() for text in found if text]
        return texts if len(texts) == len(found) else super().texts(position)

    def may_hold(self, position: int, id: str) -> bool:
        is_sent_id = any(file.ids[position] and id.startswith(file.ids[position]) for file in self._files)
        return is_sent_id or super().may_hold(position, id)

    def write(self, snapshot: Snapshot, draft: Draft) -> None:
        lose_attributes(snapshot.attributes, "the sentence", draft.lose)
        zones = dict(snapshot.zones)
        if snapshot.position >= len(self):
            self._insert(snapshot.id, zones, len(self) - 1, draft)
        else:
            before = self.read(snapshot.position).snapshot
            for name, file, span in self._parts(snapshot.position):
                if name not in before.zones or (zone := zones.pop(name, None)) == before.zones[name]:
                    continue
                if zone is None or "a" not in zone[1]:
                    draft.lose(f"zone {name.label} without its a-tree")
                    continue
                original = decode(file.source.sentence(span))
                prefix, lose = _prefix(before.id, name), _in_zone(name, draft)
                text = write_zone(zone, prefix, file.columns, lose, original, before.zones[name])
                draft.replace(file.source, span, text.encode())
        for name in zones:
            draft.lose(f"zone {name.label}")

    def regroup(self, positions: range, snapshots: Sequence[Snapshot], draft: Draft) -> None:
        self.write(snapshots[0], draft)
        for position in positions[1:]:
            for _, file, span in self._parts(position):
                draft.replace(file.source, span, b"")
        for snapshot in snapshots[1:]:
            lose_attributes(snapshot.attributes, "the sentence", draft.lose)
            zones = dict(snapshot.zones)
            self._insert(snapshot.id, zones, positions[0], draft)
            for name in zones:
                draft.lose(f"zone {name.label}")

    def uses_id(self, id: str) -> bool:
        return any(id in file.ids for file in self._files)

    def _insert(self, id: str, zones: dict[ZoneName, ZoneData], after: int, draft: Draft) -> None:
        for file in self._files:
            source = file.source
            spans = {name: span for name, its, span in (self._parts(after) if file.bundles else ()) if its is file}
            names = list(spans) or [file.zone]
            own = {name: zones.pop(name) for name in names if name in zones and "a" in zones[name][1]}
            if not own:
                draft.lose(f"a sentence with no a-tree in zone {names[0].label}")
            text = _write_bundle(id, own, {}, file.columns, draft).replace("\n", source.newline)
            end = max((span[1] for span in spans.values()), default=len(source.data))
            if end and (end, end) not in draft.edits.get(source, {}):
                text = (
                    _missing_gap(source.data[max(end - 200, 0) : end].decode(errors="replace"), source.newline) + text
                )
            draft.insert(source, end, text.encode())

    def spelling(self, position: int) -> Mapping[str, str]:
        parts = self._parts(position)
        return {name.label: file.source.data[a:b].decode(errors="surrogateescape") for name, file, (a, b) in parts}

    def columns(self, position: int) -> Mapping[ZoneName, tuple[str, ...]]:
        return {name: file.columns for name, file, _ in self._parts(position)}


def write_conllu(sentences: Iterable[tuple[Sentence, Mapping[str, str]]], draft: Draft) -> Iterator[bytes]:
    """A whole file from sentences of any origin, each with its spelling."""
    columns: tuple[str, ...] = ()
    previous = ""
    for (snapshot, error), spelling in sentences:
        lose_attributes(snapshot.attributes, "the sentence", draft.lose)
        if error and not spelling:
            draft.lose("a sentence that cannot be read")
        zones = {name: zone for name, zone in snapshot.zones.items() if "a" in zone[1]}
        for name in snapshot.zones.keys() - zones.keys():
            draft.lose(f"zone {name.label}, which has no a-tree")
        if not columns:
            comments = [trees["a"][0][2].get("comments", "") for _, trees in zones.values()]
            heads = [*spelling.values(), *(as_text(lines[:1]) for lines in comments)]
            columns = next((found for found in map(declared_columns, heads) if found != STANDARD), STANDARD)
        text = _write_bundle(snapshot.id, zones, spelling, columns, draft)
        if text:
            yield (_missing_gap(previous, "\n") + text).encode(errors="surrogateescape")
            previous = text


def _write_bundle(
    id: str, zones: Mapping[ZoneName, ZoneData], spelling: Mapping[str, str], columns: tuple[str, ...], draft: Draft
) -> str:
    text, sent_ids = "", _sent_ids(id, zones, draft)
    for name in dict.fromkeys([*zones, *map(ZoneName.parse, spelling)]):
        original = spelling.get(name.label, "")
        text += _missing_gap(text, "\n")
        readable = False
        with suppress(Malformed):
            read_zone(decode(original.encode(errors="surrogateescape")), "", columns)
            readable = bool(original.strip(PADDING))
        if name not in zones:
            text += "" if readable else original  # a broken sentence comes back as it was
            continue
        attributes, trees = zones[name]
        root_id, _, root = trees["a"][0]
        trees = {**trees, "a": [(root_id, 0, {**root, "sent_id": sent_ids[name]}), *trees["a"][1:]]}
        lose = _in_zone(name, draft)
        text += write_zone((attributes, trees), _prefix(id, name), columns, lose, original if readable else "")
    return text


def _sent_ids(id: str, zones: Mapping[ZoneName, ZoneData], draft: Draft) -> dict[ZoneName, str]:
    """Several zones of a sentence share one id, and their names follow it."""
    roots = {name: trees["a"][0][2] for name, (_, trees) in zones.items()}
    own = {name: as_text(root.get("sent_id", "")) for name, root in roots.items()}
    bases = {name: ZONE_SUFFIX.sub("", sent_id) for name, sent_id in own.items()}
    from_conllu = all("comments" in root or "text_from_words" in root for root in roots.values())
    if from_conllu and len(set(bases.values())) == 1 and len(set(own.values())) == len(own):
        return own
    shared = next(filter(None, bases.values()), id)
    for name, base in bases.items():
        if base not in ("", shared):
            draft.lose(f"the sent_id of zone {name.label}, which differs from the first zone's")
    return {name: f"{shared}/{name.label}" if len(own) > 1 else own[name] or id for name in own}


def _prefix(bundle_id: str, name: ZoneName) -> str:
    return f"a_tree-{name.label}-{bundle_id}-n"


def _in_zone(name: ZoneName, draft: Draft) -> Lose:
    return lambda what: draft.lose(f"in zone {name.label}, {what}")


def _missing_gap(text: str, newline: str) -> str:
    """What must follow a text before another sentence can."""
    return newline * max(0, 2 - text[len(text.rstrip()) :].count("\n")) if text else ""


def _first_shift(ids: list[str], others: list[str]) -> str:
    known, other_known = set(ids), set(others)
    for number, (id, other) in enumerate(zip(ids, others, strict=False), 1):
        if id != other and id and other and (id in other_known or other in known):
            return f"sentence {number} is {id} in one and {other} in the other"
    return ""
