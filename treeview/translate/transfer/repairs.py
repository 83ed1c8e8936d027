"""Blocks that adjust the grammatemes and the nodes of the Czech t-tree to the words that were chosen."""

import re

from treeview.model import Node
from treeview.resources import mapping, words
from treeview.translate.analysis.clauses import add_pronoun
from treeview.translate.analysis.grammatemes import GENDERS, set_grammatemes
from treeview.translate.block import Run, block
from treeview.translate.formeme import clause_head, formeme, subject
from treeview.translate.syntax import aux, effective_children, effective_parent, first, lex, whole_coordination, word
from treeview.translate.transfer.choice import fix_formeme, fix_lemma, source
from treeview.translate.transfer.questions import LEXICAL_GRAMMATEMES, grammateme_question, lemma_answer, name

VERBAL = ("tense", "verbmod", "deontmod", "diathesis", "aspect")
SEMPOS = {"N": "n.denot", "A": "adj.denot", "V": "v"}
YEAR = re.compile(r"1[5-9]\d\d|20\d\d")


@block("transfer.grammatemes", layer="t")
def grammatemes(node: Node, run: Run) -> None:
    """Take gender and aspect from the Czech word, and follow it where it differs: *money* → plural *peníze*."""
    lemma, pos, generator = node["t_lemma"], node["mlayer_pos"], run.models.generator
    if pos in SEMPOS and node["gram/sempos"].partition(".")[0] != SEMPOS[pos].partition(".")[0]:
        set_grammatemes(node, sempos=SEMPOS[pos], **dict.fromkeys(VERBAL, ""))
    for grammateme, parts_of_speech in LEXICAL_GRAMMATEMES.items():
        if pos in parts_of_speech and node["t_lemma_origin"] in ("first", "viterbi", "pinned"):
            scores = run.models.transfer.answer(grammateme_question(grammateme, source(node), lemma_answer(lemma, pos)))
            node[f"gram/{grammateme}"] = next(iter(scores), node[f"gram/{grammateme}"])
    set_grammatemes(node, definiteness="")
    if pos == "N":
        set_grammatemes(node, gender=GENDERS[generator.gender(lemma)])
        if generator.is_plural_only(lemma):
            set_grammatemes(node, number="pl")
    elif pos == "V":
        set_grammatemes(node, aspect=generator.aspect(lemma.partition("_")[0]))
    elif lemma == "#PersPron" and node["gram/person"] == "2" and node["gram/number"] != "sg":
        set_grammatemes(node, number="pl")


@block("transfer.names", layer="t")
def names(node: Node, run: Run) -> None:
    """A surname takes the gender of the first name or title before it: *paní Smithová*."""
    before = [c for c in node.children if c["formeme"] == "n:attr" and c.precedes(node) and c["mlayer_pos"] == "N"]
    known = [c for c in before if run.models.generator.knows(c["t_lemma"], "N")]
    if not (node.flag("is_name") and known and node["mlayer_pos"] == "N"):
        return
    woman = known[-1]["gram/gender"] == "fem" and known[-1]["t_lemma"] in words("womens_titles")
    if woman or known[-1]["gram/gender"] == "anim":
        for part in (*before, node):
            set_grammatemes(part, gender=known[-1]["gram/gender"])
        node["is_name_of_person"] = "1"
    if woman and not node["t_lemma"].endswith("á"):
        fix_lemma(node, node["t_lemma"].removesuffix("a") + "ová", "N")


@block("transfer.possessives", layer="t")
def possessives(node: Node, run: Run) -> None:
    """Only a lone, singular owner makes a possessive adjective. Others go into the genitive: *dům mého otce*."""
    if node["formeme"] != "adj:poss" or node["mlayer_pos"] != "N":
        return
    if node.children or node["gram/number"] == "pl" or not run.models.generator.possessive(node["t_lemma"]):
        fix_formeme(node, "n:2")


@block("transfer.new_clauses", layer="t")
def new_clauses(node: Node, run: Run) -> None:
    """Give tense and a subject to what became a finite clause: *a man living here* → *muž, který zde žije*."""
    if not formeme(node).is_finite:
        return
    if node["gram/verbmod"] in ("", "nil"):
        set_grammatemes(node, verbmod="ind", tense=_implied_tense(node))
    understood, antecedent = first(node.children, "t_lemma", "#Cor"), whole_coordination(node).parent
    if node["formeme"] == "v:rc" and not antecedent.is_root and not _has_relative(node):
        if understood:
            understood.remove()
        pronoun = add_pronoun(node, "který", "n:4" if subject(node) else "n:1")
        pronoun.update({"mlayer_pos": "P", "coref_gram.rf": (antecedent.id,), "gram/sempos": "n.pron.indef"})
        pronoun.move_before(node.subtree()[0])
        run.explain(node, f"the clause of {word(node)} needs a relative pronoun")
    elif understood:
        fix_lemma(understood, "#PersPron", "P")
        fix_formeme(understood, "n:1")


