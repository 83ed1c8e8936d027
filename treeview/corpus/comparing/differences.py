"""Where two zones differ, and how far they agree."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from treeview.corpus.comparing.pairing import Pairing, Passage, nodes_of, pair_zones, shared_layers
from treeview.model import Node
from treeview.resources import glossary

# Kinds of difference. Any other kind is an attribute.
HEAD, TOKENS, NODE, SENTENCES = STRUCTURE = "#head", "#tokens", "#node", "#sentences"
WORD_KEYS = ("form", "lemma", "upos", "tag", "deprel", "afun", "is_member", "is_parenthesis_root")
T_KEYS = ("t_lemma", "functor", "subfunctor", "formeme", "nodetype", "sentmod", "tfa", "is_member", "is_parenthesis")
COMPARED = {"a": (WORD_KEYS, "feats/"), "t": (T_KEYS, "gram/")}
SCORED: dict[str, dict[str, tuple[str, ...]]] = {
    "a": {"lemmas": ("lemma",), "tags": ("tag", "upos"), "labels": ("deprel", "afun")},
    "t": {"t-lemmas": ("t_lemma",), "functors": ("functor",), "formemes": ("formeme",)},
}
# A treebank has these on every node or on none.
COLUMNS = ("lemma", "upos", "tag", "deprel", "afun", "functor", "formeme", "nodetype", "tfa")
TITLES = {HEAD: "head", TOKENS: "tokens", NODE: "node", SENTENCES: "sentences"}


class Difference(NamedTuple):
    layer: str
    kind: str
    ids: tuple[tuple[str, ...], tuple[str, ...]]  # of the nodes on the left and on the right
    word: str
    values: tuple[str, str]
    sentences: tuple[int, int]  # from 0, in either document

    @property
    def title(self) -> str:
        return TITLES.get(self.kind) or glossary.attribute(self.kind).phrase


class Score(NamedTuple):
    name: str
    agreed: int
    left: int  # how many nodes each side has
    right: int
    kappa: float | None  # Cohen's, over the paired nodes

    @property
    def share(self) -> float:
        """The F-measure, so that a node on one side only counts against it."""
        return 2 * self.agreed / (self.left + self.right)


class Agreement:
    """Counts that add up over sentences."""

    def __init__(self) -> None:
        self._sizes = Counter[tuple[str, int]]()
        self._values: dict[tuple[str, str], Counter[tuple[str, str]]] = {}

    def add(self, other: "Agreement") -> None:
        self._sizes.update(other._sizes)
        for key, pairs in other._values.items():
            self._values.setdefault(key, Counter()).update(pairs)

    def subtract(self, other: "Agreement") -> None:
        self._sizes -= other._sizes
        for key, pairs in other._values.items():
            self._values[key] -= pairs

    def count(self, left: Passage, right: Passage, pairing: Pairing) -> None:
        for layer in shared_layers(left, right):
            self._sizes.update({(layer, side): len(nodes_of(own, layer)) for side, own in enumerate((left, right))})
            paired = [(node, other) for node in nodes_of(left, layer) if (other := pairing.partners.get(node))]
            values = {
                "words" if layer == "a" else "t-nodes": [("", "")] * len(paired),
                f"{layer}-heads": [("True", str(_same_head(one, two, pairing))) for one, two in paired],
            }
            for name, keys in SCORED[layer].items():
                values[name] = [(_first(one, keys), _first(two, keys)) for one, two in paired]
            for name, pairs in values.items():
                self._values.setdefault((layer, name), Counter()).update(pairs)

    def scores(self) -> list[Score]:
        """What only one side annotates is not scored."""
        return [
            Score(
                name,
                sum(count for (one, two), count in pairs.items() if one == two),
                self._sizes[layer, 0],
                self._sizes[layer, 1],
                _kappa(pairs) if name in ("tags", "labels", "functors", "formemes") else None,
            )
            for (layer, name), pairs in self._values.items()
            if pairs and (name not in SCORED[layer] or all(any(side) for side in zip(*pairs, strict=True)))
        ]


def compare_zones(left: Passage, right: Passage, agreement: Agreement | None = None) -> list[Difference]:
    """In word order, layer by layer."""
    pairing, found = pair_zones(left, right), list[Difference]()
    if agreement:
        agreement.count(left, right, pairing)
    layers, first = shared_layers(left, right), (left[0].bundle.index, right[0].bundle.index)

    def add(layer: str, kind: str, own: Sequence[Node], other: Sequence[Node], word: str, *values: str) -> None:
        ids = tuple(node.id for node in own), tuple(node.id for node in other)
        sentences = own[0].bundle.index if own else first[0], other[0].bundle.index if other else first[1]
        found.append(Difference(layer, kind, ids, word, (values[0], values[1]), sentences))

    def add_between(one: Node, two: Node) -> None:
        if not _same_head(one, two, pairing):
            add(one.tree.layer, HEAD, [one], [two], name(one), name(one.parent), name(two.parent))
        for key in compared_keys(one, two) if one.attributes != two.attributes else ():
            if one[key] != two[key] and not (key.startswith("is_") and one.flag(key) == two.flag(key)):
                add(one.tree.layer, key, [one], [two], name(one), one[key], two[key])

    if layers and len(left) + len(right) > 2:
        ends = [node for zone in (*left[:-1], *right[:-1]) for node in zone.trees[layers[0]].nodes[-1:]][:1]
        across = [pairing.stand_ins[node] for node in ends if node in pairing.stand_ins]
        sides = (ends, across) if left[1:] else (across, ends)
        add(layers[0], SENTENCES, *sides, " ".join(map(name, ends)), _boundaries(left), _boundaries(right))
    for own, other in pairing.groups:
        if len(own) == len(other) == 1:
            add_between(own[0], other[0])
        else:
            spelled = " ".join(map(name, own)), " ".join(map(name, other))
            add("a", TOKENS, own, other, spelled[0] or spelled[1], *spelled)
    if "t" in layers:
        for node in nodes_of(left, "t"):
            if node in pairing.partners:
                add_between(node, pairing.partners[node])
            else:
                add("t", NODE, [node], [], name(node), _summary(node), "")
        for node in nodes_of(right, "t"):
            if node not in pairing.partners:
                add("t", NODE, [], [node], name(node), "", _summary(node))
    unannotated = {
        (layer, key)
        for layer in layers
        for nodes in (nodes_of(left, layer), nodes_of(right, layer))
        for key in COLUMNS
        if not any(key in node for node in nodes)
    }
    return [one for one in found if (one.layer, one.kind) not in unannotated]


def compared_keys(*nodes: Node) -> list[str]:
    keys, prefix = COMPARED[nodes[0].tree.layer]
    return [*keys, *dict.fromkeys(key for node in nodes for key in node.attributes if key.startswith(prefix))]


def name(node: Node) -> str:
    return "the root" if node.is_root else node["t_lemma"] or node["form"] or node["lemma"]


def _same_head(one: Node, two: Node, pairing: Pairing) -> bool:
    """Any word of an unevenly tokenized group stands for that group."""
    across = pairing.stand_ins.get(one.parent)
    return across is not None and pairing.stand_ins.get(across) is pairing.stand_ins.get(two.parent)


def _boundaries(passage: Passage) -> str:
    """Each with the words on either side of it."""
    words = [zone["sentence"].split() or ["…"] for zone in passage]
    return ", ".join(f"{before[-1]} | {after[0]}" for before, after in pairwise(words)) or "one sentence"


def _summary(node: Node) -> str:
    return f"{node['functor'] or 'present'} under {name(node.parent)}"


def _first(node: Node, keys: tuple[str, ...]) -> str:
    return " ".join(filter(None, map(node.__getitem__, keys)))


def _kappa(pairs: Counter[tuple[str, str]]) -> float | None:
    left, right, total = Counter[str](), Counter[str](), pairs.total()
    for (one, two), count in pairs.items():
        left[one] += count
        right[two] += count
    chance = sum(count * right[value] for value, count in left.items()) / total**2
    observed = sum(count for (one, two), count in pairs.items() if one == two) / total
    return (observed - chance) / (1 - chance) if chance < 1 else None
