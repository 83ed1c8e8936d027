"""Parsing XML without letting it reach anything beyond its own bytes."""

import re
import threading
from collections.abc import Callable
from operator import itemgetter
from typing import TypeAlias, cast

from lxml import etree

from treeview.io.errors import Malformed

Element: TypeAlias = etree._Element

HOLDER = "held-sentence"  # the element that is put around a sentence to parse it
MAX_DEPTH = 2000  # elements; the parser itself stops at 2048
XML_NAMESPACE = "{http://www.w3.org/XML/1998/namespace}"
# The children of an element. Slicing is much quicker than starting lxml's iterator.
inside = cast(Callable[[Element], list[Element]], itemgetter(slice(None)))


class _Parsers(threading.local):
    def __init__(self) -> None:
        self.parser = etree.XMLParser(
            resolve_entities=False,
            no_network=True,
            load_dtd=False,
            collect_ids=False,
            huge_tree=True,
            remove_blank_text=True,
            remove_comments=True,
            remove_pis=True,
        )


_parsers = _Parsers()


def parse(data: bytes) -> Element:
    """Elements are known by their local names."""
    try:
        root = etree.fromstring(data, _parsers.parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r",? line \d+(, column \d+)?", "", error.msg).strip()
        if tags := re.fullmatch(r"Opening and ending tag mismatch: (\S+) and (\S+)", cause):
            opened, closed = tags.groups()
            cause = f"</{closed}> closes nothing" if opened == HOLDER else f"<{opened}> is not closed"
            cause += "" if HOLDER in (opened, closed) else f" before </{closed}>"
        elif cause.startswith("xmlParseEntityRef"):
            cause = "a bare & must be written as &amp;"
        elif "depth" in cause:
            cause = f"elements are nested deeper than the limit of {MAX_DEPTH}"
        raise Malformed(max((error.lineno or 1) - 1, 0), f"malformed XML: {cause}") from error
    if b"xmlns" in data:
        for element in root.iter("{*}*"):
            element.tag = element.tag.rpartition("}")[2]
    return root


def attribute_key(name: str) -> str:
    """How lxml spells an attribute's name."""
    return XML_NAMESPACE + name[4:] if name.startswith("xml:") else name


def attribute_name(key: str) -> str:
    return key.replace(XML_NAMESPACE, "xml:")


def attributes(element: Element) -> dict[str, str]:
    pairs = cast(list[tuple[str, str]], element.items())
    return {key if key[0] != "{" else attribute_name(key): value for key, value in pairs}


def detach(element: Element) -> None:
    parent = element.getparent()
    if parent is not None:
        parent.remove(element)


def child(element: Element, name: str) -> Element:
    """The child of that name, which is made if it is missing."""
    found = last_child(element, name)
    return etree.SubElement(element, name) if found is None else found


def last_child(element: Element, name: str) -> Element | None:
    """Of a repeated member, the last one counts."""
    return next(element.iterchildren(name, reversed=True), None) if len(element) else None
