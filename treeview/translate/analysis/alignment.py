"""Blocks that link the words and t-nodes of a translation to those of its source."""

from treeview.model import Node, Tree, Zone, ZoneName
from treeview.translate.analysis.words import forms, sentences
from treeview.translate.block import Run, block
from treeview.translate.syntax import lex


def counterparts(node: Node, language: str = "en") -> list[Node]:
    return [other for other in node.aligned() if other.tree.language == language]


@block("analysis.align_words")
def align_words(zone: Zone, run: Run, source: str) -> None:
    """Link the words that are each other's closest match in meaning."""
    import numpy as np

    from treeview.translate.analysis.word_alignment import word_links

    english, czech = zone.bundle.zones[ZoneName.parse(source)].trees.get("a"), zone.trees.get("a")
    if not (english and czech and english.nodes and czech.nodes) or _is_aligned(czech, english):
        return
    vectors = (
        np.concatenate([run.models.analyser.analyse(forms(part), ()).vectors for part in sentences(tree)])
        for tree in (english, czech)
    )
    for left, right in word_links(*vectors):
        czech.nodes[right].align(english.nodes[left], "int")


@block("analysis.align_t_nodes")
def align_t_nodes(zone: Zone, run: Run, source: str) -> None:
    """Link the t-nodes whose content words are linked."""
    english, czech = zone.bundle.zones[ZoneName.parse(source)].trees.get("t"), zone.trees.get("t")
    if not (english and czech) or _is_aligned(czech, english):
        return
    by_word = {lex(node): node for node in english.nodes}
    links = [(node, by_word[other]) for node in czech.nodes for other in lex(node).aligned() if other in by_word]
    for node, counterpart in links:
        node.align(counterpart, "int")


def _is_aligned(tree: Tree, other: Tree) -> bool:
    return any(counterpart.tree is other for node in tree.nodes for counterpart in node.aligned())
