"""Blocks that start the Czech a-tree: a word for each t-node, with the categories that its grammatemes give."""

from treeview.model import Node, Zone
from treeview.resources import mapping, words
from treeview.translate.analysis.grammatemes import DEGREES
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme, subject
from treeview.translate.syntax import effective_parent, is_coordination, lex, members, promote, top_down, word

GENDERS = {"anim": "M", "inan": "I", "fem": "F", "neut": "N"}
NUMBERS = {"sg": "S", "pl": "P"}
GRADES = {degree: grade for grade, degree in DEGREES.items()}
PARTS_OF_SPEECH = {"n": "N", "adj": "A", "v": "V", "adv": "D"}


def set_categories(node: Node, **categories: str) -> None:
    node.update({f"morphcat/{name}": value for name, value in categories.items()})


def categories(node: Node, *names: str) -> dict[str, str]:
    return {name: node[f"morphcat/{name}"] for name in names}


def is_spoken(node: Node) -> bool:
    """Whether a t-node has a word."""
    return "a/lex.rf" in node


def add_word(node: Node, parent: Node, lemma: str, afun: str, **categories: str) -> Node:
    """Give a t-node a function word. The caller puts it in its place."""
    helper = parent.add_child({"lemma": lemma, "afun": afun, "clause_number": node["clause_number"]})
    set_categories(helper, **categories)
    node["a/aux.rf"] = (*(other.id for other in node.links("a/aux.rf")), helper.id)
    return helper


def phrase(node: Node) -> Node:
    """The top word of a t-node's phrase: its preposition, numeral or modal verb if it has one."""
    top, own = lex(node), {*node.links("a/aux.rf"), *map(lex, node.children)}
    while top.parent in own:
        top = top.parent
    return top


@block("synthesis.copy_tree")
def copy_tree(zone: Zone, run: Run) -> None:
    """Start the a-tree with one word for each t-node that is spoken."""
    t_tree, root = zone.trees["t"], zone.add_tree("a").root
    t_tree.root["atree.rf"] = root.id
    for node in t_tree.nodes:
        lemma = node["t_lemma"]
        if lemma == "#PersPron" or not (lemma[:1] == "#" and node.flag("is_generated")):
            lemma = lemma.removesuffix("_se").removesuffix("_si")
            kept = {key: node[key] for key in ("is_member", "clause_number", "is_capitalized")}
            node["a/lex.rf"] = root.add_child({"lemma": lemma, "afun": _afun(node)} | kept).id
    for node in filter(is_spoken, t_tree.nodes):
        lex(node).parent = next((lex(up) for up in node.ancestors() if is_spoken(up)), root)


@block("synthesis.categories", layer="t")
def morphological_categories(node: Node, run: Run) -> None:
    """Turn grammatemes into morphological categories. The case comes from the formeme: *n:k+3* is dative."""
    if not is_spoken(node):
        return
    content, shape = lex(node), formeme(node)
    pos = node["mlayer_pos"] or PARTS_OF_SPEECH.get(shape.pos, "Z")
    set_categories(content, pos=pos)
    if pos in "NAPCX":
        referent = _referent(node)
        gender, number = GENDERS.get(referent["gram/gender"], ""), NUMBERS.get(referent["gram/number"], "")
        if number == "P" and referent["t_lemma"] in words("feminine_in_plural"):
            gender = "F"
        set_categories(content, gender=gender, number=number, case=shape.case or "1")
        if node["t_lemma"] == "#PersPron":
            set_categories(content, person=referent["gram/person"] if referent["gram/person"].isdigit() else "3")
        elif node["t_lemma"] in ("ten", "tento", "všechen", "všechno") and shape.pos == "n" and not gender:
            set_categories(content, gender="M" if number == "P" else "N")
    if pos in "NADV":
        set_categories(content, negation="N" if node["gram/negation"] == "neg1" else "A")
    if pos in "AD":
        set_categories(content, grade=GRADES.get(node["gram/degcmp"], "1"))
    if pos == "V":
        set_categories(content, subpos=_verb_form(node))


