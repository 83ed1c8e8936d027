"""A node's candidate lemmas and formemes, kept as attributes so that the window can show them."""

from collections.abc import Callable, Iterable, Mapping
from math import log2
from typing import NamedTuple, TypeAlias

from treeview.model import Node, Record
from treeview.translate.block import Run
from treeview.translate.transfer.questions import Choice, lemma_answer

Chances: TypeAlias = dict[str, float]
LISTED = 10  # candidates of each kind for a node
LEAST_CHANCE = 0.001


class Kind(NamedTuple):
    """Lemmas or formemes."""

    attribute: str

    @property
    def key(self) -> str:
        return f"translation_model/{self.attribute}_variants"

    @property
    def origin(self) -> str:
        return f"{self.attribute}_origin"

    def is_open(self, node: Node) -> bool:
        """Whether no rule, treelet or user has decided."""
        return node[self.origin] not in ("rule", "treelet", "pinned")

    def live(self, node: Node) -> list[Record]:
        """The candidates that no block has cut, best first."""
        return [candidate for candidate in node.records(self.key) if "cut_by" not in candidate]

    def answer(self, candidate: Record) -> str:
        value = candidate.text(self.attribute)
        return lemma_answer(value, candidate.text("pos")) if self is LEMMAS else value

    def propose(self, node: Node, models: Mapping[str, tuple[float, Chances]]) -> None:
        """Interpolate the models, each by its weight. A model's name may go on, after a space, to say how it knows."""
        models = {name: (weight, found) for name, (weight, found) in models.items() if weight > 0}
        chances = mixed(models.values())
        candidates: list[Record] = []
        for answer in best_first(chances)[:LISTED]:
            if candidates and chances[answer] < LEAST_CHANCE:
                break
            own = {name: (weight, found[answer]) for name, (weight, found) in models.items() if found.get(answer)}
            fields = {"t_lemma": answer[:-2], "pos": answer[-1]} if self is LEMMAS else {"formeme": answer}
            fields |= {"logprob": bits(chances[answer]), "origin": max(own, key=lambda n: own[n][0] * own[n][1])}
            fields |= {f"score_{name.partition(' ')[0]}": bits(chance) for name, (_, chance) in own.items()}
            candidates.append(Record(fields))
        node[self.key] = tuple(candidates)

    def cut(self, node: Node, run: Run, unfit: Callable[[Record], bool], reason: str = "") -> None:
        """Rule out some candidates, unless none would remain."""
        live = self.live(node)
        doomed = [candidate for candidate in live if unfit(candidate)]
        if 0 < len(doomed) < len(live):
            gone, mark = set(map(id, doomed)), {"cut_by": run.step.author}
            node[self.key] = tuple(Record({**c, **mark}) if id(c) in gone else c for c in node.records(self.key))
            if reason:
                run.explain(node, f"{reason}: not {', '.join(candidate.text(self.attribute) for candidate in doomed)}")


LEMMAS, FORMEMES = Kind("t_lemma"), Kind("formeme")


def source(node: Node) -> Node:
    """The English node that this one translates. A node that transfer added stands for itself."""
    return node.link("src_tnode.rf") or node


def chosen(node: Node) -> Choice:
    return Choice(node["t_lemma"], node["mlayer_pos"], node["formeme"])


def fix_lemma(node: Node, lemma: str, pos: str) -> None:
    if node["t_lemma_origin"] != "pinned":
        node.update({"t_lemma": lemma, "mlayer_pos": pos, "t_lemma_origin": "rule"})


def fix_formeme(node: Node, value: str) -> None:
    if node["formeme_origin"] != "pinned":
        node.update({"formeme": value, "formeme_origin": "rule"})


def logprob(candidate: Record) -> float:
    return float(candidate.text("logprob") or 0)


def bits(chance: float) -> str:
    return f"{log2(chance):.2f}"


def best_first(chances: Chances) -> list[str]:
    return sorted(chances, key=chances.__getitem__, reverse=True)


def normalized(counts: Chances) -> Chances:
    total = sum(counts.values())
    return {answer: count / total for answer, count in counts.items()}


def mixed(models: Iterable[tuple[float, Chances]]) -> Chances:
    """Linear interpolation among the models that have any answer."""
    sums: Chances = {}
    for weight, chances in models:
        for answer, chance in chances.items():
            sums[answer] = sums.get(answer, 0) + weight * chance
    return normalized({answer: chance for answer, chance in sums.items() if chance > 0})
