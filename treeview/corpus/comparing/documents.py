"""Compares two files, or two zones of one, sentence by sentence."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from treeview.corpus.comparing.differences import Agreement, Difference, compare_zones
from treeview.corpus.comparing.pairing import Passage, paired_sentences, shared_layers
from treeview.corpus.locating import Locator
from treeview.errors import TreeviewError
from treeview.io import Portable, StoredDocument
from treeview.model import Bundle, Document, ZoneName
from treeview.parallel import Progress


class Compared(NamedTuple):
    """One pair of zones, in one sentence or in several that the two sides segment differently."""

    spans: tuple[range, range]  # of sentences, from 0, in either document
    zones: tuple[ZoneName, ZoneName]
    differences: list[Difference]
    agreement: Agreement

    @property
    def sentences(self) -> tuple[int, int]:
        """The first on either side."""
        return self.spans[0].start, self.spans[1].start


class Skipped(NamedTuple):
    why: str


def compare_documents(
    left: StoredDocument, right: StoredDocument, zones: tuple[ZoneName, ZoneName] | None = None
) -> Iterator[Compared | Skipped | Progress]:
    """Without `zones`, each zone is compared with its namesake, or else with the one in its language."""
    for document in (left, right):
        document.index_all()
    is_compared = False
    for ones, twos in _sentences(left, right):
        bundles = [*map(left.__getitem__, ones), *map(right.__getitem__, twos)]
        errors = [line for bundle in bundles for line in bundle.error.splitlines()]
        if not ((ones and twos) or errors):
            errors = [f"sentence {bundles[0].index + 1} of the {'first' if ones else 'second'} has no partner"]
        yield from map(Skipped, dict.fromkeys(errors))
        for names in _zone_names(bundles[0], bundles[len(ones)], zones) if ones and twos else ():
            if pair := passages((left, right), (ones, twos), names):
                agreement, is_compared = Agreement(), True
                yield Compared((ones, twos), names, compare_zones(*pair, agreement), agreement)
        if ones and ones[0] % 50 == 0:
            yield Progress(ones[0], len(left), "Comparing")
    if not is_compared:
        raise TreeviewError("There is nothing to compare: no sentence has a-trees or t-trees of one text on both sides")


def passages(
    documents: Sequence[Document], sentences: tuple[range, range], zones: tuple[ZoneName, ZoneName]
) -> tuple[Passage, Passage] | None:
    """Unless they have no layer in common."""
    left, right = (
        [own for at in places if (own := document[at].zones.get(name))]
        for document, places, name in zip(documents, sentences, zones, strict=True)
    )
    is_whole = (len(left), len(right)) == tuple(map(len, sentences))
    return (left, right) if is_whole and shared_layers(left, right) else None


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


def _sentences(left: StoredDocument, right: StoredDocument) -> Iterator[tuple[range, range]]:
    if left is right:
        return ((range(index, index + 1),) * 2 for index in range(len(left)))
    texts = [[Locator(document).texts(index) for index in range(len(document))] for document in (left, right)]
    # One file may have languages that the other lacks.
    known = [{"".join(text.split()) for own in side for text in own} for side in texts]
    languages = [{name.language for name in document[0].zones} for document in (left, right) if len(document)]
    language = min(set.intersection(*languages), default="") if languages else ""

    def key(document: StoredDocument, index: int, own: list[str], other: set[str]) -> str:
        """A text that the other side has too. Failing that, the texts that are to be joined must share a language."""
        if found := [text for text in sorted(own) if "".join(text.split()) in other]:
            return found[0]
        zones = sorted(document[index].zones.items()) if len(own) > 1 else ()
        return next((zone["sentence"] for name, zone in zones if name.language == language), "") or min(own, default="")

    keys = (
        [key(document, index, own, other) for index, own in enumerate(side)]
        for document, side, other in zip((left, right), texts, reversed(known), strict=True)
    )
    return paired_sentences(*keys)


def _zone_names(
    left: Bundle, right: Bundle, named: tuple[ZoneName, ZoneName] | None
) -> list[tuple[ZoneName, ZoneName]]:
    every = [(one, two) for one in left.zones for two in right.zones]
    namesakes = [(one, two) for one, two in every if one == two]
    # A file's name may not tell its language.
    alike = [(one, two) for one, two in every if one.language == two.language or len(every) == 1]
    return [named] if named else namesakes or alike[:1]


def zone_pair(labels: str) -> tuple[ZoneName, ZoneName] | None:
    """From "cs,cs_tst", or from "cs" for the same zone of two files."""
    first, _, second = labels.partition(",")
    return (ZoneName.parse(first), ZoneName.parse(second or first)) if first else None
