"""What a batch reads: the documents of a folder one at a time, and plain text as a stream of sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from treeview.io.conversion import format_by_suffix
from treeview.io.errors import FileError
from treeview.io.languages import zone_names
from treeview.io.lines import Rows, decode_line, is_pipe, opening_bytes
from treeview.io.opening import format_by_content, in_folder, is_schema, start_loading
from treeview.io.source import Source, suffix
from treeview.io.store import TEXT, Sentence, ZoneData
from treeview.io.text import is_alignment
from treeview.model import Bundle, Snapshot, ZoneName

_TREEBANK = re.compile(r"<\?xml|# *(global\.columns|newdoc|newpar|sent_id|generator|text =)|1(-\d)?(\t[^\t]*){9}$")


def treebank_files(folder: Path) -> Iterator[list[Path]]:
    """Each document in a folder: the file to open, and then those that it brings along, such as lower layers."""
    brought: set[Path] = set()
    for path in in_folder(folder):
        others = []
        if path.resolve() in brought:
            continue
        if not format_by_suffix(path):
            with suppress(FileError):  # whoever opens it will be told
                if is_schema(Source(path)):
                    continue
                others = [source.path for source in start_loading(path).opened_sources[1:]]
        brought.update(other.resolve() for other in others)
        yield [path, *others]


def each_file(path: Path) -> list[Path]:
    """What to open in place of a folder. Anything else stands for itself, and so does a folder without treebanks."""
    return (path.is_dir() and [own for own, *_ in treebank_files(path)]) or [path]


def are_plain_texts(paths: Sequence[Path]) -> bool:
    """Whether these are parallel texts and nothing more, which can be streamed."""
    for path in (path for path in paths if not is_pipe(path)):
        if not path.is_file() or suffix(path) == ".fl":
            return False
        start = opening_bytes(path)
        if format_by_content(path, start) != TEXT or (len(paths) > 1 and is_alignment(start)):
            return False
    return len({path.resolve() for path in paths}) == len(paths)


def text_sentences(paths: Sequence[Path], rows: Rows, language: str) -> Iterator[Sentence]:
    """The sentences that `load` would give."""
    names = zone_names(paths, language)
    for position, row in enumerate(rows.lines):
        zones: dict[ZoneName, ZoneData] = {}
        error = ""
        for path, name, line in zip(paths, names, row, strict=True):
            if not position and is_pipe(path) and _TREEBANK.match(line):
                raise FileError(path, 1, "only plain text can come through a pipe; name the treebank's file")
            try:
                decode_line(path, position + 1, line.encode(errors="surrogateescape"))
            except FileError as fault:
                error = error or str(fault)
            zones[name] = ({"sentence": line} if line else {}, {})
        yield Sentence(Snapshot(position, f"s{position + 1}", {}, {} if error else zones), error)


def copies(bundles: Iterable[Bundle]) -> Iterator[Sentence]:
    return (Sentence(bundle.snapshot(), bundle.error) for bundle in bundles)
