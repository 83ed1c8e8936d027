"""Where a sentence is split: a cut in the words of each zone, which all its other nodes follow."""

from collections.abc import Mapping
from typing import TypeAlias

from treeview.corpus.editing.references import copies
from treeview.corpus.editing.refusal import EditError
from treeview.corpus.editing.text import starts, token_of, tokens
from treeview.model import Bundle, Node, Tree, Zone, ZoneName

Cuts: TypeAlias = Mapping[ZoneName, int]  # how many of each zone's tokens stay in the first sentence
_ANCHORS = ("a/lex.rf", "a.rf", "after.rf", "a/aux.rf")
_SENTENCE_ENDS = (".", "!", "?", ";", ":", "…")


def cut_zones(bundle: Bundle) -> list[Zone]:
    """Those that need a cut. The Prague trees derived from a UD tree follow its words."""
    return [zone for name, zone in bundle.zones.items() if name == name.origin or name.origin not in bundle.zones]


def spine(zone: Zone) -> Tree | None:
    """The tree whose nodes are the zone's words."""
    trees = [zone.trees[layer] for layer in ("a", "t", "p") if layer in zone.trees]
    return next((tree for tree in trees if tree.nodes), None)


def forms(zone: Zone) -> list[str]:
    """What a cut counts: tokens or, in a zone without trees, the pieces of its text between spaces."""
    tree = spine(zone)
    if tree is None:
        return zone["sentence"].split()
    return [token.form or token.words[0]["t_lemma"] or token.words[0]["word"] for token in tokens(tree)]


def suggest_cuts(word: Node) -> dict[ZoneName, int]:
    """Cut before a word, and in the other zones where the fewest alignment links would be parted."""
    tree = word.tree
    if tree.zone not in cut_zones(word.bundle) or tree is not spine(tree.zone):
        word = next(iter(copies(word) or word.links("a/lex.rf")), word)
        word = next((one for one in (word, *copies(word)) if one.tree.zone in cut_zones(word.bundle)), word)
        tree = word.tree
    cut = [token.words for token in tokens(tree)].index(token_of(word)) if not word.is_root else 0
    if tree is not spine(tree.zone) or not cut:
        raise EditError("Select the word with which the second sentence starts.")
    later = {node: node.ord >= token_of(word)[0].ord for node in tree.nodes}
    share = cut / len(forms(tree.zone))
    return {zone.name: cut if zone is tree.zone else _best_cut(zone, later, share) for zone in cut_zones(word.bundle)}


def later_nodes(bundle: Bundle, cuts: Cuts) -> set[Node]:
    """The nodes that go to the second sentence."""
    later: dict[Node, bool] = {}
    for zone in cut_zones(bundle):
        if tree := spine(zone):
            later |= {word: at >= cuts[zone.name] for at, token in enumerate(tokens(tree)) for word in token.words}
    for tree in sorted(bundle.trees(), key=lambda tree: tree.layer != "a"):
        for node in tree.nodes:
            anchors = [one for key in _ANCHORS for one in node.links(key)] + node.referrers("p_terminal.rf")
            if node not in later and (known := [one for one in anchors + copies(node) if one in later or one.is_root]):
                later[node] = later.get(known[0], False)
        for node in tree.nodes:  # a phrase goes with its first word, a generated node with its parent
            relatives = [*(node.subtree() if tree.layer != "t" else ()), *node.ancestors(), *node.subtree()]
            later.setdefault(node, next((later[one] for one in relatives if one in later), False))
    return {node for node, is_later in later.items() if is_later}


def split_text(zone: Zone, cuts: Cuts, later: set[Node]) -> tuple[str, str]:
    tree, text = spine(zone), zone["sentence"]
    staying = sum(token.words[0] not in later for token in tokens(tree)) if tree else cuts.get(zone.name, len(text))
    if tree and tree.layer == "t":  # t-lemmas are not in the text: go by proportion
        words = text.split()
        offset = starts(text, words)[round(len(words) * staying / len(tree.nodes))]
    else:
        offset = starts(text, forms(zone))[min(staying, len(forms(zone)))]
    return text[:offset].rstrip(), text[offset:]


def _best_cut(zone: Zone, later: dict[Node, bool], share: float) -> int:
    tree, own = spine(zone), forms(zone)
    sides = [_aligned_sides(token.words, later) for token in tokens(tree)] if tree else []

    def cost(cut: int) -> tuple[float, float]:
        parted = sum(is_later != (at >= cut) for at, found in enumerate(sides) for is_later in found)
        return parted - 1.5 * own[cut - 1].endswith(_SENTENCE_ENDS), abs(cut / len(own) - share)

    return min(range(1, len(own)), key=cost, default=len(own))


def _aligned_sides(words: tuple[Node, ...], later: dict[Node, bool]) -> list[bool]:
    counterparts = {far for word in words for near in (word, *copies(word)) for far in near.aligned()}
    return [later[one] for far in counterparts for one in (far, *copies(far)) if one in later]
