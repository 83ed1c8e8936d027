"""The systems' files, line for line, and the bundle that each line becomes."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from treeview.errors import TreeviewError
from treeview.io.lines import Rows, side_by_side
from treeview.model import Bundle, Document, ZoneName
from treeview.translate import plans
from treeview.translate.combine.blocks import MOST_SYSTEMS

ESCAPES = {"&quot;": '"', "&#39;": "'", "&apos;": "'", "&amp;": "&", "\N{ZERO WIDTH SPACE}": ""}
RESERVED = re.compile(r"ref|tst\d*|.*prague|")  # selectors that mean something else


class Line(NamedTuple):
    number: int  # from 1
    outputs: dict[str, str]  # by system
    source: str = ""
    reference: str = ""

    def bundle(self) -> Bundle:
        bundle = Document(history=False).add_bundle(f"s{self.number}")
        if self.source:
            bundle.add_zone(*plans.SOURCE, sentence=self.source)
        for system, text in zip(self.outputs, _unescaped(list(self.outputs.values())), strict=True):
            name = next(name for name in _zone_names(system) if name not in bundle.zones)
            bundle.add_zone(*name, sentence=text)["system"] = system
        return bundle


def paired_lines(
    systems: Mapping[str, Iterable[str]], source: Iterable[str] | None = None, reference: Iterable[str] | None = None
) -> list[Line]:
    _check_count(len(systems))
    named = [*systems.items(), ("the source", source), ("the reference", reference)]
    if any(isinstance(lines, str) for _, lines in named):
        raise TypeError("Pass a list of sentences, not one string")
    texts = [None if lines is None else list(lines) for _, lines in named]
    size = len(texts[0] or ())
    for (name, _), lines in zip(named, texts, strict=True):
        if lines is not None and len(lines) != size:
            raise TreeviewError(f"{name} has {len(lines):,} lines and {named[0][0]} has {size:,}; they must match")
    rows = zip(*(lines or [""] * size for lines in texts), strict=True)
    return [Line(at, dict(zip(systems, row[:-2], strict=True)), *row[-2:]) for at, row in enumerate(rows, 1)]


def read_outputs(paths: Sequence[Path], source: Path | None = None, reference: Path | None = None) -> list[Line]:
    return list(stream_outputs(paths, system_names(paths), source, reference)[0])


def stream_outputs(
    paths: Sequence[Path], systems: Sequence[str], source: Path | None = None, reference: Path | None = None
) -> tuple[Iterator[Line], Rows]:
    """The lines, and the rows that they are read from."""
    _check_count(len(paths))
    named = [path for path in (*paths, source, reference) if path]
    for path in paths:
        if [other.resolve() for other in named].count(path.resolve()) > 1:
            raise TreeviewError(f"{path}: the same file is named twice")
    rows = side_by_side(named)
    lines = (
        Line(at, dict(zip(systems, row, strict=False)), row[len(paths)] if source else "", row[-1] if reference else "")
        for at, row in enumerate(rows.lines, 1)
    )
    return lines, rows


def _check_count(systems: int) -> None:
    if not 2 <= systems <= MOST_SYSTEMS:
        raise TreeviewError(f"combining takes the outputs of 2 to {MOST_SYSTEMS} systems, not {systems}")


def system_names(paths: Sequence[Path]) -> list[str]:
    """What tells the files apart: their names without suffix, or else their whole names, or their folders."""
    for names in (
        [Path(path.name.removesuffix(".gz")).stem for path in paths],
        [path.name for path in paths],
        [path.absolute().parent.name for path in paths],
    ):
        if len({" ".join(name.split()) for name in names} - {""}) == len(paths):
            return [" ".join(name.split()) for name in names]
    return [f"{' '.join(path.stem.split())} {number}" for number, path in enumerate(paths, 1)]


def _zone_names(system: str) -> Iterator[ZoneName]:
    """Treex allows only plain letters and digits in a selector."""
    selector = re.sub("[^A-Za-z0-9]", "", unicodedata.normalize("NFD", system))
    selector += "mt" * bool(RESERVED.fullmatch(selector))
    return (ZoneName("cs", f"{selector}{number if number > 1 else ''}") for number in count(1))


def _unescaped(texts: list[str]) -> list[str]:
    """What all the systems write is taken to be meant; otherwise *&quot;* is a system's own slip."""
    for escape, meant in ESCAPES.items():
        if not all(escape in text for text in texts):
            texts = [text.replace(escape, meant) for text in texts]
    return texts