@block("transfer.reported_tense", layer="t")
def reported_tense(node: Node, run: Run) -> None:
    """Czech reports speech in its original tense: *he said she would come* → *řekl, že přijde*."""
    english = source(node)
    reporter = effective_parent(english)
    if formeme(node).function_words != ("že",) or reporter["gram/tense"] != "ant":
        return
    if first(aux(english), "lemma", "would"):
        set_grammatemes(node, tense="post", verbmod="ind")
    elif lex(english)["tag"] == "VBD" and node["gram/aspect"] == "proc" and name(reporter) in words("reporting_verbs"):
        set_grammatemes(node, tense="sim")


@block("transfer.negative_concord", layer="t")
def negative_concord(node: Node, run: Run) -> None:
    """A negative word needs a negated verb too: *never came* → *nikdy nepřišel*."""
    verb = clause_head(node)
    if node["t_lemma"] in words("czech_negatives") and formeme(verb).pos == "v" and not node.flag("is_parenthesis"):
        set_grammatemes(verb, negation="neg1")
        run.explain(verb, f"{word(node)} is negative")


@block("transfer.pronouns", layer="t")
def pronouns(node: Node, run: Run) -> None:
    """*It* usually becomes *to*, and an owner who is the subject becomes *svůj*: *she lost her key*."""
    if node["t_lemma"] != "#PersPron" or node.flag("is_generated"):
        return
    verb = clause_head(node)
    actor = subject(verb)
    if node["formeme"] == "adj:poss":
        if actor and not whole_coordination(actor).dominates(node) and _same_referent(source(node), source(actor)):
            node.update({"is_reflexive": "1", "coref_gram.rf": (actor.id,)})
            run.explain(node, f"the owner is the subject of {word(verb)}")
    elif lex(source(node))["form"].lower() == "it":
        has_clause = any(formeme(child).pos == "v" for child in verb.children)
        if node is not actor or not has_clause:
            fix_lemma(node, "ten", "P")
            set_grammatemes(node, sempos="n.pron.def.demon", person="")


@block("transfer.dates", layer="t")
def dates(node: Node, run: Run) -> None:
    """Czech dates need more words: *in 1980* → *v roce 1980*, *May 5* → *5. května*."""
    lemma, head = node["t_lemma"], node.parent
    month = first((head, *node.children), "t_lemma", *words("czech_months"))
    if month and lemma.rstrip(".").isdigit() and len(lemma.rstrip(".")) <= 2:
        fix_lemma(node, lemma.rstrip(".") + ".", "A")
        if month is not head:
            month.parent, node.parent = head, month
        fix_formeme(node, "adj:attr")
        fix_formeme(month, month["formeme"] if formeme(month).function_words in (("od",), ("do",)) else "n:2")
    elif YEAR.fullmatch(lemma) and source(node)["formeme"] in mapping("year_formemes") and not month:
        year = head.add_child({"t_lemma": "rok", "mlayer_pos": "N", "nodetype": "complex", "is_generated": "1"})
        year.update({key: node[key] for key in ("functor", "is_member")})
        fix_formeme(year, mapping("year_formemes")[source(node)["formeme"]])
        set_grammatemes(year, sempos="n.denot", gender="inan", number="sg")
        year.move_before(node)
        for child in (*node.children, node):
            child.parent = year
        node.update({"formeme": "n:X", "is_member": "", "functor": "RSTR"})


@block("transfer.hyphens", layer="t")
def hyphens(node: Node, run: Run) -> None:
    """Drop the hyphen of an English compound whose parts were translated: *long-term plan*."""
    english = source(node)
    parts = [part for part in (english.previous, english.next) if part]
    joins = lex(english)["tag"] == "HYPH" and lex(english).flag("no_space_after")
    if joins and not all(part.flag("is_name") or lex(part)["tag"] == "CD" for part in parts):
        node.remove()


def _implied_tense(verb: Node) -> str:
    """An infinitive looks ahead, a past participle back, and an *-ing* form shares its clause's time."""
    if formeme(source(verb)).form == "inf":
        return "post" if verb["gram/aspect"] == "cpl" else "sim"
    return "ant" if lex(source(verb))["tag"] == "VBN" or clause_head(verb.parent)["gram/tense"] == "ant" else "sim"


def _has_relative(verb: Node) -> bool:
    opening = (node for child in effective_children(verb) for node in child.subtree() if node.precedes(verb))
    return any(node["t_lemma"] in words("czech_relatives") for node in opening)


def _same_referent(pronoun: Node, actor: Node) -> bool:
    number = "pl" if actor.flag("is_member") else actor["gram/number"]
    if pronoun["gram/person"] != (actor["gram/person"] or "3"):
        return False
    if actor["t_lemma"] == "#PersPron" and actor["gram/gender"] not in ("", pronoun["gram/gender"]):
        return False
    return pronoun["gram/number"] == number or number in ("", "nr", "inher")
