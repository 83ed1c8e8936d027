"""A PML file with its schema and the files below it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from treeview.io.errors import FileError
from treeview.io.languages import language_code
from treeview.io.pml.file import XmlFile
from treeview.io.pml.references import LEXICONS, locate, missing_lexicons, references
from treeview.io.pml.schema import SchemaReader
from treeview.io.pml.types import CONTENT, SEQUENCE, STRUCTURE, Type, built_in
from treeview.io.source import Source

PML_NAMESPACE = b"ufal.mff.cuni.cz/pdt/pml"
PDT_ROOTS = ("tdata", "adata", "mdata", "wdata")
MAX_LAYERS = 20  # below one another
# Layers without trees, shown as flat ones: the path to the sentences, a sentence's element and a word's.
_FLAT = [((), "s", "m"), (("doc",), "para", "w")]


class Layer:
    def __init__(self, file: XmlFile) -> None:
        self.file = file
        self.type: Type | None = None
        self.lower: dict[str, Layer] = {}  # by the prefix of references to them
        self.schemas: list[Source] = []
        self.notes = file.notes
        self.path: tuple[str, ...] = ()
        self.trees: dict[str, Type] = {}  # the types of sentences, by their element; none if the schema names none
        self.is_flat = False
        self._indexing: Iterator[float] | None = None

    def declare(self, type: Type) -> None:
        self.type = type
        for path, sentence, word in _FLAT:
            holder = _member(type, *path)
            words = _member(holder, sentence)
            if words and word in _content(words).members:
                self.path, self.trees, self.is_flat = path, {sentence: _flat_tree(words, word)}, True
                return
        name = type.member_with("TREES")
        self.path = (name,) if name and name != CONTENT else ()
        self.trees = _content(type.members[name] if name else type).nodes() if name or type.kind == SEQUENCE else {}

    def index(self) -> Iterator[float]:
        if self._indexing is None:
            self._indexing = self._index()
        for fraction in self._indexing:  # noqa: UP028 - `yield from` would close it for the other readers
            yield fraction

    def _index(self) -> Iterator[float]:
        if self.trees:
            yield from self.file.index(self.path, self.trees)
            return
        yield from self.file.index(["trees"], ["LM", "root"])
        if not self.file.spans:  # nothing tells sentences apart, so the whole is one
            self.file.spans.append((self.file.root.start, self.file.root_end()))

    def below(self) -> list[Layer]:
        """This layer and all that it leads to."""
        layers = [self]
        for layer in layers:
            layers += [lower for lower in dict.fromkeys(layer.lower.values()) if lower not in layers]
        return layers

    def language(self) -> str:
        for layer in self.below():
            meta = layer.file.preamble("meta")
            if meta is not None and (code := meta.findtext("lang", "").strip().lower()).isalpha():
                return language_code(code) or code
        return ""

    def declared_type(self, tag: str) -> Type | None:
        """The type of a sentence as the schema has it, which for a flat layer is not the one that is shown."""
        return _member(self.type, *self.path, tag) if self.is_flat else self.trees.get(tag)

    def type_of(self, tag: str) -> Type | None:
        """The type of an element that other layers refer to."""
        return _referable(self.type, tag) if self.type else None


@cache
def _referable(root: Type, tag: str) -> Type | None:
    types, seen = [root], {root}
    for type in types:
        for name, member in [*type.members.items(), ("LM", type.item)]:
            if member and name == tag and member.id:
                return member
            if member and member not in seen:
                seen.add(member)
                types.append(member)
    return None


def pdt_type(root: str, tag: str) -> Type:
    """That of an m or a w in the newest PDT."""
    document = built_in("pdt", f"{root}_c")
    type = document and _referable(document, tag)
    assert type
    return type


def _content(type: Type) -> Type:
    return type.members.get(CONTENT, type) if type.is_container else type


def _member(type: Type | None, *path: str) -> Type | None:
    for name in path:
        type = type and _content(type).members.get(name)
    return type


def _flat_tree(sentence: Type, word: str) -> Type:
    words = Type(SEQUENCE, {word: replace(_content(sentence).members[word], is_node=True)})
    own = sentence if sentence.is_container else Type(STRUCTURE, is_container=True)
    return replace(own, members={**own.members, CONTENT: words}, roles={**own.roles, CONTENT: "CHILDNODES"})


class Shelf:
    """Opens each file once, so that the layers of a folder that share a lower one share its edits too."""

    def __init__(self) -> None:
        self._layers: dict[str, Layer] = {}
        self._schemas: dict[str, tuple[Type, list[Source]]] = {}

    def __contains__(self, path: Path) -> bool:
        return os.path.realpath(path) in self._layers

    def layer(self, file: XmlFile, depth: int = 0) -> Layer:
        path = file.source.path
        if path in self:
            return self._layers[os.path.realpath(path)]
        layer = self._layers[os.path.realpath(path)] = Layer(file)
        try:
            self._find_schema(layer)
        except FileError as error:
            layer.notes.append(f"{path.name} is shown as plain XML: {error.cause if error.file == path else error}.")
        layer.notes += missing_lexicons(file)
        for prefix, name, href in references(file):
            if name not in LEXICONS:
                try:
                    layer.lower[prefix] = self._lower(href, path, depth + 1)
                except FileError as error:
                    layer.notes.append(f"The layer {href} is not shown, and links into it are kept: {error.cause}.")
        return layer

    def _lower(self, href: str, beside: Path, depth: int) -> Layer:
        path = locate(href, beside)
        if path is None:
            raise FileError(beside, 0, "it is missing")
        if path in self:
            return self._layers[os.path.realpath(path)]
        if depth > MAX_LAYERS:
            raise FileError(path, 0, f"it lies deeper than the limit of {MAX_LAYERS} layers")
        source = Source(path)
        source.is_fixed = os.path.isabs(href) or href.startswith("file:/")
        file = XmlFile(source)
        if PML_NAMESPACE not in file.root.rest:
            raise FileError(path, 0, "it is not a PML file")
        source.whole()
        layer = self.layer(file, depth)
        if layer.trees and layer.path != ("doc",):  # tokens are found one by one, since a paragraph may be huge
            for _ in layer.index():
                pass
        return layer

    def _find_schema(self, layer: Layer) -> None:
        file, path = layer.file, layer.file.source.path
        head = file.preamble("head")
        schema = None if head is None else head.find("schema")
        if schema is None:
            raise FileError(path, 0, "it names no schema")
        href = schema.get("href", "")
        own = built_in("pdt", Path(href).name.removesuffix("_schema.xml"))
        own = own or (built_in("pdt", f"{file.root.name}_c") if file.root.name in PDT_ROOTS else None)
        reader = SchemaReader()
        try:
            if len(schema):
                type, layer.schemas = reader.read(schema[0], path), list(reader.sources.values())
            elif beside := locate(href, path):
                if str(beside) not in self._schemas:
                    type = reader.read(reader.open(beside), beside)
                    self._schemas[str(beside)] = type, list(reader.sources.values())
                type, layer.schemas = self._schemas[str(beside)]
                for source in layer.schemas:
                    source.is_fixed = os.path.isabs(href) or href.startswith("file:/")
            else:
                raise FileError(path, 0, f"its schema {href} is missing")
        except FileError:
            if own is None:
                raise
            type = own
        layer.declare(type)
