"""Whether the references of a PML file lead anywhere."""

import re
from bisect import bisect_right
from contextlib import suppress
from functools import cached_property

from treeview.io import FileError
from treeview.io.pml.file import XmlFile
from treeview.io.pml.layers import Layer
from treeview.io.pml.references import LEXICONS, locate, references
from treeview.io.source import MIB, Source

# A corpus is cut into files wherever it suits, so these may lead out of one.
FAR_REACHING = ("coref", "target_node", "target-node", "same_as", "t-connectors", "a-connectors", "all_a-connectors")
_SENTENCE_AND_NODE = re.compile(r"(.*s[0-9]+[^0-9]+)[0-9]+")  # as in t-ln94200-25-p2s1w2 or t_tree-en-s6-n1002
QUICKLY_INDEXED = 2 * MIB


class Targets:
    """The ids of one file, as it was opened. Listing those of a large file takes seconds; finding one does not."""

    def __init__(self, file: XmlFile, lists_ids: bool) -> None:
        self.file = file
        self._lists_ids = lists_ids or len(file.source.data) < QUICKLY_INDEXED
        self._found: dict[str, int] = {}

    def offset(self, id: str, near: int = 0) -> int:
        """-1 if the file does not have it."""
        return self.file.ids.get(id, -1) if self._lists_ids else self._find(id, True, near)

    def position(self, offset: int) -> int:
        """Of the sentence around an offset."""
        return bisect_right(self.file.spans, offset, key=lambda span: span[0]) - 1

    def is_of_another_document(self, id: str) -> bool:
        """Whether the id is made as those of nodes are, but names a sentence that the file does not have."""
        if not (parts := _SENTENCE_AND_NODE.fullmatch(id)):
            return False
        return parts[1] not in self._stems if self._lists_ids else self._find(parts[1], False, 0) < 0

    @cached_property
    def _stems(self) -> set[str]:
        return {id.rstrip("0123456789") for id in self.file.ids}

    def _find(self, id: str, is_whole: bool, near: int) -> int:
        if id not in self._found:
            data, start = self.file.source.data, max(near - QUICKLY_INDEXED, 0)
            spellings = (f"id={quote}{id}{quote if is_whole else ''}" for quote in "\"'")
            wanted = [spelling.encode(self.file.encoding, "replace") for spelling in spellings]
            spans = (start, len(data)), (0, start + len(wanted[0]))
            offsets = (data.find(each, *span) for each in wanted for span in spans)
            self._found[id] = next((offset for offset in offsets if offset >= 0), -1)
        return self._found[id]


def referred_files(layer: Layer) -> dict[str, XmlFile | None]:
    """By the prefix of references to it; None for a file that is missing or cannot be read."""
    files: dict[str, XmlFile | None] = {"": layer.file}
    for prefix, name, href in references(layer.file):
        files[prefix] = layer.lower[prefix].file if prefix in layer.lower else None
        if name in LEXICONS and (path := locate(href, layer.file.source.path)):
            with suppress(FileError):
                files[prefix] = XmlFile(Source(path))
    return files
