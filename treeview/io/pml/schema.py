"""Reading a PML schema, with its imports, derived types and templates."""

from __future__ import annotations

from copy import deepcopy
from pathlib import Path

from lxml import etree

from treeview.io.errors import FileError, Malformed
from treeview.io.pml.references import locate
from treeview.io.pml.types import ALT, ANY_TEXT, CONTENT, LIST, SEQUENCE, STRUCTURE, TEXT, Type
from treeview.io.pml.xml import Element, detach, parse
from treeview.io.source import Source

MAX_IMPORTS = 200  # imports and copies of templates, all told
MAX_TYPES = 20_000
_DECLARATIONS = ("structure", "container", "sequence", "list", "alt", "choice", "constant", "cdata")
_ROOT = "#root"


class SchemaReader:
    def __init__(self) -> None:
        self.sources: dict[Path, Source] = {}
        self._imports = 0
        self._declared: dict[str, Element] = {}
        self._types: dict[Element, Type] = {}

    def read(self, schema: Element, path: Path) -> Type:
        """The root type. `path` is the file that holds the schema."""
        try:
            self._declared = self._declarations(schema, path)
            if _ROOT not in self._declared:
                raise FileError(path, 0, "the schema declares no root")
            return self._type(self._declared[_ROOT])
        except RecursionError:
            raise FileError(path, 0, "the schema's types are defined in a circle, or nested too deep") from None

    def open(self, path: Path) -> Element:
        source = self.sources.get(path) or Source(path)
        data = source.sentence((0, len(source.whole())))
        if b"pml_schema" not in data:  # nothing of such a file may show, not even in a message
            raise FileError(path, 0, "this is not a PML schema")
        try:
            schema = parse(data)
        except Malformed as fault:
            raise source.error(0, fault) from fault
        self.sources[path] = source
        return schema

    def _declarations(
        self, schema: Element, path: Path, templates: dict[str, Element] | None = None
    ) -> dict[str, Element]:
        declared = {each.get("name", ""): each for each in schema.iterchildren("type")}
        if (root := schema.find("root")) is not None:
            declared[_ROOT] = root
        templates = {**(templates or {}), **{each.get("name", ""): each for each in schema.iterchildren("template")}}
        for order in schema.iterchildren("import", "copy", "derive"):
            if order.tag == "derive":
                _derive(order, declared, path)
                continue
            self._imports += 1
            if self._imports > MAX_IMPORTS or len(declared) > MAX_TYPES:
                raise FileError(path, 0, f"the schema imports itself, or over the limit of {MAX_IMPORTS} others")
            found = (
                self._import(order, path, templates) if order.tag == "import" else self._copy(order, path, templates)
            )
            declared = found | declared
        return declared

    def _import(self, order: Element, path: Path, templates: dict[str, Element]) -> dict[str, Element]:
        other = locate(order.get("schema", ""), path)
        if other is None:
            raise FileError(path, 0, f"the imported schema {order.get('schema')} is missing")
        schema = self.open(other)
        templates.update({each.get("name", ""): each for each in schema.iterchildren("template")})
        found = self._declarations(schema, other)
        if order.get("type", "*") == "*":
            return {} if order.get("template") else found
        wanted = [order.get("type", "")]
        for name in wanted:
            used = {each.get("type", "") for each in found[name].iter("*")} if name in found else set()
            wanted += used.difference(wanted)
        return {name: found[name] for name in wanted if name in found}

    def _copy(self, order: Element, path: Path, templates: dict[str, Element]) -> dict[str, Element]:
        if order.get("template") not in templates:
            raise FileError(path, 0, f"the schema has no template {order.get('template')}")
        found = self._declarations(deepcopy(templates[order.get("template", "")]), path, templates)
        found.update({let.get("param", ""): deepcopy(let) for let in order.iterchildren("let")})
        prefix = order.get("prefix", "")
        for element in (element for declaration in found.values() for element in declaration.iter("*")):
            if element.get("type") in found:
                element.set("type", prefix + element.get("type", ""))
        return {prefix + name: declaration for name, declaration in found.items() if name != _ROOT}

    def _declaration(self, owner: Element) -> Element | None:
        inner = next(owner.iterchildren(*_DECLARATIONS), None)
        named = self._declared.get(owner.get("type", ""))
        return self._declaration(named) if inner is None and named is not None else inner

    def _type(self, owner: Element) -> Type:
        declaration = self._declaration(owner)
        if declaration is None:
            return ANY_TEXT
        if declaration in self._types:
            return self._types[declaration]
        tag = declaration.tag
        type = self._types[declaration] = Type(tag if tag in (STRUCTURE, SEQUENCE, LIST, ALT) else TEXT)
        type.is_node = declaration.get("role") == "#NODE"
        type.format = declaration.get("format", "")
        if tag in ("choice", "constant"):
            type.values = tuple(value.text or "" for value in (declaration if tag == "choice" else [declaration]))
        elif tag in (LIST, ALT):
            type.item = _REFERENCE if declaration.get("role") == "#KNIT" else self._type(declaration)
        for member in declaration.iterchildren("member", "attribute", "element"):
            self._add(type, member.get("name", ""), member)
        if tag == "container":
            content = self._declaration(declaration)
            item = self._declaration(content) if content is not None and content.tag == ALT else None
            content = item if item is not None and item.tag == STRUCTURE else content  # as with PDT's m
            type.kind, type.is_container = STRUCTURE, content is None or content.tag != STRUCTURE
            if content is not None and type.is_container:
                self._add(type, CONTENT, declaration)
            elif content is not None:  # in the file, this looks like one structure
                type.is_node |= content.get("role") == "#NODE"
                for member in content.iterchildren("member"):
                    self._add(type, member.get("name", ""), member)
        return type

    def _add(self, type: Type, name: str, member: Element) -> None:
        declaration = self._declaration(member)
        own = member.get("role", "") if member.tag != "container" else ""
        role = (own or ("" if declaration is None else declaration.get("role", ""))).lstrip("#")
        is_list = declaration is not None and declaration.tag == LIST
        type.members[name] = _REFERENCE if role == "KNIT" and not is_list else self._type(member)
        if role == "NODE":
            type.members[name].is_node = type.members[name].kind == STRUCTURE
        elif role:
            type.roles[name] = role
        if member.tag == "attribute" or member.get("as_attribute") == "1":
            type.in_tag.add(name)
        if member.get("required") == "1":
            type.required.add(name)


_REFERENCE = Type(TEXT, format="PMLREF")


def _derive(order: Element, declared: dict[str, Element], path: Path) -> None:
    base = order.get("type", "")
    # Schemas in circulation derive from tree-node.type where their import has since renamed it node.type.
    base = base if base in declared else base.partition("-")[2]
    if base not in declared or not len(order):
        raise FileError(path, 0, f"the schema derives from {order.get('type')}, which it does not have")
    derived = declared[order.get("name") or base] = deepcopy(declared[base])
    change = order[0]
    target = derived.find(change.tag)
    target = etree.SubElement(derived, change.tag) if target is None else target
    for key, value in change.items():
        target.set(key, value)
    for part in change:
        name = part.get("name") or part.text
        for old in list(target):
            if (old.get("name") or old.text) == name:
                detach(old)
        if part.tag != "delete":
            target.append(deepcopy(part))