@block("synthesis.pronouns", layer="t")
def pronouns(node: Node, run: Run) -> None:
    """Choose each personal pronoun by its person and role: *já*, *můj*, *svůj*, *mu* or *němu*."""
    if node["t_lemma"] != "#PersPron":
        return
    content, shape = lex(node), formeme(node)
    owner, reflexive = categories(content, "person", "gender", "number"), node.flag("is_reflexive")
    if shape.form == "poss":
        content["lemma"] = "svůj" if reflexive else mapping("possessive_pronouns")[owner["person"]]
        set_categories(content, person="" if reflexive else owner["person"])
        if not reflexive:
            feminine = owner["gender"] == "F" and owner["number"] == "S"
            set_categories(content, possnumber=owner["number"] or "S")
            set_categories(content, possgender="" if owner["person"] != "3" else "F" if feminine else "M")
    elif reflexive:
        content["lemma"] = "se"
        set_categories(content, subpos="7" if _is_unstressed(node) else "6", person="", gender="", number="")
    else:
        content["lemma"] = mapping("personal_pronouns")[owner["person"]]
        short = _is_unstressed(node) and owner["number"] == "S" and (owner["person"], owner["gender"]) != ("3", "F")
        after_preposition = shape.function_words and owner["person"] == "3" and shape.case != "1"
        set_categories(content, subpos="H" if short else "5" if after_preposition else "P")


@block("synthesis.possessive_adjectives", layer="t")
def possessive_adjectives(node: Node, run: Run) -> None:
    """An owner becomes an adjective: *otec* → *otcův*."""
    content = lex(node)
    if node["formeme"] == "adj:poss" and content["morphcat/pos"] == "N":
        content["lemma"] = run.models.generator.possessive(content["lemma"]) or content["lemma"]
        set_categories(content, pos="A", subpos="U", negation="")


@block("synthesis.numerals")
def numerals(zone: Zone, run: Run) -> None:
    """From five up, a numeral governs its noun, which goes into the genitive plural: *pět banánů*."""
    for node in top_down(zone.trees["t"]):
        _count(node, run)


def governing_numeral(node: Node) -> Node | None:
    return next((child for child in node.children if is_spoken(child) and lex(child).dominates(lex(node))), None)


def _count(node: Node, run: Run) -> None:
    noun = lex(node)
    numeral = next((c for c in reversed(node.children) if c["formeme"] == "adj:attr" and _is_cardinal(c)), None)
    if not numeral or noun["morphcat/pos"] != "N" or governing_numeral(node) or lex(numeral).parent is not noun:
        return
    lemma, case = numeral["t_lemma"], noun["morphcat/case"]
    is_noun = lex(numeral)["morphcat/pos"] == "N"
    if lemma in ("1", "jeden"):
        return
    set_categories(noun, number="P" if lemma not in words("czech_quantifiers") else noun["morphcat/number"])
    if is_noun or (case in "14" and lemma not in words("small_numerals")):
        promote(lex(numeral))
        lex(numeral)["afun"], noun["afun"] = noun["afun"], "Atr"
        set_categories(lex(numeral), case=case)
        set_categories(noun, case="2", number="S" if "," in lemma else noun["morphcat/number"])
        run.explain(noun, f"{word(lex(numeral))} takes the genitive")


def _is_cardinal(node: Node) -> bool:
    lemma = node["t_lemma"]
    if lemma in words("czech_quantifiers") or lemma in mapping("large_numbers").values():
        return True
    is_year = len(lemma) == 4 and lemma.isdigit() and lemma[:2] in ("19", "20")
    return node["mlayer_pos"] == "C" and not is_year and not lemma.endswith(("ý", "í"))


def _referent(node: Node) -> Node:
    """An understood subject takes its categories from the node that it refers to."""
    return (node.link("coref_gram.rf") if node.flag("is_generated") else None) or node


def _is_unstressed(node: Node) -> bool:
    shape = formeme(node)
    return shape.case in ("3", "4") and not shape.function_words and not node.flag("is_member") and not node.children


def _verb_form(node: Node) -> str:
    """The subtype in the tag: infinitive, imperative, past participle or present."""
    if not formeme(node).is_finite:
        return "f"
    if node["gram/verbmod"] == "imp":
        return "i"
    conditional = node["gram/verbmod"] == "cdn" or words("conditional_conjunctions") & {*formeme(node).function_words}
    return "p" if conditional or node["gram/tense"] == "ant" else "B"


def _afun(node: Node) -> str:
    head, shape = effective_parent(node), formeme(node)
    if is_coordination(node):
        return "Apos" if node["functor"] == "APPS" else "Coord"
    if shape.pos == "x":
        return "AuxG" if node["mlayer_pos"] == "Z" else "AuxZ"
    if head.is_root:
        return "Pred" if shape.pos == "v" else "ExD"
    if formeme(head).pos == "n":
        return "Atr"
    if (actor := subject(head)) and (node is actor or (node.flag("is_member") and actor in members(node.parent))):
        return "Sb"
    if head["t_lemma"] == "být" and shape.case in ("1", "7") and not shape.function_words:
        return "Pnom"
    return "Obj" if node["functor"] in ("PAT", "ADDR", "ACT", "EFF", "ORIG") else "Adv"
