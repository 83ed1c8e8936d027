"""Blocks that link the words and t-nodes of a translation to those of its source, or of another translation."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from treeview.model import Node, Tree, Zone, ZoneName
from treeview.translate.analysis.words import forms, sentences
from treeview.translate.block import Run, block
from treeview.translate.models import Models
from treeview.translate.syntax import lex

if TYPE_CHECKING:
    from treeview.translate.analysis.codec import Array

INTERSECTION, GROWN, MONOLINGUAL = "int", "gdfa", "monolingual"  # Treex's names for the types of link
MAX_WORDS = 500  # longer sentences are aligned in parts, since the cost is quadratic


def counterparts(node: Node, language: str = "en", grown: bool = False) -> list[Node]:
    """The aligned nodes. Grown links, which may give a node several, count only if asked for."""
    others = [other for other in node.aligned() if other.tree.language == language]
    return others if grown else [other for other in others if link_type(node, other) != GROWN]


def link_type(node: Node, other: Node) -> str:
    """Whichever side stores the link."""
    for one, two in ((node, other), (other, node)):
        for link in one.records("alignment"):
            if link.get("counterpart.rf") == two.id:
                return link.text("type")
    return ""


@block("analysis.align_words")
def align_words(zone: Zone, run: Run, source: str) -> None:
    """Link the words that translate each other, judging by meaning, spelling, a lexicon and the neighbours."""
    if trees := _unaligned(zone, source, "a"):
        for other, node, kind in word_links(*trees, run.models):
            node.align(other, kind)


@block("analysis.align_t_nodes")
def align_t_nodes(zone: Zone, run: Run, source: str) -> None:
    """Link the t-nodes whose content words are linked, and a dropped subject to the subject of its verb's partner."""
    if not (trees := _unaligned(zone, source, "t")):
        return
    theirs, own = trees
    by_word = {lex(node): node for node in theirs.nodes}
    for node in own.nodes:
        for other in lex(node).aligned():
            if other in by_word:
                node.align(by_word[other], link_type(lex(node), other))
    for node in own.nodes:
        if node.flag("is_generated") and node["t_lemma"] == "#PersPron":
            heads = (head for head in node.parent.aligned() if head.tree is theirs)
            subjects = (child for head in heads for child in head.children if child["t_lemma"] == "#PersPron")
            free = (child for child in subjects if all(other.tree is not own for other in child.aligned()))
            if other_subject := next((child for child in free if child["formeme"] in ("n:subj", "drop")), None):
                node.align(other_subject, "rule-based")


def word_links(source: Tree, target: Tree, models: Models) -> Iterator[tuple[Node, Node, str]]:
    """Between English and Czech, or between two versions in one language."""
    from treeview.translate.analysis.version_alignment import version_links
    from treeview.translate.analysis.word_alignment import Aligner

    if source.language != target.language and source.language != "en":
        yield from ((right, left, kind) for left, right, kind in word_links(target, source, models))
        return
    for left, right, similarity in _parts(source, target, models):
        if source.language == target.language:
            lemmas = [node["lemma"] or node["form"] for node in left], [node["lemma"] or node["form"] for node in right]
            pairs = version_links((forms(left), forms(right)), lemmas, similarity)
            yield from ((left[i], right[j], MONOLINGUAL) for i, j in pairs)
        else:
            links = models.load(Aligner, "aligner").links(forms(left), forms(right), similarity)
            yield from ((left[i], right[j], GROWN if is_grown else INTERSECTION) for i, j, is_grown in links)


def _parts(source: Tree, target: Tree, models: Models) -> Iterator[tuple[Sequence[Node], Sequence[Node], "Array"]]:
    import numpy as np

    vectors = [
        np.concatenate([models.analyser.analyse(forms(part), ()).vectors for part in sentences(tree)])
        for tree in (source, target)
    ]
    count = max(map(len, vectors)) // MAX_WORDS + 1
    for part in range(count):
        left, right = (slice(part * len(side) // count, (part + 1) * len(side) // count) for side in vectors)
        if source.nodes[left] and target.nodes[right]:
            yield source.nodes[left], target.nodes[right], vectors[0][left] @ vectors[1][right].T


def _unaligned(zone: Zone, source: str, layer: str) -> tuple[Tree, Tree] | None:
    """The source's tree and the zone's, if both have nodes and no link joins them yet."""
    theirs, own = zone.bundle.zones[ZoneName.parse(source)].trees.get(layer), zone.trees.get(layer)
    if not (theirs and own and theirs.nodes and own.nodes):
        return None
    return None if any(other.tree is theirs for node in own.nodes for other in node.aligned()) else (theirs, own)
