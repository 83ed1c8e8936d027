"""Blocks for what makes a noun phrase irregular: pronouns, possessives, numerals and missing nouns."""

import re

from treeview.model import Node, Zone
from treeview.resources import mapping, words
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.syntax import lex, members, promote, top_down, word
from treeview.translate.synthesis.phrases import categories, described, is_attested, is_spoken, set_categories
from treeview.translate.synthesis.treebanks import is_elided

YEAR = re.compile(r"(19|20)\d\d")


@block("synthesis.pronouns", layer="t")
def pronouns(node: Node, run: Run) -> None:
    """Choose each personal pronoun by its person and role: *já*, *můj*, *svůj*, *mu* or *němu*."""
    if node["t_lemma"] != "#PersPron" or not is_spoken(node):
        return
    content, shape = lex(node), formeme(node)
    owner = categories(content, "person", "gender", "number")
    if node["gram/politeness"] == "polite":
        owner["number"] = "P"
    if shape.form == "poss":
        _possessive_pronoun(content, owner, _is_reflexive(node))
    elif _is_reflexive(node) and shape.case not in ("", "1"):
        content["lemma"] = "se"
        set_categories(content, subpos="7" if _is_unstressed(node) else "6", person="", gender="", number="")
    else:
        content["lemma"] = mapping("personal_pronouns")[owner["person"]]
        short = _is_unstressed(node) and owner["number"] == "S" and (owner["person"], owner["gender"]) != ("3", "F")
        short = short or (owner["person"], owner["number"], shape.case) in (("1", "S", "2"), ("1", "S", "4"))  # pro mě
        after_preposition = shape.function_words and owner["person"] == "3" and shape.case != "1"
        set_categories(content, subpos="H" if short else "5" if after_preposition else "P", number=owner["number"])
    if _is_reflexive(node):
        run.explain(content, f"{word(content)} refers to the subject")
    elif shape.pos != "drop":
        run.explain(content, f"{word(content)} is the pronoun of the {described(content, 'person')}")


@block("synthesis.possessive_adjectives", layer="t")
def possessive_adjectives(node: Node, run: Run) -> None:
    """A lone, singular owner becomes an adjective: *otec* → *otcův*. Any other follows in the genitive."""
    content = lex(node)
    if formeme(node).form != "poss" or content["morphcat/pos"] not in ("N", "A") or node.parent.is_root:
        return
    lemma, gender = content["lemma"], content["morphcat/gender"]
    if lemma.endswith("ův") or (lemma.endswith("in") and gender != "M"):
        set_categories(content, pos="A", subpos="U", negation="", grade="")
        return
    is_lone = content["morphcat/number"] != "P" and (is_attested(node) or not node.children)
    if is_lone and (adjective := run.models.generator.possessive(lemma, gender)):
        content["lemma"] = adjective
        set_categories(content, pos="A", subpos="U", negation="", grade="")
        run.explain(content, f"the owner “{lemma}” becomes {word(content)}")
    else:
        set_categories(content, pos="N", case="2")
        if not content.parent.is_root and not node.flag("is_member"):
            content.move_after(content.parent, subtree=True)
        run.explain(content, f"{word(content)} makes no adjective here, so it follows in the genitive")


@block("synthesis.numerals")
def numerals(zone: Zone, run: Run) -> None:
    """From five up, a numeral governs its noun, which goes into the genitive plural: *pět banánů*."""
    for node in top_down(zone.trees["t"]):
        _count(node, run)


@block("synthesis.empty_nouns", layer="t")
def empty_nouns(node: Node, run: Run) -> None:
    """Czech has no word for the *one* after an adjective: *the damaged one* → *poškozený*."""
    content, original = lex(node), node.link("src_tnode.rf") or node
    is_empty = node["t_lemma"] == "#EmpNoun" or is_elided(node)
    if not is_spoken(node) or not (is_empty or original["t_lemma"] == "one"):
        return
    adjectives = [c for c in content.children if c["morphcat/pos"] in ("A", "P") and c.precedes(content)]
    if is_empty or (adjectives and formeme(node).pos == "n"):
        for adjective in adjectives[-1:]:
            adjective["afun"] = content["afun"]
            promote(adjective)
            run.explain(adjective, f"{word(adjective)} stands without a noun")
        content.remove()


