"""Telling what the files are, and opening them as one document."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from treeview.io.collection import Collection
from treeview.io.conllu.store import ConlluStore
from treeview.io.conversion import format_by_suffix
from treeview.io.document import StoredDocument
from treeview.io.errors import FileError, blaming
from treeview.io.lines import opening_bytes, read_lines
from treeview.io.pml.file import XmlFile
from treeview.io.pml.instance import InstanceStore
from treeview.io.pml.layers import Shelf
from treeview.io.pml.treex import TreexStore
from treeview.io.source import OPENED_ELSEWHERE, PathLike, Source, check_encoding, check_line_ends, suffix
from treeview.io.store import CONLLU, PML, TEXT, TREEX, Store
from treeview.io.text import TextStore, is_alignment

_XML = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:\?xml|!--|!DOCTYPE|[\w:.-]+\s[^<>]*xmlns)")
_CONLLU = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:#\s*global\.columns|(?>(?:#.*\n)*)[01][-.0-9]*(?:\t[^\t\n]*){9}\r?$)", re.M
)
_PML_SUFFIXES = (".xml", ".pml", ".w", ".m", ".a", ".t")
_LAYERS = {".t": "0", ".a": "1", ".m": "2", ".w": "3"}
_SCHEMA = "pml_schema"


def load(*paths: PathLike, language: str = "") -> StoredDocument:
    """Open a file, a folder or a file list. Several CoNLL-U or text files are one parallel document."""
    document = start_loading(*paths, language=language)
    document.index_all()
    return document


def start_loading(*paths: PathLike, language: str = "") -> StoredDocument:
    """Like `load`, but return with the first sentence. `index_more` finds the others."""
    if not paths:
        raise TypeError("There must be a path to load")
    absolute = tuple(Path(os.path.abspath(path)) for path in paths)
    document = StoredDocument(_open(absolute, language), absolute, language)
    while not len(document) and not document.indexed:
        document.index_more()
    return document


def as_documents(paths: Sequence[Path]) -> list[list[Path]]:
    """CoNLL-U files named together are one parallel document, and so are texts with their alignment.

    Anything else stands alone, also a file that cannot be read: loading it will say why.
    """
    if len(paths) == 1:
        return [list(paths)]
    groups: dict[object, list[Path]] = {}
    for path in paths:
        format = PML
        if suffix(path) != ".fl" and not _is_named_pml(path) and os.path.isfile(path):
            with suppress(FileError):
                format = format_by_content(path, opening_bytes(path))
        groups.setdefault(path if format == PML else format, []).append(path)
    return list(groups.values())


def is_text(path: Path) -> bool:
    return path.is_file() and format_by_content(path, opening_bytes(path)) == TEXT


def new_document() -> StoredDocument:
    document = StoredDocument(Collection())
    document.index_all()
    return document


def _open(paths: Sequence[Path], language: str) -> Store:
    first = paths[0]
    if len(paths) == 1 and (os.path.isdir(first) or suffix(first) == ".fl"):
        listing = None if os.path.isdir(first) else Source(first)
        listed = _in_list(first) if listing else dict.fromkeys(in_folder(first), False)
        if not listed:
            raise FileError(first, 0, "there are no Treex, PML or CoNLL-U files in it")
        return Collection(_each(listed, language, not listing), len(listed), listing)
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise FileError(first, 0, "the same file is named twice")
    sources = [Source(path) for path in paths]
    formats = [_format(source) for source in sources]  # first, so that a file that cannot be read is named
    if apart := as_documents(paths)[1:]:
        raise FileError(apart[0][0], 0, "only CoNLL-U files, or only text files, can be opened side by side")
    if len(sources) == 1 or formats[0] == CONLLU:
        return _store(sources, language, Shelf())
    alignment = next((source for source in reversed(sources) if is_alignment(source.data)), None)
    if alignment and len(sources) != 3:
        raise FileError(alignment.path, 0, "an alignment file needs both of its texts, and no others")
    return TextStore([source for source in sources if source is not alignment], language, alignment)


def _is_named_pml(path: Path) -> bool:
    return format_by_suffix(path) == TREEX or suffix(path) in _PML_SUFFIXES


def _format(source: Source) -> str:
    return format_by_content(source.path, source.data)


def format_by_content(path: Path, data: bytes | bytearray) -> str:
    start = data[: 1 << 16]
    check_encoding(path, start)
    if _is_named_pml(path) or _XML.match(start):
        return PML
    check_line_ends(path, data)
    if format_by_suffix(path) == CONLLU or _CONLLU.match(start):
        return CONLLU
    if b"\0" in start:
        raise FileError(path, 0, "this is not a Treex, PML, CoNLL-U or text file")
    return TEXT


def is_schema(source: Source) -> bool:
    return _format(source) == PML and XmlFile(source).root.name == _SCHEMA


def _store(sources: Sequence[Source], language: str, shelf: Shelf, id_prefix: str = "") -> Store:
    format = _format(sources[0])
    if format == CONLLU:
        return ConlluStore(sources, language, id_prefix)
    if format == TEXT:
        return TextStore(sources, language, None, id_prefix)
    file = XmlFile(sources[0])
    if file.root.name == "treex_document":
        return TreexStore(file, id_prefix)
    if file.root.name == _SCHEMA:
        raise FileError(file.source.path, 0, "this is a PML schema; open a file that uses it")
    return InstanceStore(shelf.layer(file), language, id_prefix)


def _each(paths: Mapping[Path, bool], language: str, is_folder: bool) -> Iterator[Store | FileError]:
    shelf = Shelf()
    for number, path in enumerate(paths, 1):
        try:
            if is_folder and path in shelf:  # it has come with the layer above it
                continue
            source = Source(path)
            source.is_fixed = paths[path]
            if not (is_folder and is_schema(source)):
                yield _store([source], language, shelf, f"f{number}-")
        except FileError as error:
            yield error


def in_folder(folder: Path) -> list[Path]:
    """The treebank files in a folder and below it; the layers of a PDT set from the top."""
    return [path for path in visible_files(folder) if _is_named_pml(path) or format_by_suffix(path) == CONLLU]


def visible_files(folder: Path) -> list[Path]:
    """In a folder and below it, in natural order."""
    with blaming(folder):
        paths = [path for path in folder.rglob("*") if path.is_file()]
    if known := OPENED_ELSEWHERE.get():
        paths = [path for path in known if path.is_relative_to(folder)]
    paths = [path for path in paths if not any(part.startswith(".") for part in path.relative_to(folder).parts)]
    return sorted(paths, key=natural_order)


def natural_order(path: Path) -> tuple[str, str, str]:
    name = str(path).lower().removesuffix(".gz").removesuffix(suffix(path))
    return re.sub("[0-9]+", lambda number: number[0].zfill(20), name), _LAYERS.get(suffix(path), ""), str(path)


def _in_list(path: Path) -> dict[Path, bool]:
    """TrEd's list: a title, then a file a line, perhaps with a position after #. True for an absolute name."""
    names = [re.sub(r"##?[^#/\\]*$", "", line.strip()) for line in read_lines(path)]
    if names and not os.path.isfile(path.parent / names[0]):
        del names[0]
    local = (name for name in names if name and not re.match(r"[/\\]{2}", name))
    return {Path(os.path.normpath(path.parent / name)): os.path.isabs(name) for name in local}
