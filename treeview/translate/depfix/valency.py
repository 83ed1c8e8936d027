"""Gives the argument of a verb or a noun the case and the preposition that it has in parallel text."""

import math

from treeview.model import Node, Record
from treeview.resources import words
from treeview.translate.analysis.alignment import counterparts
from treeview.translate.block import Run, block
from treeview.translate.depfix.confidence import UNFITTED, doubt, log_odds
from treeview.translate.depfix.edits import add_before, recase, spell
from treeview.translate.depfix.firing import added_word, fix
from treeview.translate.depfix.guards import (
    counterpart,
    is_counted,
    is_name,
    is_noun,
    is_opening,
    is_time_word,
    is_verb,
    lower,
    named,
    of,
    preposition,
)
from treeview.translate.depfix.inflection import changes, inflected, reinflect, support
from treeview.translate.formeme import Formeme, formeme, parse_formeme
from treeview.translate.morphology.derivation import aspect_partner
from treeview.translate.morphology.tags import retag
from treeview.translate.syntax import aux, effective_parent, lex, word

THRESHOLD = 0.6
CONDITIONINGS = ("by the governor", "by the governor and the noun")
SHOWN = 3


def is_argument(node: Node) -> bool:
    head = lex(effective_parent(node))
    return is_noun(lex(node)) and bool(formeme(node).case) and formeme(node).pos == "n" and of(head, "pos") in "NV"


def contexts(node: Node, english: Node, lemma: str = "") -> tuple[str, str]:
    """The governor's lemma and part of speech with the English formeme; and that with the argument's lemma too."""
    head = effective_parent(node)
    pos = "passive" if head.flag("is_passive") else formeme(head).pos
    context = f"{lemma or head['t_lemma']} {pos} {english['formeme']}"
    return context, f"{context} {node['t_lemma']}"


@block("depfix.valency", layer="t")
def valency(node: Node, run: Run) -> None:
    """Use the case or preposition that the governor usually takes: *utrácí školy* → *utrácí za školy*."""
    from treeview.translate.depfix.valency_model import ValencyModel

    english = counterpart(node)
    if (
        not (english and is_argument(node))
        or is_counted(lex(node))
        or node.flag("is_member")
        or is_time_word(lex(english))
    ):
        return
    if any(c["t_lemma"].lower() in words("english_quantifiers") or lex(c)["tag"] == "CD" for c in english.children):
        return
    model, current = run.models.load(ValencyModel, "valency"), node["formeme"]
    head, pooled = effective_parent(node), [contexts(node, english)]
    if is_verb(lex(head)) and (partner := aspect_partner(run.models.generator, head["t_lemma"])):
        pooled.append(contexts(node, english, partner))  # *utratit* and *utrácet* govern alike
    found = [model.scores(*same_kind) for same_kind in zip(*pooled, strict=True)]
    node["valency"] = tuple(
        Record({"model": name, "formeme": option, "probability": f"{scores.get(option, 1 / (total + 2)):.2f}"})
        for name, (scores, total) in zip(CONDITIONINGS, found, strict=True)
        if total
        for option in dict.fromkeys([*sorted(scores, key=lambda option: -scores[option])[:SHOWN], current])
    )
    # The narrower context decides wherever it is sure.
    for by_noun, (scores, total) in reversed(list(enumerate(found))):
        best = max(scores, key=lambda option: scores[option], default="")
        if best and scores[best] > THRESHOLD:
            own = scores.get(current, 1 / (total + 2))
            reason = (
                f"in parallel text, {word(head)} takes {formeme_in_words(best)} "
                f"with probability {scores[best]:.2f}, above the threshold of {THRESHOLD}; "
                f"{formeme_in_words(current)} has {own:.2f}"
            )
            cues = {"usual": log_odds(scores[best]) * 2, "current": log_odds(own) * 2, "seen": math.log(total) / 3}
            cues["by the noun"] = by_noun
            cues["same edge in English"] = counterpart(head) is effective_parent(english)
            if best != current and _adopt(node, parse_formeme(best), run, reason, cues):
                node["formeme"] = best
            return


