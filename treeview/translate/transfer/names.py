"""Blocks for gender and for names."""

import re

from treeview.model import Node, Zone
from treeview.resources import words
from treeview.resources.glossary import meaning
from treeview.translate.analysis.grammatemes import GENDERS, set_grammatemes
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.syntax import lex, word
from treeview.translate.transfer.candidates import Chances, best_first, chosen, fix_formeme, fix_lemma, source
from treeview.translate.transfer.questions import Source, capital_headword, word_class


@block("transfer.foreign_names", layer="t")
def foreign_names(node: Node, run: Run) -> None:
    """The words of a name that stays in English keep their order and do not decline: *na Wall Street*."""
    if is_kept_in_name(node) and node["formeme"] not in ("n:attr", "adj:attr"):
        fix_formeme(node, "n:attr")
        run.explain(node, f"{word(node)} is part of the name {word(node.parent)}")


@block("transfer.gender")
def gender(zone: Zone, run: Run) -> None:
    """Give each noun the gender of its Czech word. For an unknown name, a classifier judges by the context."""
    generator, nouns = run.models.generator, [node for node in zone.trees["t"].nodes if node["mlayer_pos"] == "N"]
    names = [node for node in nouns if node["t_lemma"][:1].isupper() and word_class(source(node)) == "NNP"]
    english = Source(source(names[0]).tree.zone, run.models) if names else None
    questions = [english.name_question(source(node)) for node in names if english]
    guesses = dict(zip(names, run.models.transfer.names.answer(questions), strict=True))
    for node in nouns:
        lemma = node["t_lemma"]
        if node in guesses and node.flag("is_name_of_person") and node["gram/gender"] in ("anim", "fem"):
            continue
        code = generator.gender(lemma)
        if node in guesses:
            code = _name_gender(lemma, guesses[node], generator.genders(lemma)) or code
        set_grammatemes(node, gender=GENDERS[code])
        run.explain(node, f"{word(node)} is {meaning('gram/gender', GENDERS[code])}")


@block("transfer.surnames", layer="t")
def surnames(node: Node, run: Run) -> None:
    """The parts of a person's name share a gender, and a woman's surname shows it: *Thatcher* → *Thatcherová*."""
    before = [c for c in node.children if c["formeme"] == "n:attr" and c.precedes(node) and c["mlayer_pos"] == "N"]
    is_last = not (node["formeme"] == "n:attr" and node.parent.flag("is_name") and node.precedes(node.parent))
    if not (before and is_last and node["t_lemma"].istitle() and node["mlayer_pos"] == "N"):
        return
    nearest = before[-1]
    is_person = node.flag("is_name_of_person") or node["gram/gender"] == "anim" or node["t_lemma"].endswith("ová")
    is_woman = nearest["t_lemma"] in words("womens_titles") or (is_person and node["gram/gender"] == "fem")
    if not is_woman and not (is_person and node["gram/gender"] == "anim"):
        return
    for part in (*before, node):
        if part["t_lemma"].istitle() or (is_woman and part["gram/gender"] == "anim"):
            set_grammatemes(part, gender="fem" if is_woman else "anim")
    node["is_name_of_person"] = "1"
    if is_woman and source(node)["t_lemma"] not in words("female_names"):
        fix_lemma(node, feminine(node["t_lemma"]), "N")
    run.explain(node, f"{word(node)} is the name of a {'woman' if is_woman else 'man'}")


@block("transfer.name_capitals", layer="t")
def name_capitals(node: Node, run: Run) -> None:
    """A translated name has a capital on its first word, and a title has none: *World Bank* → *Světová banka*."""
    if not node.flag("is_name") or not node["t_lemma"][:1].islower():
        return
    earlier = [child for child in node.children if child.precedes(node) and child.flag("is_capitalized")]
    counts = run.models.transfer.grammatemes.outcomes(capital_headword(source(node), chosen(node).answer))
    is_attribute = node["formeme"] == "adj:attr" and node.parent.flag("is_name") and node.parent.children[0] is node
    opens_name = is_attribute and (source(node) is node or node.parent["t_lemma"] in words("institutions"))
    if (counts or opens_name) and not earlier:
        node["is_capitalized"] = "1"
        run.explain(node, f"{word(node)} begins a name")


def is_kept_in_name(node: Node) -> bool:
    """Whether this attribute and the name that it stands before are both untranslated."""
    parts = (node, node.parent)
    is_kept = all(part.flag("is_name") and part["t_lemma"] == lex(source(part))["form"] for part in parts)
    return is_kept and formeme(source(node)).form == "attr" and node.precedes(node.parent)


def feminine(surname: str) -> str:
    """Thatcherová, Obamová, Ivanovová, Novotná."""
    if surname.endswith("á"):
        return surname
    if surname.endswith(("ova", "ska")):
        return surname[:-1] + "á"
    return surname[:-1] + "á" if surname.endswith("ý") else re.sub("[ao]$", "", surname) + "ová"


def _name_gender(lemma: str, fates: Chances, listed: str) -> str:
    """A listed name may only choose among its own genders, or be a man's: *Berlin*."""
    if lemma.endswith("ová"):
        return "F"
    chances: Chances = {}
    for fate, chance in fates.items():
        chances[fate[-1]] = chances.get(fate[-1], 0) + chance
    allowed = (listed or "MIFN") + "M" * (chances.get("M", 0) > 0.8)
    return next((code for code in best_first(chances) if code in allowed), "")
