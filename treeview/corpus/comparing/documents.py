"""Compares two files, or two zones of one, sentence by sentence."""

from collections.abc import Iterator
from typing import NamedTuple

from treeview.corpus.comparing.differences import Agreement, Difference, compare_zones, shared_layers
from treeview.corpus.comparing.pairing import paired_sentences
from treeview.corpus.locating import Locator
from treeview.errors import TreeviewError
from treeview.io import Portable, StoredDocument
from treeview.model import Bundle, Zone, ZoneName
from treeview.parallel import Progress


class Compared(NamedTuple):
    """One pair of zones."""

    sentences: tuple[int, int]  # from 0, in either document
    zones: tuple[ZoneName, ZoneName]
    differences: list[Difference]
    agreement: Agreement


class Skipped(NamedTuple):
    why: str


def compare_documents(
    left: StoredDocument, right: StoredDocument, zones: tuple[ZoneName, ZoneName] | None = None
) -> Iterator[Compared | Skipped | Progress]:
    """Without `zones`, each zone is compared with its namesake, or else with the one in its language."""
    for document in (left, right):
        document.index_all()
    is_compared = False
    for one, two in _sentences(left, right):
        if one is None or two is None:
            document, side, index = (left, "first", one or 0) if two is None else (right, "second", two)
            alone = f"sentence {index + 1} of the {side} has no partner"
            yield from map(Skipped, document[index].error.splitlines() or [alone])
            continue
        bundles = left[one], right[two]
        yield from map(Skipped, dict.fromkeys(line for bundle in bundles for line in bundle.error.splitlines()))
        for own, other in _zones(*bundles, zones):
            agreement, is_compared = Agreement(), True
            yield Compared((one, two), (own.name, other.name), compare_zones(own, other, agreement), agreement)
        if one % 50 == 0:
            yield Progress(one, len(left), "Comparing")
    if not is_compared:
        raise TreeviewError("There is nothing to compare: no sentence has a-trees or t-trees of one text on both sides")


def comparison(left: StoredDocument, right: StoredDocument, zones: str) -> tuple[list[Compared], dict[str, float]]:
    differing, agreement = [], Agreement()
    for found in compare_documents(left, right, zone_pair(zones)):
        if isinstance(found, Compared):
            agreement.add(found.agreement)
            differing += [found] if found.differences else []
    return differing, {score.name: score.share for score in agreement.scores()}


def compare_portables(
    left: Portable, right: Portable | None, zones: tuple[ZoneName, ZoneName] | None
) -> Iterator[Compared | Skipped | Progress]:
    document = left.open()
    return compare_documents(document, right.open() if right else document, zones)


def _sentences(left: StoredDocument, right: StoredDocument) -> Iterator[tuple[int | None, int | None]]:
    if left is right:
        return ((index, index) for index in range(len(left)))
    texts = [[Locator(document).texts(index) for index in range(len(document))] for document in (left, right)]
    # One file may have languages that the other lacks.
    known = [{"".join(text.split()) for own in side for text in own} for side in texts]
    keys = (
        [max(sorted(own), key=lambda text: "".join(text.split()) in other, default="") for own in side]
        for side, other in zip(texts, reversed(known), strict=True)
    )
    return paired_sentences(*keys)


def _zones(left: Bundle, right: Bundle, named: tuple[ZoneName, ZoneName] | None) -> list[tuple[Zone, Zone]]:
    every = [(one, two) for one in left.zones for two in right.zones]
    namesakes = [(one, two) for one, two in every if one == two]
    # A file's name may not tell its language.
    alike = [(one, two) for one, two in every if one.language == two.language or len(every) == 1]
    names = [named] if named else namesakes or alike[:1]
    found = [(left.zones[one], right.zones[two]) for one, two in names if one in left.zones and two in right.zones]
    return [pair for pair in found if shared_layers(*pair)]


def zone_pair(labels: str) -> tuple[ZoneName, ZoneName] | None:
    """From "cs,cs_tst", or from "cs" for the same zone of two files."""
    first, _, second = labels.partition(",")
    return (ZoneName.parse(first), ZoneName.parse(second or first)) if first else None
