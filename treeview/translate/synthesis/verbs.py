"""Blocks that spell a verb's grammatemes out as auxiliaries and particles."""

from treeview.model import Node
from treeview.resources import mapping, words
from treeview.translate.analysis.grammatemes import REFLEXIVE_VOICES
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme, subject
from treeview.translate.morphology.generator import reflexive_particle
from treeview.translate.morphology.tags import retag
from treeview.translate.syntax import aux, effective_parent, lex, promote, whole_coordination, word
from treeview.translate.synthesis.phrases import (
    add_word,
    categories,
    described,
    has_conditional_conjunction,
    is_attested,
    is_mark,
    is_spoken,
    is_verb,
    phrase,
    set_categories,
    stretch,
)

PARTICIPLE_VERBS = {"pas": "být", "res1": "být", "res2": "mít", "recip": "dostat"}
INFLECTION = ("pos", "subpos", "gender", "number", "person", "tense", "negation")


def inflected(node: Node) -> Node:
    """The verb that carries person and negation so far: each auxiliary takes them over from the one before."""
    return next((verb for verb in reversed(aux(node)) if verb["morphcat/negation"]), lex(node))


@block("synthesis.reflexives", layer="t")
def reflexives(node: Node, run: Run) -> None:
    """Add the particle of a reflexive verb, or of the impersonal voice: *smát se*, *staví se*."""
    is_impersonal = node["gram/diathesis"] in REFLEXIVE_VOICES
    particle = reflexive_particle(node["t_lemma"]) or "_se" * is_impersonal
    has_own = any(lex(child)["morphcat/subpos"] == "7" and formeme(child).case == "4" for child in node.children)
    if particle and is_spoken(node) and not (has_own and particle == "_se"):
        afun, case = "AuxR" if is_impersonal else "AuxT", "4" if particle == "_se" else "3"
        helper = add_word(node, lex(node), "se", afun, pos="P", subpos="7", case=case)
        helper.move_after(lex(node))
        run.explain(helper, f"{word(lex(node))} is {'impersonal' if is_impersonal else 'reflexive'}")


@block("synthesis.passive", layer="t")
def passive(node: Node, run: Run) -> None:
    """The passive is *být* with a participle: *byla přijata*. A reflexive verb has none."""
    if not is_verb(node) or node["gram/diathesis"] not in PARTICIPLE_VERBS:
        return
    lemma, head, helper = node["t_lemma"], effective_parent(node), PARTICIPLE_VERBS[node["gram/diathesis"]]
    if reflexive_particle(lemma) or not run.models.generator.generate(lemma, retag(pos="V", subpos="s")):
        run.explain(lex(node), f"{word(node)} has no passive participle, so it stays active")
    elif node["formeme"] == "v:inf" and head["t_lemma"] in words("verbs_with_participle") and is_attested(node):
        set_categories(lex(node), subpos="s")
        run.explain(lex(node), f"{word(head)} takes the bare participle of {word(node)}")
    else:
        run.explain(_add_auxiliary(node, helper, leaving="s"), f"{word(node)} is passive")
        if helper != "být":  # má uvařeno
            set_categories(lex(node), gender="N", number="S")


@block("synthesis.modals", layer="t")
def modals(node: Node, run: Run) -> None:
    """A modal verb takes over the inflection and the negation: *nemůže přijít*."""
    modality = node["gram/deontmod"]
    if modality not in mapping("czech_modals") or not is_verb(node):
        return
    # English *may* and *be able* are both *moci*, but *may not* forbids.
    is_loose = not is_attested(node) and (modality == "fac" or (modality == "perm" and node["gram/negation"] != "neg1"))
    content, verb = lex(node), _add_auxiliary(node, "moci" if is_loose else mapping("czech_modals")[modality], "f")
    promote(verb)
    verb["afun"], content["afun"] = content["afun"], "Obj"
    for child in content.children:
        if child.precedes(verb):
            child.parent = verb
    run.explain(verb, f"{word(verb)} expresses the modality of {word(node)}")


@block("synthesis.future", layer="t")
def future(node: Node, run: Run) -> None:
    """An imperfective verb forms its future with *budu*: *bude dělat*. A perfective one needs nothing: *udělá*."""
    verb, generator = inflected(node), run.models.generator
    if node["gram/tense"] != "post" or verb["morphcat/subpos"] != "B":
        return
    aspects = (node["gram/aspect"], generator.aspect(node["t_lemma"]))
    if verb["lemma"] == "dostat" or (verb is lex(node) and "cpl" in aspects):
        run.explain(verb, f"{word(verb)} is perfective, so its present form means the future")
    elif generator.generate(verb["lemma"], retag(pos="V", subpos="B", tense="F")) and "_" not in node["t_lemma"]:
        set_categories(verb, tense="F")
        run.explain(verb, f"{word(verb)} has a future form of its own")
    else:
        helper = verb if verb["lemma"] == "být" else _add_auxiliary(node, "být", leaving="f")
        set_categories(helper, tense="F")
        run.explain(helper, f"{word(verb)} is imperfective, so its future needs an auxiliary")


