"""Blocks that fit the grammatemes to the Czech words. Most carry over as they are."""

import re

from treeview.model import Node, Zone
from treeview.resources import words
from treeview.resources.glossary import meaning
from treeview.translate.analysis.grammatemes import set_grammatemes
from treeview.translate.block import Run, block
from treeview.translate.formeme import clause_head, formeme
from treeview.translate.syntax import aux, effective_parent, first, lex, word
from treeview.translate.transfer import questions
from treeview.translate.transfer.candidates import LEMMAS, best_first, chosen, normalized, source
from treeview.translate.transfer.questions import LEXICAL_GRAMMATEMES, VERB_FORM, Source, lexeme

SEMPOS = {"N": "n.denot", "A": "adj.denot", "V": "v", "D": "adv.denot.grad.neg"}
VERBAL = (*VERB_FORM, "aspect", "dispmod", "resultative", "iterativeness")
VOICES = ("act", "pas", "deagent")


@block("transfer.aspect", layer="t")
def aspect(node: Node, run: Run) -> None:
    """Take the aspect from the Czech verb: *udělat* is perfective. A verb of both aspects counts as imperfective."""
    if node["mlayer_pos"] == "V":
        set_grammatemes(node, aspect=run.models.generator.aspect(node["t_lemma"]))
        run.explain(node, f"{word(node)} is {'perfective' if node['gram/aspect'] == 'cpl' else 'imperfective'}")


@block("transfer.grammatemes", layer="t")
def grammatemes(node: Node, run: Run) -> None:
    """Follow the Czech word where it differs: *money* → plural *peníze*, *egg production* → *výroba vajec*."""
    pos, before = node["mlayer_pos"], dict(node.attributes)
    if pos in SEMPOS and node["gram/sempos"].partition(".")[0] != SEMPOS[pos].partition(".")[0]:
        set_grammatemes(node, sempos=SEMPOS[pos], **dict.fromkeys(VERBAL * (pos != "V"), ""))
        node["is_passive"] = ""
    for grammateme, parts_of_speech in LEXICAL_GRAMMATEMES.items():
        if pos in parts_of_speech and (value := _lexical_value(grammateme, node, run)):
            node[f"gram/{grammateme}"] = value
    if pos in "AD" and _is_opposite(node, run):
        set_grammatemes(node, negation="neg1")
    is_you = node["t_lemma"] == "#PersPron" and node["gram/person"] == "2" and node["gram/number"] != "sg"
    if is_you or (pos == "N" and run.models.generator.is_plural_only(node["t_lemma"])):
        set_grammatemes(node, number="pl")
    if changed := [key for key, value in node.attributes.items() if key != "gram/sempos" and before.get(key) != value]:
        run.explain(node, f"{word(node)} is {', '.join(meaning(key, node[key]) for key in changed)} here")
    set_grammatemes(node, definiteness="")


@block("transfer.modality", layer="t")
def modality(node: Node, run: Run) -> None:
    """*May* and *be able to* are both *moci*, and *must not* is *nesmět*."""
    if _is_forbidden(node):
        set_grammatemes(node, deontmod="perm")
        run.explain(node, "“must not” forbids, as “nesmět” does")
    elif node["gram/deontmod"] in ("perm", "fac"):
        set_grammatemes(node, deontmod="poss")
        run.explain(node, "Czech has “moci” for what may be and for what can be")


@block("transfer.reported_tense", layer="t")
def reported_tense(node: Node, run: Run) -> None:
    """Czech reports speech in its original tense: *he said she would come* → *řekl, že přijde*."""
    english = source(node)
    reporter = effective_parent(english)
    if formeme(node).function_words[-1:] != ("že",) or reporter["gram/tense"] != "ant":
        return
    if first(aux(english), "lemma", "would"):
        set_grammatemes(node, tense="post", verbmod="ind")
        run.explain(node, "the speaker said “will”")
    elif (
        lex(english)["tag"] == "VBD" and node["gram/aspect"] == "proc" and lexeme(reporter) in words("reporting_verbs")
    ):
        set_grammatemes(node, tense="sim")
        run.explain(node, "the speaker used the present")


