"""Level 1 of CoNLL-U: the lines of a sentence, their columns and their ids."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from treeview.corpus.checking.problem import quoted
from treeview.io.conllu.reader import NO_SPACE, STANDARD, split_fields
from treeview.io.source import BOM

_NUMBER = "[1-9][0-9]{0,8}"
_ID = re.compile(rf"({_NUMBER})|({_NUMBER})-({_NUMBER})|(0|{_NUMBER})\.({_NUMBER})")
_SPACE = re.compile(r"[^\S\t]")
_IN_ORDER = list(map(str, range(1, 500)))
WARNINGS = ("misc-form", "root-relation")
MAY_HAVE_SPACES = ("FORM", "LEMMA", "MISC")


class Fault(NamedTuple):
    line: int  # from the sentence's first, which is 0
    rule: str
    message: str
    id: str = ""  # the ID column of that line
    is_warning: bool = False


class Row(NamedTuple):
    line: int
    id: str
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: str
    deprel: str
    deps: str
    misc: str

    @property
    def is_glued(self) -> bool:
        return NO_SPACE in self.misc.split("|")

    def fault(self, rule: str, message: str) -> Fault:
        return Fault(self.line, rule, message, self.id, rule in WARNINGS)


class Lines:
    """A sentence's text, with the blank lines after it, sorted into comments and rows."""

    def __init__(self, text: str, columns: tuple[str, ...]) -> None:
        self.columns = columns
        self.faults: list[Fault] = []
        self.comments: list[tuple[int, str]] = []
        self.rows: list[Row] = []
        self.is_sound = True  # every row could be read, and they are numbered as they should be
        lines = text.split("\n")
        if "\r" in text or BOM in text:
            lines = [line.removesuffix("\r").removeprefix(BOM) for line in lines]
        filled = [at for at, line in enumerate(lines) if line.strip(" \t\r")]
        self.first = filled[0] if filled else 0
        self.faults += _blank_lines(lines, filled)
        if not unicodedata.is_normalized("NFC", text):
            self.faults += _unnormalized(lines)
        for at in filled:
            self._read(at, lines[at])
        self.words = self.tokens = self.rows  # the tokens are what the text is made of
        self.others: list[Row] = []  # the rows that are no tokens
        # Most sentences have just words, numbered in order.
        if filled and self.is_sound and [row.id for row in self.rows] != _IN_ORDER[: len(self.rows) or 1]:
            misnumbered = list(_numbering(self.rows, self.first))
            self.faults += misnumbered
            self.is_sound = not misnumbered
            if self.is_sound:
                self._sort_rows()
        self.is_sound &= bool(self.rows)
        self.has_graph = any("." in row.id or (row.deps != "_" and "-" not in row.id) for row in self.rows)

    def _sort_rows(self) -> None:
        self.words, self.tokens, covered = [row for row in self.rows if row.id.isdigit()], [], 0
        for row in self.rows:
            if "-" in row.id:
                covered = int(row.id.partition("-")[2])
            is_token = "-" in row.id or ("." not in row.id and int(row.id) > covered)
            (self.tokens if is_token else self.others).append(row)

    def _read(self, at: int, line: str) -> None:
        if line[0] == "#":
            if self.rows:
                cause = "a comment stands among or after the words; comments must come before them"
                self.faults.append(Fault(at, "misplaced-comment", cause))
            else:
                self.comments.append((at, line))
            return
        fields = split_fields(line, self.columns)
        if self.columns[0] == "ID" and line[0] not in "0123456789":
            self._refuse(at, "invalid-line", f"a line must start with an ID or with #, unlike {quoted(line[:20])}")
        elif len(fields) != len(self.columns):
            hint = "; a space stands in place of a tab" if len(fields) < len(self.columns) <= len(line.split()) else ""
            hint = "; the line ends in a tab" if line.endswith("\t") else hint
            self._refuse(
                at, "columns", f"expected {len(self.columns)} tab-separated columns, found {len(fields)}{hint}"
            )
        else:
            row = Row._make([at, *(fields if self.columns is STANDARD else self._standard(fields))])
            self.rows.append(row)
            if line.split() != fields:  # a field is empty, or has white space in it
                self.faults += _spacing(row, dict(zip(self.columns, fields, strict=True)))

    def _standard(self, fields: list[str]) -> list[str]:
        named = {"ID": str(len(self.rows) + 1), **dict(zip(self.columns, fields, strict=True))}
        return [named.get(column, "_") for column in STANDARD]

    def _refuse(self, at: int, rule: str, message: str) -> None:
        self.faults.append(Fault(at, rule, message))
        self.is_sound = False


