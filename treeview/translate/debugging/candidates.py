"""A translated node's candidate lemmas and formemes: their scores, which were cut, and how to insist on one."""

import math
from typing import NamedTuple

from treeview.model import Node, Record

KINDS = {"t_lemma": "translation_model/t_lemma_variants", "formeme": "translation_model/formeme_variants"}
PINNED, NO_WORD = "pinned", "#None"
SCORE = "score_"


class Candidate(NamedTuple):
    value: str
    pos: str
    logprob: float | None  # log2, all models together
    scores: dict[str, float]  # log2, by model
    cut_by: str  # the block that pruned it
    is_chosen: bool


def translated_node(node: Node) -> Node | None:
    """The t-node with candidates that stands for a node of any layer, in either language."""
    words = [node, *node.referrers("alignment")]  # a UD word has its copy in the Prague tree
    deep = [node, *(one for key in ("a/lex.rf", "a/aux.rf") for word in words for one in word.referrers(key))]
    found = deep + [translation for one in deep for translation in reversed(one.referrers("src_tnode.rf"))]
    return next((one for one in found if "t_lemma_origin" in one or any(key in one for key in KINDS.values())), None)


def candidates(node: Node, key: str) -> list[Candidate]:
    """Best first, the pruned ones in their places. `key` is "t_lemma" or "formeme"."""
    listed = []
    for record in node.records(KINDS[key]):
        scores = {name.removeprefix(SCORE): _number(record, name) for name in record if name.startswith(SCORE)}
        value, pos = record.text(key), record.text("pos")
        is_chosen = (
            value == node[key]
            and node[f"{key}_origin"] != "clone"
            and node["mlayer_pos"] in (pos or node["mlayer_pos"], "")
        )
        known = {model: score for model, score in scores.items() if score is not None}
        listed.append(Candidate(value, pos, _number(record, "logprob"), known, record.text("cut_by"), is_chosen))
    return listed


def verdict(node: Node, key: str) -> str:
    """How the value came to be chosen, in plain words."""
    origin, value = node[f"{key}_origin"], f"“{node[key]}”"
    first = next((one.value for one in candidates(node, key) if not one.cut_by), "")
    if origin == "viterbi" and first != node[key]:
        return f"context overturned “{first}” for {value}"
    return {
        "clone": "not chosen yet",
        "rule": f"{value}, by a rule",
        "first": f"{value}, the first choice",
        "viterbi": f"{value}, chosen in context",
        "treelet": f"{value}, by the rule of a treelet pair",
        "back-off": f"{value}, by back-off to this node alone",
        PINNED: f"{value}, pinned by you",
    }.get(origin, value)


def pin(node: Node, key: str, value: str, pos: str = "") -> None:
    """Insist on a lemma or a formeme. No block of transfer changes it afterwards."""
    if value == NO_WORD:
        node.remove()
        return
    node.update({key: value, f"{key}_origin": PINNED} | ({"mlayer_pos": pos} if pos else {}))


def pinned_values(node: Node, key: str) -> dict[str, str]:
    """All that must be set to pin the node's present value. Transfer finds a part of speech that no candidate has."""
    values = {key: node[key], f"{key}_origin": PINNED}
    if key == "t_lemma":
        known = [one.pos for one in candidates(node, key) if one.value == node[key]]
        values["mlayer_pos"] = node["mlayer_pos"] if node["mlayer_pos"] in known else next(iter(known), "")
    return values


def _number(record: Record, field: str) -> float | None:
    try:
        number = float(record.text(field))
    except ValueError:
        return None
    return number if math.isfinite(number) else None