@block("synthesis.imperative", layer="t")
def imperative(node: Node, run: Run) -> None:
    """Only *you* and *we* have an imperative. Others take *ať* with the present: *ať přijde*."""
    verb = inflected(node)
    if verb["morphcat/subpos"] != "i":
        return
    if verb["morphcat/person"] == "3" or (verb["morphcat/person"], verb["morphcat/number"]) == ("1", "S"):
        set_categories(verb, subpos="B")
        particle = add_word(node, phrase(node), "ať", "AuxC", pos="T")
        particle.move_before(next(other for other in stretch(phrase(node)) if other is verb or not is_mark(other)))
        run.explain(particle, f"there is no imperative of the {described(verb, 'person', 'number')}")


@block("synthesis.conditional", layer="t")
def conditional(node: Node, run: Run) -> None:
    """The conditional adds *bych*, unless *aby* or *kdyby* holds it: *přišel bych*, in the past *byl bych přišel*."""
    if node["gram/verbmod"] != "cdn" or inflected(node)["morphcat/subpos"] != "p":
        return
    verb = inflected(node)
    is_past = node["gram/tense"] == "ant" and is_attested(node) and "aby" not in formeme(node).function_words
    if is_past and verb["lemma"] != "být":
        shown = categories(verb, "gender", "number")
        earlier = add_word(node, phrase(node), "být", "AuxV", pos="V", subpos="p", **shown)
        earlier.move_before(verb)
        run.explain(earlier, f"the condition of {word(node)} lies in the past")
    if not has_conditional_conjunction(node):
        run.explain(_add_clitic(node, "c"), f"{word(node)} is conditional")


@block("synthesis.past", layer="t")
def past(node: Node, run: Run) -> None:
    """The past adds *jsem* in the first and second persons: *viděli jsme*."""
    verb = inflected(node)
    is_conditional = node["gram/verbmod"] == "cdn" or has_conditional_conjunction(node)
    if verb["morphcat/subpos"] == "p" and verb["morphcat/person"] in ("1", "2") and not is_conditional:
        run.explain(_add_clitic(node, "B"), f"the past participle cannot show the {described(verb, 'person')}")


@block("synthesis.verb_tags", layer="t")
def verb_tags(node: Node, run: Run) -> None:
    """Complete each verb's tag: a finite form has person and tense, a participle gender. Polite *vy* is plural."""
    actor = subject(node) if is_verb(node) else None
    for verb in (lex(node), *aux(node)) if is_verb(node) else ():
        form = verb["morphcat/subpos"]
        if verb["morphcat/pos"] == "V" and form == "B":
            set_categories(verb, tense=verb["morphcat/tense"] or "P", negation=verb["morphcat/negation"] or "A")
        if verb["morphcat/person"] == "2" and form not in ("p", "s") and actor and actor["gram/politeness"] == "polite":
            set_categories(verb, number="P")
            run.explain(verb, f"{word(verb)} is plural out of politeness")


def _add_clitic(node: Node, subpos: str) -> Node:
    verb = inflected(node)
    helper = add_word(node, phrase(node), "být", "AuxV", pos="V", subpos=subpos, **categories(verb, "number", "person"))
    helper.move_after(verb)
    return helper


def _add_auxiliary(node: Node, lemma: str, leaving: str) -> Node:
    """Hand the inflection to a new verb, leaving the former one as a participle or an infinitive."""
    former = inflected(node)
    place = _auxiliary_place(node) if former is lex(node) else former
    verb = add_word(node, phrase(node), lemma, "AuxV", **categories(former, *INFLECTION))
    verb.move_before(place)
    set_categories(former, subpos=leaving, negation="A", person="", tense="")
    return verb


def _cannot_open(verb: Node, child: Node) -> bool:
    """Whether the first word of a main clause is one that stands second."""
    is_first = verb["formeme"] == "v:fin" and not verb.flag("is_member") and is_attested(verb) and not child.children
    is_pronoun = child["t_lemma"] == "#PersPron" and child["formeme"] in ("n:2", "n:3", "n:4")
    return is_first and (is_pronoun or child["t_lemma"] in ("však", "totiž"))


def _auxiliary_place(node: Node) -> Node:
    """The word that the auxiliary precedes. What closely modifies the verb comes between: *byl včera zatčen*."""
    content = lex(node)
    before = [child for child in node.children if child.precedes(node) and is_spoken(child)]
    before = [child for child in before if not is_mark(lex(child)) and child["formeme"] != "x"]
    if before and _cannot_open(node, before[0]):  # musí mu pomoci
        return lex(before[0])
    actor = subject(node)
    actor = actor and whole_coordination(actor)
    has_opening = bool(formeme(node).function_words) or (actor and actor.parent is not node and is_spoken(actor))
    start = before.index(actor) + 1 if actor in before else 0 if has_opening else 1
    for child in before[start:]:
        is_clitic = child["t_lemma"] in words("second_position_words") and not formeme(child).function_words
        if not is_clitic and (is_attested(node) or formeme(child).pos == "adv") and not formeme(child).is_finite:
            return next(other for other in stretch(phrase(child)) if other is lex(child) or not is_mark(other))
    return content