def _blank_lines(lines: list[str], filled: list[int]) -> Iterator[Fault]:
    first, last = (filled[0], filled[-1]) if filled else (len(lines), len(lines))
    end = len(lines) if lines[-1] else len(lines) - 1  # what follows the last newline is no line
    for at in (*range(min(first, end)), *range(last + 1, end)):
        if lines[at]:
            yield Fault(at, "blank-line-with-spaces", "this line looks blank, but has spaces or tabs in it")
        elif at != last + 1:
            yield Fault(at, "extra-blank-line", "an extra blank line; exactly one must follow each sentence")
    if filled and last + 1 == end:
        yield Fault(last, "missing-blank-line", "the last sentence, too, must be followed by a blank line")


def _unnormalized(lines: list[str]) -> Iterator[Fault]:
    for at, line in enumerate(lines):
        for part in line.split():
            if not unicodedata.is_normalized("NFC", part):
                cause = f"{quoted(part)} is not in Unicode's composed form (NFC)"
                yield Fault(at, "unicode-normalization", cause, line.partition("\t")[0])
                break


def _spacing(row: Row, fields: dict[str, str]) -> Iterator[Fault]:
    for column, value in fields.items():
        if not value:
            yield row.fault("empty-column", f"{column} is empty; write _ for no value")
        elif column not in STANDARD or not _SPACE.search(value):
            continue
        elif column not in MAY_HAVE_SPACES:
            yield row.fault("space", f"{column} cannot have a space in it: {quoted(value)}")
        elif "-" in row.id and column != "MISC":
            yield row.fault("space", f"the {column} of a multiword token cannot have a space in it: {quoted(value)}")
        elif value != value.strip():
            yield row.fault("space", f"{column} starts or ends with a space: {quoted(value)}")
        elif re.search(r"\s\s", value):
            yield row.fault("space", f"{column} has two spaces in a row: {quoted(value)}")


def _numbering(rows: list[Row], first: int) -> Iterator[Fault]:
    word = empty = covered = 0  # the last word, the last empty node after it, and the last word of any range
    ranges: list[tuple[Row, int]] = []
    is_in_order, previous = True, ""
    for row in rows:
        number = _ID.fullmatch(row.id)
        if not number:
            yield row.fault("invalid-id", f"{quoted(row.id)} is no ID such as 2, the range 2-3 or the empty node 2.1")
            is_in_order = False
        elif number[1]:
            if is_in_order and int(row.id) != word + 1:
                yield row.fault("word-order", f"words are numbered 1, 2, 3…, so this must be {word + 1}, not {row.id}")
                is_in_order = False
            word, empty = int(row.id), 0
        elif number[2]:
            start, end = int(number[2]), int(number[3])
            if end <= start:
                yield row.fault("reversed-range", f"the range {row.id} must end after it starts")
            elif start <= covered:
                yield row.fault("overlapping-ranges", f"the range {row.id} overlaps an earlier one")
            elif is_in_order and start != word + 1:
                yield row.fault("misplaced-range", f"the range {row.id} must come just before word {start}")
            ranges.append((row, end))
            covered = max(covered, end)
        else:
            empty += 1
            if "-" in previous:
                yield row.fault(
                    "misplaced-empty-node", f"the empty node {row.id} must come before the range {previous}"
                )
            elif is_in_order and row.id != f"{word}.{empty}":
                yield row.fault("misplaced-empty-node", f"an empty node here must be {word}.{empty}, not {row.id}")
        previous = row.id
    for row, end in ranges:
        if is_in_order and end > word:
            yield row.fault("range-past-end", f"the range {row.id} goes past the last word, {word}")
    if is_in_order and not word:
        yield Fault(first, "empty-sentence", "the sentence has no words; comments must come just before some")
