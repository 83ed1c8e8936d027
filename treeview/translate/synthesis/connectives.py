"""Blocks that add prepositions, conjunctions and expletive pronouns, and take away those that repeat."""

from functools import cache

from treeview.model import Node
from treeview.resources import mapping, words
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme, parse_formeme, subject
from treeview.translate.morphology.forms import closed_classes
from treeview.translate.syntax import (
    aux,
    effective_parent,
    is_quotation_mark,
    lex,
    members,
    promote,
    whole_coordination,
    word,
)
from treeview.translate.synthesis.phrases import (
    add_word,
    categories,
    is_attested,
    is_mark,
    is_quote,
    is_spoken,
    is_verb,
    phrase,
    set_categories,
    stretch,
)
from treeview.translate.synthesis.verbs import inflected

SHARED_WITHIN = 8  # how many words apart two conjuncts may be and still share a preposition
V_SHARED_WITHIN = 5


@block("synthesis.prepositions", layer="t")
def prepositions(node: Node, run: Run) -> None:
    """Add the preposition that the formeme names: *n:k+3* → *k*."""
    shape = formeme(node)
    if shape.function_words and shape.pos != "v" and is_spoken(node):
        _introduce(node, shape.function_words, shape.case, run)


@block("synthesis.conjunctions", layer="t")
def conjunctions(node: Node, run: Run) -> None:
    """Add the conjunction that the formeme names. *Aby* and *kdyby* show the person: *v:aby+fin* → *abychom*."""
    shape = formeme(node)
    if shape.pos != "v" or not is_spoken(node):
        return
    lemmas = [lemma for lemma in shape.function_words[_expletive_length(shape.function_words) :] if lemma != "li"]
    for helper in _introduce(node, tuple(lemmas), "", run):
        if helper["lemma"] in words("conditional_conjunctions"):
            set_categories(helper, **categories(inflected(node), "person", "number"))
    if "li" in shape.function_words:
        verb, top = inflected(node), phrase(node)
        verb.move_before(next((other for other in stretch(top) if not is_mark(other)), verb))
        helper = add_word(node, top, "li", "AuxC", pos="J")
        helper.move_after(verb)
        add_word(node, helper, "-", "AuxG", pos="Z").move_after(verb)
        run.explain(helper, f"“li” leans on {word(verb)}, which opens the clause")


@block("synthesis.expletives", layer="t")
def expletives(node: Node, run: Run) -> None:
    """Some verbs reach their clause through a pronoun: *pochybovat o tom, že*."""
    shape, head = formeme(node), effective_parent(node)
    if shape.pos != "v" or not is_spoken(node):
        return
    lemmas = shape.function_words[: _expletive_length(shape.function_words)]
    if shape.function_words == ("že",) and not is_attested(node) and head["t_lemma"] in mapping("expletives"):
        lemmas = parse_formeme(mapping("expletives")[head["t_lemma"]]).function_words
    if not lemmas or members(whole_coordination(node))[0] is not node:
        return
    top = phrase(node)
    start = next((other for other in stretch(top) if not is_mark(other)), top)
    for lemma in reversed(lemmas):
        case = _expletive_cases().get(lemma)
        if case:
            helper = add_word(node, top, "ten", "Obj", pos="P", gender="N", number="S", case=case)
        elif lemma in words("expletive_adverbs"):
            helper = add_word(node, top, lemma, "Adv", pos="D")
        else:
            helper = add_word(node, top, lemma, "AuxP", pos="R")
        helper["clause_number"] = head["clause_number"]
        helper.move_before(start)
        promote(helper)
        top = start = helper
    run.explain(top, f"the clause of {word(node)} hangs on “{' '.join(lemmas)}”")


@block("synthesis.repeated_function_words", layer="t")
def repeated_function_words(node: Node, run: Run) -> None:
    """Close conjuncts share their function words: *v Praze a Brně*, *musí přijít a pomoci*."""
    conjuncts = members(node.parent) if node.flag("is_member") else []
    if node not in conjuncts[1:] or not is_spoken(node):
        return
    former = conjuncts[conjuncts.index(node) - 1]
    if former["formeme"] != node["formeme"] or not is_spoken(former):
        return
    if not is_verb(node) and node.parent["functor"] != "APPS":
        limit = V_SHARED_WITHIN if formeme(node).function_words == ("v",) else SHARED_WITHIN
        if lex(node).ord - lex(former).ord > limit or node.parent["functor"] in ("ADVS", "GRAD"):
            return
    earlier = {(helper["form"], helper["afun"]): helper for helper in aux(former)}
    for helper in aux(node):
        same = earlier.get((helper["form"], helper["afun"]))
        if same and _is_shareable(helper, node, former):
            run.explain(same, f"{word(same)} serves {word(lex(node))} too")
            if helper is phrase(node):
                below = next(child for child in helper.children if child.dominates(lex(node)))
                below["is_member"] = helper["is_member"]
                below["afun"] = helper["afun"] if helper["morphcat/pos"] == "V" else below["afun"]
            helper.remove()
            node["a/aux.rf"] = (*(other.id for other in aux(node)), same.id)