def _adopt(node: Node, wanted: Formeme, run: Run, reason: str, cues: dict[str, float]) -> bool:
    noun, head, own = lex(node), lex(effective_parent(node)), formeme(node).function_words
    if wanted.function_words == own:
        if (
            is_name(noun)
            or is_name(head)
            or not reinflect(noun, run, reason, head, cues, case=wanted.case, number="SP")
        ):
            return False
        if (governing := preposition(noun)) and of(governing, "pos") == "R":
            governing["tag"] = retag(governing["tag"], case=wanted.case)
        elif is_verb(head) and not governing:
            noun["afun"] = "Sb" if wanted.case == "1" else "Obj" if noun["afun"] == "Sb" else noun["afun"]
        return True
    # Removing a preposition was nearly always wrong.
    found = inflected(noun, run, case=wanted.case)
    if len(wanted.function_words) != 1 or len(own) > 1 or found is None:
        return False
    [new], governing, opening = wanted.function_words, preposition(noun), _opening(noun)
    if governing and {new, *own} <= words("prepositions_of_place") and not cues["by the noun"]:
        return False  # it is the noun that chooses between *v lese* and *na zahradě*
    if governing:
        edits = [spell(governing, new)]
    elif own or "R" in (of(opening, "pos"), of(opening.previous or opening, "pos")) or not opening["form"].isalpha():
        return False
    elif is_opening(opening):
        edits = [
            add_before(new.capitalize(), opening),
            *([] if is_name(opening) else [recase(opening, lower(opening))]),
        ]
    else:
        edits = [add_before(new, opening)]
    kind = "exchanging" if governing else "adding"
    cues = {f"{kind}, {name}": value for name, value in cues.items()} | {
        kind: 1,
        f"{kind}, under a verb": is_verb(head),
    }
    cues |= {f"{kind}, noun doubted": log_odds(doubt(noun)), f"{kind}, case meant": support(noun, case=wanted.case)}
    change = f"{formeme_in_words(node['formeme'])} → {new} + {named('case', wanted.case)}"
    respelt = [spell(noun, found.form)] if changes(noun["tag"], found.tag) else []
    confidence = UNFITTED if not governing and _lost_its_preposition(node) else None
    firing = fix(noun, run, reason, edits + respelt, head, cues, change, confidence)
    if firing is None:
        return False
    noun["tag"], tag = found.tag, f"RR--{wanted.case}----------"
    if not governing:
        noun.parent = governing = added_word(firing, noun.parent, afun="AuxP")
        node["a/aux.rf"] = tuple(other.id for other in (governing, *aux(node)))
    governing.update({"lemma": new, "tag": tag})
    return True


def _opening(noun: Node) -> Node:
    """The word before which a preposition goes: *i v únoru*, not *v i únoru*."""
    return next(part for part in noun.subtree() if part is noun or part["afun"] not in ("AuxZ", "AuxY"))


def _lost_its_preposition(node: Node) -> bool:
    """The bare accusative of an active verb, where the English verb has the same noun with a preposition."""
    english, head = counterpart(node), effective_parent(node)
    if not english or node["formeme"] != "n:4" or not is_verb(lex(head)) or is_name(lex(node)):
        return False
    is_governed = "_".join(formeme(english).function_words) in words("english_governed_prepositions")
    has_object = any(child["formeme"].startswith("n:obj") for child in english.parent.children)
    return is_governed and not has_object and english.parent in counterparts(head, grown=True)


def formeme_in_words(text: str) -> str:
    """A formeme in plain words: "za + accusative"."""
    parts = parse_formeme(text)
    return " + ".join(filter(None, (" ".join(parts.function_words), named("case", parts.case))))
