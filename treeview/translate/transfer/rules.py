"""Blocks that decide what is safe by rule. The models then leave those values alone."""

from treeview.model import Node
from treeview.resources import mapping, table, words
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.syntax import effective_parent, is_coordination, is_punctuation, lex, word
from treeview.translate.transfer.candidates import fix_formeme, fix_lemma, source
from treeview.translate.transfer.questions import lemma_headword, lexeme, word_class


@block("transfer.formeme_rules", layer="t")
def formeme_rules(node: Node, run: Run) -> None:
    """Settle the safe formemes: a subject is nominative, *on Monday* is *n:v+4*, *according to* is *n:podle+2*."""
    if node["formeme_origin"] == "clone" and (found := _formeme(node)):
        fix_formeme(node, found[0])
        run.explain(node, f"{word(node)} is {found[0]}: {found[1]}")


@block("transfer.lemma_rules", layer="t")
def lemma_rules(node: Node, run: Run) -> None:
    """Translate closed classes: *who* → *který*, *either* → *buď*. An unknown name in capitals stays.

    An *it* that stands for no noun, reflexives and possessives are left to the classifier.
    """
    if node["t_lemma_origin"] == "clone" and (found := _lemma(node, run)):
        fix_lemma(node, *found[:2])
        run.explain(node, f"{word(lex(source(node)))} becomes {word(node)}: {found[2]}")


def _formeme(node: Node) -> tuple[str, str] | None:
    """The formeme and the reason."""
    english, own = source(node), node["formeme"]
    if node["t_lemma"] == "#Cor":
        return "n:elided", "it is only understood"
    if is_coordination(node) or _is_mark(node) or node["t_lemma"] == "#Neg":
        return "x", "it does not inflect"
    if own in ("n:subj", "drop"):
        return "n:1", "it is the subject"
    if own == "n:poss" and word_class(english) in ("PR", "WP"):
        return "adj:poss", "it is a possessive pronoun"
    if own == "n:poss" and (node["gram/number"] == "pl" or any(c["formeme"] != "n:attr" for c in node.children)):
        return "n:2", "a plural or modified owner makes no adjective"
    if own == "n:attr" and _is_apposed_name(english):
        return "n:attr", "it is part of a name"
    if _is_approximation(english):
        return "adv", "it modifies a number"
    if own == "n:on+X" and lexeme(english) in words("weekdays"):
        return "n:v+4", "it is a day of the week"
    if own == "v:fin" and not _is_reported(english):
        return "v:fin", "it is a clause with no conjunction"
    if own == "v:if+fin" and effective_parent(node)["gram/verbmod"] == "cdn" and node["gram/tense"] == "ant":
        return "v:kdyby+fin", "the condition is unreal"
    listed = mapping("transfer_formemes").get(own)
    return (listed, f"{own} always is") if listed else None


def _lemma(node: Node, run: Run) -> tuple[str, str, str] | None:
    """The lemma, its part of speech and the reason."""
    lemma, english = node["t_lemma"], source(node)
    form, own = lex(english)["form"], lexeme(english)
    if lemma == "#PersPron":
        is_doubtful = (
            (own == "it" and "coref_text.rf" not in node) or node.flag("is_reflexive") or english["formeme"] == "n:poss"
        )
        return None if is_doubtful else (lemma, "P", "synthesis picks the pronoun")
    if lemma == "#Neg":
        return "ne", "T", "it negates no verb"
    if _is_mark(node):
        # The lemma of a mark hides its shape, and only a hyphen inside a word stays a hyphen.
        mark = "–" if lemma == "-" and not lex(english).flag("no_space_after") else form or lemma
        return mapping("symbol_lemmas").get(mark, mark), "Z", "it is no word"
    if own in words("relatives") and (antecedent := node.link("coref_gram.rf")):
        relative = "jehož" if own == "whose" else "což" if formeme(source(antecedent)).pos == "v" else "který"
        return relative, "P", "it is a relative pronoun"
    if _is_approximation(english):
        return mapping("transfer_approximations")[own], "D", "it modifies a number"
    for listed, tag, czech, pos in table("transfer_closed"):
        if own == listed and lex(english)["tag"].startswith(tag):
            return czech, pos, "it belongs to a closed class"
    is_acronym = form.isupper() and len(form) > 1 and word_class(english) == "NNP"
    if is_acronym and not run.models.transfer.lemmas.counts.numbered(lemma_headword(own, "NNP")):
        return form, "N", "it is a name in capitals"
    return None


def _is_mark(node: Node) -> bool:
    """Punctuation, or a node that has no word and is no pronoun."""
    lemma, english = source(node)["t_lemma"], source(node)
    if lemma in ("#PersPron", "#Percnt"):
        return False
    return lemma in mapping("symbol_lemmas") or is_punctuation(lemma) or (lemma[:1] == "#" and lex(english) is english)


def _is_approximation(english: Node) -> bool:
    """*Some* in *some 30 people*, but not in *some people*."""
    if lexeme(english) not in mapping("transfer_approximations"):
        return False
    return "_" in lexeme(english) or bool(english.next and word_class(english.next) in ("CD", "$"))


def _is_apposed_name(english: Node) -> bool:
    """*Barack* in *Barack Obama* and *Janota* in *the minister Janota*, but not *the Obama administration*."""
    head = effective_parent(english)
    is_apposed = english.flag("is_name") and head.precedes(english) and not english.flag("is_parenthesis")
    return is_apposed or (english.flag("is_name_of_person") and head.flag("is_name_of_person"))


def _is_reported(clause: Node) -> bool:
    """Whether a *that* was left out: *he said she slept*, but not direct speech or *he asked why she slept*."""
    head, opening = effective_parent(clause), lex(clause.subtree()[0])
    introduced = opening["tag"].startswith("W") or is_punctuation(opening["form"]) or clause.flag("is_dsp_root")
    return not head.is_root and head.precedes(clause) and clause["functor"] in ("PAT", "ACT", "EFF") and not introduced
