"""The other files that a PML file names. A reference is only ever a local path."""

import os
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from treeview.io.pml.file import XmlFile
from treeview.io.source import is_gzip_name

LEXICONS = ("vallex", "semlex")


class Reference(NamedTuple):
    prefix: str
    name: str
    href: str


def references(file: XmlFile) -> list[Reference]:
    head = file.preamble("head")
    found = [] if head is None else head.iterfind("references/reffile")
    return [Reference(each.get("id", ""), each.get("name", ""), each.get("href", "")) for each in found]


def locate(href: str, beside: Path) -> Path | None:
    """Files get packed and unpacked without their references being changed, so either name will do."""
    href = re.sub(r"^file:(//(localhost)?(?=/))?", "", href)
    if not href or re.match(r"[A-Za-z][\w+.-]+:|[/\\]{2}", unquote(href)):  # a URL, or a Windows network path
        return None
    for spelling in (href, unquote(href)):
        path = Path(os.path.normpath(beside.parent / spelling))
        for candidate in (path, path.with_suffix("") if is_gzip_name(path) else Path(f"{path}.gz")):
            if os.path.isfile(candidate):
                return candidate
    return None


def missing_lexicons(file: XmlFile) -> list[str]:
    return [
        f"The lexicon {reference.href} is missing; links into it are kept."
        for reference in references(file)
        if reference.name in LEXICONS and not locate(reference.href, file.source.path)
    ]
