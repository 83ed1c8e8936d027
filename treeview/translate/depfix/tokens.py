"""Fixes of tokens and links, which need no tree."""

import re
from collections.abc import Callable, Iterator

from treeview.model import Node, Tree, Zone, ZoneName
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.depfix.confidence import UNFITTED
from treeview.translate.depfix.edits import close_up, delete, recase, spell
from treeview.translate.depfix.firing import fix
from treeview.translate.depfix.guards import counterpart, is_noun, lower, of, translation
from treeview.translate.depfix.inflection import inflected, support
from treeview.translate.syntax import folded, word

MOST_JOINED = 7  # tokens
ORDINAL = re.compile(r"(\d+)(st|nd|rd|th)")
ZERO_WIDTH = "\u200b"
LIKENESSES: tuple[Callable[[str, str], bool], ...] = (
    lambda one, other: one == other,
    lambda one, other: min(len(one), len(other)) >= 3 and (one in other or other in one),
    lambda one, other: len(one) >= 4 and one[:4] == other[:4],
)


def source_tree(zone: Zone, source: str) -> Tree:
    return zone.bundle.zones[ZoneName.parse(source)].trees["a"]


@block("depfix.invisible_spaces")
def invisible_spaces(zone: Zone, run: Run, source: str) -> None:
    """Remove the zero-width spaces that some systems put before words, and that hide a word from any search."""
    if ZERO_WIDTH in source_tree(zone, source).text():
        return
    for node in zone.trees["a"].nodes:
        if ZERO_WIDTH in node["form"]:
            seen = node["form"].replace(ZERO_WIDTH, "")
            edits = [spell(node, seen), recase(node, seen)] if seen else [delete(node)]
            fix(node, run, "the source has no zero-width space", edits, confidence=UNFITTED)


@block("depfix.tokenization")
def tokenization(zone: Zone, run: Run, source: str) -> None:
    """Join what the source writes as one word: *Alliot - Marie* → *Alliot-Marie*, and write *1st* as *1.*"""
    written = source_tree(zone, source).text()
    whole = {folded(chunk) for chunk in re.findall(r"\w+(?:[-/:.&'’@]+\w+)*", written)}
    for node in zone.trees["a"].nodes:
        if not node.exists:
            continue
        if (ordinal := ORDINAL.fullmatch(node["form"])) and not (node.next and node.next["form"] == "."):
            reason = "Czech writes an ordinal number with a full stop"
            fix(node, run, reason, [spell(node, f"{ordinal[1]}.")], confidence=UNFITTED)
        elif parts := _longest_word(node, whole) or _hyphenated(node):
            spaced = [part for part in parts[:-1] if not part.flag("no_space_after")]
            joined = "".join(part["form"] for part in parts)
            cues = {"same letters": folded(joined) in whole, "no mark": joined.isalnum()}
            if spaced:
                fix(node, run, "the source writes this as one word", list(map(close_up, spaced)), cues=cues)


@block("depfix.missing_links")
def missing_links(zone: Zone, run: Run, source: str) -> None:
    """Align words that were left unaligned and are spelt alike: *Obamovy* and *Obama*."""

    def spellings(nodes: Iterator[Node]) -> dict[Node, set[str]]:
        found = {node: {folded(node["form"]), folded(node["lemma"])} for node in nodes if node["form"].isalnum()}
        return {
            node: texts
            for node, texts in found.items()
            if min(map(len, texts)) > 1 and not texts & words("never_linked")
        }

    tree = zone.trees["a"]
    czech = spellings(node for node in tree.nodes if not counterpart(node))
    english = spellings(node for node in source_tree(zone, source).nodes if not translation(node, tree.root))
    for is_like in LIKENESSES:
        for node, texts in list(czech.items()):
            alike = (other for other in english if any(is_like(a, b) for a in texts for b in english[other]))
            if other := next(alike, None):
                node.align(other, "int")
                run.explain(node, f"{word(node)} is spelt like the English {word(other)}")
                del czech[node], english[other]


@block("depfix.noun_number", layer="a")
def noun_number(node: Node, run: Run) -> None:
    """Read a noun as plural if the English one is and its form can be: *ženy* for *women*. Only the tag changes."""
    english = counterpart(node)
    if not (is_noun(node) and of(node, "number") == "S" and english and english["tag"] == "NNS"):
        return
    if support(node, number="S") > 0.9:  # *zboží*, *nádobí*
        return
    cases = sorted("1234567", key=lambda case: (-support(node, number="P", case=case), case != of(node, "case")))
    for found in filter(None, (inflected(node, run, number="P", case=case) for case in cases)):
        if found.form.lower() == lower(node):
            node["tag"] = found.tag
            run.explain(node, f"{word(node)} is plural, like the English {word(english)}")
            return


def _longest_word(start: Node, whole: set[str]) -> list[Node]:
    if not start["form"].isalnum():
        return []
    following = start.tree.nodes[start.ord - 1 : start.ord - 1 + MOST_JOINED]
    text, found = folded(start["form"]), []
    if not any(len(chunk) > len(text) and chunk.startswith(text) for chunk in whole):
        return []
    for count, node in enumerate(following[1:], 2):
        text += folded(node["form"])
        if text in whole:
            found = list(following[:count])
    # *Diplom a* is not *diploma*, and Czech has a space in *300 m*.
    is_plain = all(part["form"].isalnum() for part in found)
    return [] if is_plain and not all(part["form"][0].isupper() for part in found) else found


def _hyphenated(start: Node) -> list[Node]:
    """Two names with a hyphen, the second of which may have taken an ending: *Alliot - Marieová*."""
    parts = list(start.tree.nodes[start.ord - 1 : start.ord + 2])
    if len(parts) < 3 or parts[1]["form"] != "-" or not (english := counterpart(start)):
        return []
    hyphen = english.next if english.flag("no_space_after") else None
    if not (hyphen and hyphen["form"] == "-" and hyphen.flag("no_space_after") and hyphen.next):
        return []
    pairs = (start, english), (parts[2], hyphen.next)
    return parts if all(folded(one["form"])[:3] == folded(other["form"])[:3] for one, other in pairs) else []
