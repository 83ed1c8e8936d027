"""Checking CoNLL-U. The rules read text, so an edited sentence is checked as the lines that saving would write."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from treeview.corpus.checking.conllu_comments import Comments, check_text
from treeview.corpus.checking.conllu_lines import Fault, Lines
from treeview.corpus.checking.conllu_order import Bearing, Predecessors, bearing_of
from treeview.corpus.checking.conllu_words import check_graph, check_tree, check_values
from treeview.corpus.checking.problem import Place, Problem
from treeview.io import FileError
from treeview.io.conllu.reader import EMPTY, STANDARD
from treeview.io.conllu.store import ConlluStore, Passage
from treeview.io.conllu.writer import write_zone
from treeview.io.errors import Malformed
from treeview.io.source import BOM, Source, decode
from treeview.model import Document, ZoneName

# How the file is laid out. Opening it forgives all these, and no edit can mend them.
LAYOUT_RULES = ("bom", "crlf", "blank-line-with-spaces", "extra-blank-line", "missing-blank-line")
TREE_RULES = ("head", "cycle")


class Findings(NamedTuple):
    """In one zone of a sentence."""

    faults: list[Fault]
    nodes: dict[str, str]  # the ids of nodes, by those of the ID column
    bearing: Bearing | None


class ConlluCheck:
    def __init__(self, document: Document, store: ConlluStore, is_whole: bool) -> None:
        self._document, self._store, self._is_whole = document, store, is_whole
        self._predecessors: dict[tuple[Source, ZoneName], Predecessors] = defaultdict(Predecessors)

    def files(self) -> Iterator[Problem]:
        for source in self._store.sources:
            data, mark = source.whole(), BOM.encode()
            if (offset := 0 if data.startswith(mark) else data.find(b"\n" + mark) + 1 or -1) >= 0:
                cause = "a byte-order mark starts this line; save the file as UTF-8 without one"
                yield Problem("bom", cause, source.path, source.line(offset))
            if (offset := data.find(b"\r\n")) >= 0:
                yield Problem("crlf", "lines must end in LF, not in CR LF", source.path, source.line(offset))
            if data and not len(self._store):
                yield Problem("extra-blank-line", "the file has blank lines, but no sentence", source.path, 1)

    def examine(self, place: Place) -> list[Findings | Problem]:
        return [self._examine(place, passage) for passage in self._store.passages(place.position)]

    def conclude(self, place: Place, examined: list[Findings | Problem]) -> Iterator[Problem]:
        for passage, findings in zip(self._store.passages(place.position), examined, strict=True):
            if isinstance(findings, Problem):
                yield findings
                continue
            (own, nodes, bearing), source = findings, passage.source
            if not own and not bearing:
                continue
            faults, start = [(fault, True) for fault in own], source.line(passage.span[0])
            for fault in self._predecessors[source, passage.zone].admit(bearing, start) if bearing else ():
                faults.append((fault if passage.columns == STANDARD else fault._replace(is_warning=True), False))
            for (at, rule, message, id, is_warning), is_local in sorted(faults):
                line, node = 0 if place.is_new else start + at, nodes.get(id.partition("-")[0], "")
                yield Problem(rule, message, source.path, line, is_warning, place.sentence, node, is_local)

    def _examine(self, place: Place, passage: Passage) -> Findings | Problem:
        try:
            lines = Lines(self._text(place.sentence, passage, place.is_new), passage.columns)
        except Malformed as fault:
            return Problem.of("encoding", passage.source.error(passage.span[0], fault))
        except FileError as error:
            return Problem.of("unreadable", error)
        faults, bearing = list(lines.faults), None
        if lines.is_sound:
            comments = Comments(lines)
            found = list(_level_2(lines, comments))
            if passage.columns != STANDARD:  # CoNLL-U Plus takes its lines and trees from CoNLL-U, but not UD's rules
                firm = {*(fault.rule for fault in faults), *TREE_RULES}
                found = [fault if fault.rule in firm else fault._replace(is_warning=True) for fault in found]
            faults += found
            bearing = bearing_of(comments) if self._is_whole else None
        has_nodes = any(fault.id for fault in faults)
        return Findings(faults, self._nodes(place.sentence, passage.zone, lines) if has_nodes else {}, bearing)

    def _text(self, index: int, passage: Passage, is_new: bool) -> str:
        original = "" if is_new else decode(passage.source.sentence(passage.span))
        bundle = self._document.touched.get(index)
        zone = bundle.snapshot().zones.get(passage.zone) if bundle else None
        if zone is None or "a" not in zone[1]:
            return original
        return write_zone(zone, passage.prefix, passage.columns, lambda lost: None, original)

    def _nodes(self, index: int, name: ZoneName, lines: Lines) -> dict[str, str]:
        zone = self._document[index].zones.get(name) if lines.is_sound else None
        words, empty = (zone.trees[layer].nodes if zone and layer in zone.trees else () for layer in ("a", EMPTY))
        in_order = sorted(empty, key=lambda node: word.ord if (word := node.link("after.rf")) else 0)
        rows = [*lines.words, *(row for row in lines.rows if "." in row.id)]
        return {row.id: node.id for row, node in zip(rows, (*words, *in_order), strict=False)}


def _level_2(lines: Lines, comments: Comments) -> Iterator[Fault]:
    yield from comments.faults
    yield from check_text(comments)
    yield from check_values(lines)
    if "HEAD" in lines.columns and (lines.columns == STANDARD or any(row.head != "_" for row in lines.rows)):
        yield from check_tree(lines.words)
    if "DEPS" in lines.columns and lines.has_graph:
        yield from check_graph(lines)
