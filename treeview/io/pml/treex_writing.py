"""Writing Treex afresh."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lxml import etree

from treeview.io.atomic import atomic_output
from treeview.io.errors import WouldLose
from treeview.io.pml.fragment import spell_new
from treeview.io.pml.treex_bundle import TreexBundle
from treeview.io.pml.types import NAME, NAME_CHARACTERS
from treeview.io.pml.wild import Data
from treeview.io.source import PathLike
from treeview.io.store import TREEX, Lose
from treeview.model import Bundle, Snapshot
from treeview.model.values import with_links

HEADER = b"""<?xml version="1.0" encoding="UTF-8"?>
<treex_document xmlns="http://ufal.mff.cuni.cz/pdt/pml/">
  <head>
    <schema href="treex_schema.xml" />
  </head>
  <meta/>
  <bundles>"""
FOOTER = b"\n  </bundles>\n</treex_document>\n"


def new_bundle(
    snapshot: Snapshot,
    lose: Lose,
    extras: Mapping[str, Data] | None = None,
    renamed: Mapping[str, str] | None = None,
    encoding: str = "utf-8",
    newline: str = "\n",
) -> bytes:
    """A bundle's XML with the line break before it. `renamed` is for ids that must differ from other sentences'."""
    snapshot = _with_ids(snapshot, valid_ids(snapshot, {}) if renamed is None else renamed)
    element = etree.SubElement(etree.Element("bundles"), "LM", id=snapshot.id)
    TreexBundle(element, "").update(snapshot, lose, extras or {})
    return spell_new(element, 2, encoding, newline)


def valid_ids(snapshot: Snapshot, owners: dict[str, int]) -> dict[str, str]:
    """New ids for those that Treex refuses or that repeat. `owners` collects the sentence of each id in the file."""
    ids = [snapshot.id, *(row[0] for _, trees in snapshot.zones.values() for rows in trees.values() for row in rows)]
    renamed, own = {}, set(ids)
    for id in ids:
        new = id
        while (
            not NAME.fullmatch(new)
            or owners.get(new, snapshot.position) != snapshot.position
            or (new != id and new in own)
        ):
            new = renamed[id] = f"s{snapshot.position + 1}-" + re.sub(f"[^{NAME_CHARACTERS}]", "_", new)
        owners[new] = snapshot.position
        own.add(new)
    return renamed


def _with_ids(snapshot: Snapshot, renamed: Mapping[str, str]) -> Snapshot:
    if not renamed:
        return snapshot

    def rename(id: str) -> str:
        return renamed.get(id, id)

    zones = {}
    for name, (attributes, trees) in snapshot.zones.items():
        new_trees = {
            layer: [(rename(id), up, {k: with_links(k, v, rename) for k, v in own.items()}) for id, up, own in rows]
            for layer, rows in trees.items()
        }
        zones[name] = (attributes, new_trees)
    return snapshot._replace(id=rename(snapshot.id), zones=zones)


def treex_bundle(bundle: Bundle) -> bytes:
    """For `treex_writer`, from any process. Each bundle of a file needs an id of its own."""

    def refuse(what: str) -> None:
        raise WouldLose(TREEX, [what])

    return new_bundle(bundle.snapshot(), refuse)


@contextmanager
def treex_writer(path: PathLike) -> Iterator[BinaryIO]:
    """Write the results of `treex_bundle` to it. The file appears only if the block ends without an error."""
    with atomic_output(Path(path)) as file:
        file.write(HEADER)
        yield file
        file.write(FOOTER)
