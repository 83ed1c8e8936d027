"""Where two zones differ, and how far they agree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from treeview.corpus.comparing.pairing import Pairing, pair_zones
from treeview.model import Node, Zone
from treeview.resources import glossary

HEAD, TOKENS, NODE = "#head", "#tokens", "#node"  # kinds of difference; any other kind is an attribute
WORD_KEYS = ("form", "lemma", "upos", "tag", "deprel", "afun", "is_member", "is_parenthesis_root")
T_KEYS = ("t_lemma", "functor", "subfunctor", "formeme", "nodetype", "sentmod", "tfa", "is_member", "is_parenthesis")
COMPARED = {"a": (WORD_KEYS, "feats/"), "t": (T_KEYS, "gram/")}
SCORED: dict[str, dict[str, tuple[str, ...]]] = {
    "a": {"lemmas": ("lemma",), "tags": ("tag", "upos"), "labels": ("deprel", "afun")},
    "t": {"t-lemmas": ("t_lemma",), "functors": ("functor",), "formemes": ("formeme",)},
}
# A treebank has these on every node or on none.
COLUMNS = ("lemma", "upos", "tag", "deprel", "afun", "functor", "formeme", "nodetype", "tfa")
TITLES = {HEAD: "head", TOKENS: "tokens", NODE: "node"}


class Difference(NamedTuple):
    layer: str
    kind: str
    ids: tuple[tuple[str, ...], tuple[str, ...]]  # of the nodes on the left and on the right
    word: str
    values: tuple[str, str]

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

    def count(self, left: Zone, right: Zone, pairing: Pairing) -> None:
        for layer in shared_layers(left, right):
            self._sizes.update({(layer, side): len(zone.trees[layer].nodes) for side, zone in enumerate((left, right))})
            for node in left.trees[layer].nodes:
                if other := pairing.partners.get(node):
                    head = str(_same_head(node, other, pairing))
                    pairs = {"words" if layer == "a" else "t-nodes": ("", ""), f"{layer}-heads": ("True", head)}
                    for name, keys in SCORED[layer].items():
                        pairs[name] = _first(node, keys), _first(other, keys)
                    for name, pair in pairs.items():
                        self._values.setdefault((layer, name), Counter())[pair] += 1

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


def shared_layers(left: Zone, right: Zone) -> list[str]:
    return [layer for layer in COMPARED if layer in left.trees and layer in right.trees]


def compare_zones(left: Zone, right: Zone, agreement: Agreement | None = None) -> list[Difference]:
    """In word order, layer by layer."""
    pairing, found = pair_zones(left, right), list[Difference]()
    if agreement:
        agreement.count(left, right, pairing)
    for own, other in pairing.groups:
        if len(own) == len(other) == 1:
            found += _between(own[0], other[0], pairing)
        else:
            spelled = " ".join(map(name, own)), " ".join(map(name, other))
            found.append(Difference("a", TOKENS, _ids(own, other), spelled[0] or spelled[1], spelled))
    if "t" in shared_layers(left, right):
        for node in left.trees["t"].nodes:
            if node in pairing.partners:
                found += _between(node, pairing.partners[node], pairing)
            else:
                found.append(Difference("t", NODE, _ids([node], []), name(node), (_summary(node), "")))
        extra = (node for node in right.trees["t"].nodes if node not in pairing.partners)
        found += (Difference("t", NODE, _ids([], [node]), name(node), ("", _summary(node))) for node in extra)
    trees = [zone.trees[layer] for zone in (left, right) for layer in shared_layers(left, right)]
    unannotated = {
        (tree.layer, key) for tree in trees for key in COLUMNS if not any(key in node for node in tree.nodes)
    }
    return [one for one in found if (one.layer, one.kind) not in unannotated]


def compared_keys(*nodes: Node) -> list[str]:
    keys, prefix = COMPARED[nodes[0].tree.layer]
    return [*keys, *dict.fromkeys(key for node in nodes for key in node.attributes if key.startswith(prefix))]


def name(node: Node) -> str:
    return "the root" if node.is_root else node["t_lemma"] or node["form"] or node["lemma"]


def _between(one: Node, two: Node, pairing: Pairing) -> Iterator[Difference]:
    layer, ids = one.tree.layer, _ids([one], [two])
    if not _same_head(one, two, pairing):
        yield Difference(layer, HEAD, ids, name(one), (name(one.parent), name(two.parent)))
    for key in compared_keys(one, two):
        if one[key] != two[key] and not (key.startswith("is_") and one.flag(key) == two.flag(key)):
            yield Difference(layer, key, ids, name(one), (one[key], two[key]))


def _same_head(one: Node, two: Node, pairing: Pairing) -> bool:
    """Any word of an unevenly tokenized group stands for that group."""
    across = pairing.stand_ins.get(one.parent)
    return across is not None and pairing.stand_ins.get(across) is pairing.stand_ins.get(two.parent)


def _ids(left: Sequence[Node], right: Sequence[Node]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return tuple(node.id for node in left), tuple(node.id for node in right)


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