def _is_shareable(helper: Node, node: Node, former: Node) -> bool:
    """A verb shares an auxiliary only with its subject. A negation is said again, and so is a participle's *jsem*."""
    if helper["morphcat/pos"] != "V" and helper["lemma"] not in words("conditional_conjunctions"):
        return helper["morphcat/pos"] in ("R", "J") and helper["lemma"] != "li"
    actor = subject(node)
    if actor and actor.parent is node and is_spoken(actor):
        return False
    is_past = helper["morphcat/subpos"] == "B" and node["gram/tense"] == "ant"
    is_past = is_past and (node["gram/deontmod"] in ("", "decl") or not _shares_modal(node, former))
    alike = helper["morphcat/pos"] == "J" or all(node[key] == former[key] for key in ("gram/tense", "gram/verbmod"))
    return alike and not is_past and helper["morphcat/negation"] != "N"


def _shares_modal(node: Node, former: Node) -> bool:
    return node["gram/deontmod"] == former["gram/deontmod"] and node["gram/negation"] != "neg1"


def _introduce(node: Node, lemmas: tuple[str, ...], case: str, run: Run) -> list[Node]:
    """Put function words before a phrase, the first of them above it."""
    top, added = phrase(node), list[Node]()
    is_clause = formeme(node).pos == "v"
    span = stretch(top, lex(node)) if not is_clause else [w for w in top.subtree() if w["afun"] != "AuxK"]
    start = next((other for other in span if not _stays_outside(other, node)), top)
    start = min((start, *_shared_before(node)[:1]), key=lambda other: other.ord)
    for lemma in lemmas:
        is_conjunction = is_clause or lemma in words("comparing_conjunctions")
        helper = add_word(node, top, lemma, "AuxC" if is_conjunction else "AuxP", pos="J" if is_conjunction else "R")
        helper.move_before(start)
        if not is_conjunction and lemma == lemmas[-1]:
            set_categories(helper, case=case)
        if not added:
            promote(helper)
            top = helper
        added.append(helper)
    if added:
        run.explain(top, f"{node['formeme']} asks for “{' '.join(lemmas)}” before {word(lex(node))}")
    return added


def _shared_before(node: Node) -> list[Node]:
    """The words that conjuncts share and that precede the first of them: *že Petr přišel a odešel*."""
    found: list[Node] = []
    is_clause = formeme(node).pos == "v"
    while node.flag("is_member") and members(node.parent)[0] is members(node)[0]:
        shared = (c for c in node.parent.children if c.precedes(node) and is_spoken(c) and c["formeme"] != "x")
        inside = (child for child in shared if is_clause or formeme(child).form in ("attr", "poss"))
        found = [other for child in inside for other in phrase(child).subtree()] + found
        node = node.parent
    return found


def _stays_outside(other: Node, node: Node) -> bool:
    """A dash or an emphasizer comes before the function word: *jen v Praze*, *zejména pokud*."""
    is_clause, lemma = formeme(node).pos == "v", other["lemma"]
    if other is lex(node):
        return False
    if is_quote(other):
        return other.previous is None or (not is_clause and _encloses_preposition(node))
    if is_mark(other):
        return True
    if is_clause:
        return lemma in words("clause_emphasizers") and other.parent is lex(node) and is_attested(node)
    if other["afun"] in ("Coord", "Apos") or other["morphcat/pos"] in ("N", "A"):
        return False
    is_own = other.parent in (lex(node), phrase(node)) and lex(node)["morphcat/pos"] in ("N", "P")
    is_particle = other["morphcat/pos"] in ("D", "T", "J") and lemma not in words("czech_quantifiers")
    return lemma in words("phrase_emphasizers") or (is_own and is_particle)


def _encloses_preposition(node: Node) -> bool:
    """A translation quotes the preposition if the original did: *„v sázce“*, but *za „silná slova“*."""
    original = node.link("src_tnode.rf")
    if is_attested(node) or not original:
        return False
    marks = [helper for helper in aux(original) if is_quotation_mark(helper["form"])]
    return any(mark.precedes(helper) for mark in marks for helper in aux(original) if helper["afun"] == "AuxP")


@cache
def _expletive_cases() -> dict[str, str]:
    """The case of each neuter form of *ten*; of *to*, the accusative."""
    return {form.form: form.tag[4] for form in closed_classes()["ten"] if form.tag[2:4] in ("NS", "ZS")}


def _expletive_length(lemmas: tuple[str, ...]) -> int:
    """How many function words come before the comma: two in *o tom, že*, one in *poté, co*."""
    adverbs = words("expletive_adverbs").intersection(lemmas[:-1])
    is_expletive = (lemma in _expletive_cases() or lemma in adverbs for lemma in lemmas)
    return max((position for position, found in enumerate(is_expletive, 1) if found), default=0)