def governing_numeral(node: Node) -> Node | None:
    return next((child for child in node.children if is_spoken(child) and lex(node).parent is lex(child)), None)


def takes_genitive(numeral: Node) -> bool:
    """Whether a cardinal is one of those that behave like *pět*."""
    return numeral["t_lemma"].lower() not in words("agreeing_numerals")


def is_cardinal(node: Node) -> bool:
    lemma = node["t_lemma"].lower()
    if lemma in words("czech_quantifiers") or lemma in mapping("large_numbers").values():
        return True
    is_ordinal = node["gram/numertype"] == "ord" or lemma.endswith(("ý", "í", ".", "krát"))
    is_ordinal = is_ordinal or any(child["t_lemma"] == "." for child in node.children)
    return lex(node)["morphcat/pos"] == "C" and not is_ordinal and (is_attested(node) or not YEAR.fullmatch(lemma))


def _count(node: Node, run: Run) -> None:
    noun = lex(node)
    attributes = (c for c in reversed(node.children) if members(c)[-1]["formeme"] == "adj:attr" and c.precedes(node))
    group = next((child for child in attributes if is_cardinal(members(child)[-1]) and is_spoken(child)), None)
    if not group or noun["morphcat/pos"] not in ("N", "A", "C", "X", "Z") or lex(group).parent is not noun:
        return
    numeral, case = members(group)[-1], noun["morphcat/case"]
    lemma = numeral["t_lemma"].lower()
    is_part = "," in lemma or lemma in ("půl", "čtvrt")  # 2,5 miliardy
    is_date = lemma.isdigit() and is_attested(numeral) and node["gram/number"] == "sg"  # its dot is lost
    if lemma in ("1", "jeden") or is_date:
        return
    if lemma not in words("mass_quantifiers") and not (is_attested(node) and node["gram/number"] == "sg" and is_part):
        set_categories(noun, number="S" if is_part and not is_attested(node) else "P")
    is_noun = lex(numeral)["morphcat/pos"] == "N"
    if is_noun or is_part or (case in ("", "1", "4") and takes_genitive(numeral)):
        promote(lex(group))
        if group is numeral:
            lex(numeral)["afun"] = noun["afun"]
        for member in filter(is_spoken, members(group)):
            set_categories(lex(member), case=case)
        noun["afun"] = "Atr"
        set_categories(noun, case="2", pos="C" if node["t_lemma"] == "tisíc" else noun["morphcat/pos"])  # pět tisíc
        run.explain(noun, f"{word(numeral)} governs {word(noun)}, in the genitive {described(noun, 'number')}")


def _possessive_pronoun(content: Node, owner: dict[str, str], is_reflexive: bool) -> None:
    if is_reflexive:
        content["lemma"] = "svůj"
        set_categories(content, person="")
        return
    content["lemma"] = mapping("possessive_pronouns")[owner["person"]]
    feminine = owner["gender"] == "F" and owner["number"] != "P"
    set_categories(content, possnumber=owner["number"] or "S")
    set_categories(content, possgender="" if owner["person"] != "3" else "F" if feminine else "M")


def _is_reflexive(node: Node) -> bool:
    """Treebanks have no flag: a reflexive inherits its person from the subject."""
    return node.flag("is_reflexive") or (node["gram/person"] == "inher" and not node.flag("is_generated"))


def _is_unstressed(node: Node) -> bool:
    shape, before = formeme(node), node.previous
    if shape.case not in ("2", "3", "4") or shape.function_words or node.flag("is_member") or node.children:
        return False
    has_auxiliary = node.parent["gram/deontmod"] not in ("", "decl")
    return not is_attested(node) or before is not None or has_auxiliary  # a sentence cannot begin with a clitic
