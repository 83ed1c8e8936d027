"""Blocks that spell a verb's grammatemes out as auxiliaries."""

from treeview.model import Node
from treeview.resources import mapping, words
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.morphology.tags import retag
from treeview.translate.syntax import aux, lex, promote
from treeview.translate.synthesis.words import add_word, categories, is_spoken, phrase, set_categories

INFLECTION = ("pos", "subpos", "gender", "number", "person", "tense", "negation")


def inflected(node: Node) -> Node:
    """The verb that carries person and negation so far: each auxiliary takes them over from the one before."""
    return next((verb for verb in reversed(aux(node)) if verb["morphcat/negation"]), lex(node))


def is_verb(node: Node) -> bool:
    return lex(node)["morphcat/pos"] == "V"


@block("synthesis.passive", layer="t")
def passive(node: Node, run: Run) -> None:
    """The passive is *být* with a participle: *byla přijata*. A reflexive verb has none."""
    if not is_verb(node) or node["gram/diathesis"] != "pas" or node["t_lemma"].endswith(("_se", "_si")):
        return
    if node["t_lemma"] not in ("být", "mít") and run.models.generator.generate(lex(node)["lemma"], retag(subpos="s")):
        _add_auxiliary(node, "být", leaving="s")


@block("synthesis.modals", layer="t")
def modals(node: Node, run: Run) -> None:
    """A modal verb takes over the inflection and the negation: *nemůže přijít*."""
    modal = mapping("czech_modals").get(node["gram/deontmod"])
    if not modal or not is_verb(node):
        return
    content, verb = lex(node), _add_auxiliary(node, modal, leaving="f")
    promote(verb)
    verb["afun"], content["afun"] = content["afun"], "Obj"
    for child in content.children:
        if child.precedes(verb):
            child.parent = verb


@block("synthesis.future", layer="t")
def future(node: Node, run: Run) -> None:
    """An imperfective verb forms its future with *budu*: *bude dělat*. A perfective one needs nothing: *udělá*."""
    verb = inflected(node)
    if node["gram/tense"] != "post" or verb["morphcat/subpos"] != "B":
        return
    if verb is lex(node) and node["gram/aspect"] == "cpl":
        return
    if not run.models.generator.generate(verb["lemma"], retag(pos="V", subpos="B", tense="F")):
        verb = _add_auxiliary(node, "být", leaving="f")
    set_categories(verb, tense="F")


@block("synthesis.past_and_conditional", layer="t")
def past_and_conditional(node: Node, run: Run) -> None:
    """The conditional adds *bych*; the past adds *jsem* in the first and second persons: *viděli jsme*."""
    verb = inflected(node)
    if verb["morphcat/subpos"] != "p" or words("conditional_conjunctions") & {*formeme(node).function_words}:
        return
    conditional = node["gram/verbmod"] == "cdn"
    if conditional or verb["morphcat/person"] != "3":
        shown = categories(verb, "number", "person")
        add_word(node, phrase(node), "být", "AuxV", pos="V", subpos="c" if conditional else "B", **shown).move_after(
            verb
        )


@block("synthesis.reflexives", layer="t")
def reflexives(node: Node, run: Run) -> None:
    """Add the particle of a reflexive verb: *smát se*."""
    particle = "se" if node["gram/diathesis"] == "deagent" else node["t_lemma"].partition("_")[2]
    if particle in ("se", "si") and is_spoken(node):
        afun, case = "AuxR" if node["gram/diathesis"] == "deagent" else "AuxT", "4" if particle == "se" else "3"
        add_word(node, lex(node), "se", afun, pos="P", subpos="7", case=case).move_after(lex(node))


def _add_auxiliary(node: Node, lemma: str, leaving: str) -> Node:
    """Hand the inflection to a new verb, leaving the former one as a participle or an infinitive."""
    former = inflected(node)
    verb = add_word(node, phrase(node), lemma, "AuxV", **categories(former, *INFLECTION))
    verb.move_before(former)
    set_categories(former, subpos=leaving, negation="A", person="", tense="")
    return verb
