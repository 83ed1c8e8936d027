"""Prepositions and conjunctions of several words, which UD often parses as ordinary phrases."""

from functools import cache

from treeview.model import Node
from treeview.resources import words
from treeview.translate.analysis.afuns import relation
from treeview.translate.block import Run, block
from treeview.translate.morphology.tags import category
from treeview.translate.syntax import word

INTRODUCERS = ("case", "mark")


@block("analysis.multiword_connectives", layer="a")
def multiword_connectives(node: Node, run: Run) -> None:
    """Treat the words of *in front of*, *as soon as* or *v rámci* as one preposition or conjunction."""
    if node["deprel"] == "fixed" and node.parent["deprel"] in INTRODUCERS:
        node["deprel"], node.parent = node.parent["deprel"], node.parent.parent
    elif (node["form"], node["upos"]) == ("ago", "ADV"):
        for measure in [child for child in node.children if relation(child) in ("obl", "nmod")][:1]:
            _introduce(measure, [node], "case")
    for phrase in _phrases().get(_unvocalized(node), ()):
        span = list(node.tree.nodes[node.ord - 1 : node.ord - 1 + len(phrase)])
        if list(map(_unvocalized, span)) == phrase and (complement := _complement(span)):
            kind = "mark" if any(part["deprel"] == "mark" for part in span) else "case"
            _introduce(complement, span, kind)
            run.explain(complement, f"“{' '.join(phrase)}” as a whole introduces {word(complement)}")
            return


@cache
def _phrases() -> dict[str, list[list[str]]]:
    """By first word, the longest first."""
    phrases: dict[str, list[list[str]]] = {}
    for phrase in sorted(words("multiword_connectives"), key=len, reverse=True):
        phrases.setdefault(phrase.partition("_")[0], []).append(phrase.split("_"))
    return phrases


def _unvocalized(node: Node) -> str:
    return node["lemma" if node["tag"][:2] == "RV" else "form"].lower()


def _complement(span: list[Node]) -> Node | None:
    """What the last preposition introduces or, if the phrase ends in a Czech noun, its genitive."""
    last = span[-1]
    found = [part.parent for part in reversed(span) if part["deprel"] in INTRODUCERS]
    found += [child for child in last.children if child["deprel"] == "nmod" and _is_bare_genitive(child)]
    complement = next((node for node in found if last.precedes(node)), None)
    if not complement or any(part["deprel"] == "compound:prt" for part in span):
        return None
    return complement if complement.parent in span or not any(part.dominates(complement) for part in span) else None


def _is_bare_genitive(node: Node) -> bool:
    return category(node["tag"], "case") == "2" and not any(child["deprel"] == "case" for child in node.children)


def _introduce(complement: Node, span: list[Node], kind: str) -> None:
    """The complement takes the place of the words in `span`, and their dependents."""
    if above := [part for part in complement.ancestors() if part in span]:
        phrasal = {"advmod": "advcl" if kind == "mark" else "obl", "amod": "nmod"}
        complement["deprel"] = phrasal.get(above[-1]["deprel"], above[-1]["deprel"])
        complement.parent = above[-1].parent
    for part in span:
        for child in part.children:
            child.parent = complement
        part.parent, part["deprel"] = complement, kind
