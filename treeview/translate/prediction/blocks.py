"""Attribute prediction as a step of transfer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.errors import TreeviewError
from treeview.model import Node, Zone
from treeview.resources import glossary
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme, parse_formeme
from treeview.translate.prediction.advice import ADVISED, UNDECIDED, percent, walk
from treeview.translate.prediction.attributes import aligned_node, value_of
from treeview.translate.syntax import word

if TYPE_CHECKING:
    from treeview.translate.prediction.chain import Guess

# The others follow from the Czech word, or are tied to the shape of the clause.
FREE = "functor,formeme,gram/number,gram/tense,gram/verbmod,gram/deontmod,gram/degcmp"


@block("transfer.predicted_attributes")
def predicted_attributes(zone: Zone, run: Run, attributes: str = FREE, chance: float = 0.8) -> None:
    """Overrule a functor, formeme or grammateme where the attribute model is this sure of another one.

    What a rule has settled or you have pinned stays, and so does the word class.
    """
    keys = attributes.split(",")
    if unknown := [key for key in keys if key not in ADVISED]:
        raise TreeviewError(f"“{unknown[0]}” is not predicted; choose among {', '.join(ADVISED)}")

    def decide(node: Node, key: str, guess: Guess) -> str:
        best = guess.best
        if key in keys and _may_become(node, key, best) and guess.chances[best] >= chance:
            name, certainty = glossary.attribute(key).phrase, percent(guess.chances[best])
            reason = f"going by {word(links[node])}, the {name} of {word(node)} is {best}, not {node[key]}"
            run.explain(node, f"{reason}, with {certainty} certainty")
            node[key] = best
            if f"{key}_origin" in node:
                node[f"{key}_origin"] = "predicted"
        return value_of(node, key)

    links = {node: other for node in zone.trees["t"].nodes if (other := aligned_node(node))}
    walk(links, run.models, decide)


def _may_become(node: Node, key: str, value: str) -> bool:
    if not node[key] or value in (*UNDECIDED, node[key]) or node[f"{key}_origin"] in ("rule", "pinned"):
        return False
    return key != "formeme" or parse_formeme(value).pos == formeme(node).pos
