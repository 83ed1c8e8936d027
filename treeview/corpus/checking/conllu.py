"""Checking CoNLL-U. The rules read text, so an edited sentence is checked as the lines that saving would write."""

from collections import defaultdict
from collections.abc import Iterator

from treeview.corpus.checking.conllu_comments import Comments, Predecessors, check_text
from treeview.corpus.checking.conllu_lines import Fault, Lines
from treeview.corpus.checking.conllu_words import check_graph, check_tree, check_values, has_graph
from treeview.corpus.checking.problem import Problem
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


class ConlluCheck:
    def __init__(self, document: Document, store: ConlluStore) -> None:
        self._document, self._store = document, store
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

    def sentence(self, index: int, position: int, is_new: bool, in_order: bool) -> Iterator[Problem]:
        """A new sentence goes into the files of the one at `position`. `in_order`, all earlier ones have been seen."""
        for passage in self._store.passages(position):
            source, start = passage.source, passage.span[0]
            try:
                text = self._text(index, passage, is_new)
            except Malformed as fault:
                yield Problem.of("encoding", source.error(start, fault))
                continue
            except FileError as error:
                yield Problem.of("unreadable", error)
                continue
            lines = Lines(text, passage.columns)
            faults = [(fault, True) for fault in lines.faults]
            if lines.is_sound:
                comments = Comments(lines)
                faults += [(fault, True) for fault in _level_2(lines, comments)]
                if in_order:
                    later = self._predecessors[source, passage.zone].admit(comments, source.line(start))
                    faults += [(fault, False) for fault in later]
            # CoNLL-U Plus takes its lines and its trees from CoNLL-U, but need not follow UD.
            firm = {*(fault.rule for fault in lines.faults), *TREE_RULES}
            nodes = self._nodes(index, passage.zone, lines) if faults else {}
            for (at, rule, message, id, is_mild), is_local in sorted(faults):
                is_warning = is_mild or (passage.columns != STANDARD and rule not in firm)
                line = 0 if is_new else source.line(start) + at
                node = nodes.get(id.partition("-")[0], "")
                yield Problem(rule, message, source.path, line, is_warning, index, node, is_local)

    def _text(self, index: int, passage: Passage, is_new: bool) -> str:
        original = "" if is_new else decode(passage.source.sentence(passage.span))
        bundle = self._document.touched.get(index)
        zone = bundle.snapshot().zones.get(passage.zone) if bundle else None
        if zone is None or "a" not in zone[1]:
            return original
        return write_zone(zone, passage.prefix, passage.columns, lambda lost: None, original)

    def _nodes(self, index: int, name: ZoneName, lines: Lines) -> dict[str, str]:
        """Their ids by those of the ID column."""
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
    if "DEPS" in lines.columns and has_graph(lines):
        yield from check_graph(lines)