@block("transfer.verb_forms")
def verb_forms(zone: Zone, run: Run, chance: float = 0.5) -> None:
    """Overrule the tense, mood or voice where a classifier is this sure: *was born* → active *narodil se*."""
    verbs = [node for node in zone.trees["t"].nodes if formeme(node).pos == formeme(source(node)).pos == "v"]
    verbs = [node for node in verbs if source(node) is not node and not _is_restructured(node)]
    if not verbs:
        return
    english = Source(source(verbs[0]).tree.zone, run.models)
    asked = [english.verb_question(source(node), chosen(node)) for node in verbs]
    for node, chances in zip(verbs, run.models.transfer.verb_forms.answer(asked), strict=True):
        best = max(chances, key=chances.__getitem__, default="")
        if not best or chances[best] < chance or best == questions.verb_form(node):
            continue
        form = dict(zip(VERB_FORM, best.replace("res1", "pas").split(), strict=True))
        loses_modal = form["deontmod"] == "decl" and node["gram/deontmod"] != "decl"
        is_transitive = "_se" not in node["t_lemma"] and run.models.generator.has_passive(node["t_lemma"])
        swaps_roles = node.flag("is_passive") and form["diathesis"] == "act" and is_transitive
        if (
            form["diathesis"] in VOICES
            and not loses_modal
            and not swaps_roles
            and formeme(node).is_finite == (form["verbmod"] != "nil")
        ):
            changed = [meaning(f"gram/{key}", value) for key, value in form.items() if node[f"gram/{key}"] != value]
            set_grammatemes(node, **form)
            node["is_passive"] = "1" * (form["diathesis"] == "pas")
            run.explain(
                node, f"{word(node)} is {', '.join(changed) or 'unchanged'}, with {chances[best]:.0%} certainty"
            )


@block("transfer.negation", layer="t")
def negation(node: Node, run: Run) -> None:
    """Negate the verb after a negative word, and for *until* and *unless*: *never came* → *nikdy nepřišel*."""
    verb = clause_head(node)
    if {"until", "till", "unless"} & {*formeme(source(node)).function_words} and formeme(node).is_finite:
        if formeme(node).function_words[-1:] not in (("až",), ("než",)):
            set_grammatemes(node, negation="neg0" if source(node)["gram/negation"] == "neg1" else "neg1")
            run.explain(node, f"Czech says “{formeme(source(node)).function_words[-1]}” with a negated verb")
    elif node["t_lemma"] in words("czech_negatives") and formeme(verb).is_finite and not node.flag("is_parenthesis"):
        path = (up for up in (node, *node.ancestors()) if verb.dominates(up))
        if not any(up["gram/negation"] == "neg1" or "bez" in formeme(up).function_words for up in path):
            set_grammatemes(verb, negation="neg1")
            run.explain(verb, f"{word(node)} is negative, so {word(verb)} is too")


@block("transfer.final_marks", layer="t")
def final_marks(node: Node, run: Run) -> None:
    """Keep the mark that the English mood does not tell: the one of *Open the door!*, or the dot of a final *U.S.*"""
    if not node.parent.is_root:
        return
    top, last = lex(source(node)), node.subtree()[-1]
    marks = (mark for mark in top.root.children if mark["afun"] == "AuxK" and top.precedes(mark))
    if node["sentmod"] == "imper" and "!" in next(marks, top)["form"]:
        node["sentmod"] = "excl"
        run.explain(node, "the English order ends with “!”")
    elif not node["sentmod"] and top.tree.nodes[-1]["form"].endswith(".") and not last["t_lemma"].endswith("."):
        node["sentmod"] = "enunc"
        run.explain(node, "the dot of the abbreviation ends the sentence too")


def _lexical_value(grammateme: str, node: Node, run: Run) -> str:
    """What this translation mostly had, if that is not the English value. One example shows *ne-závislý*."""
    answers = [chosen(node).answer]
    if grammateme == "number" and (source(node)["formeme"], node["formeme"]) == ("n:attr", "n:2"):
        answers += map(LEMMAS.answer, node.records(LEMMAS.key))  # *car production* is of cars, by whatever word
    headwords = (questions.grammateme_headword(grammateme, source(node), answer) for answer in answers)
    counts = next(filter(None, map(run.models.transfer.grammatemes.outcomes, headwords)), {})
    least = 3 if node["mlayer_pos"] == "V" else 0 if grammateme == "negation" else 1.5
    return next((value for value in best_first(counts)[:1] if counts[value] > least), "")


def _is_opposite(node: Node, run: Run) -> bool:
    """*Unclear* as *jasný*, which is what *clear* is."""
    english = source(node)
    stem = re.sub("^(un|i[nmlr]|dis|non-?)", "", lexeme(english))
    if stem == lexeme(english) or node["t_lemma"].startswith(("ne", "bez")):
        return False
    counts = run.models.transfer.lemmas.counts.outcomes(questions.lemma_headword(stem, questions.word_class(english)))
    return normalized(counts).get(chosen(node).answer, 0) > 0.1


def _is_forbidden(node: Node) -> bool:
    return node["gram/negation"] == "neg1" and bool(first(aux(source(node)), "lemma", "must"))


def _is_restructured(verb: Node) -> bool:
    """Whether a rule has rebuilt the clause, which the classifier would not know."""
    is_lowered = verb["formeme_origin"] == "rule" and not formeme(source(verb)).is_finite
    return is_lowered or verb["t_lemma_origin"] == "rule" or _is_forbidden(verb)
