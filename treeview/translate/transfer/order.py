"""Blocks that put the Czech t-nodes in Czech word order."""

from treeview.model import Node
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme, subject
from treeview.translate.syntax import aux, first, is_coordination, lex, members, whole_coordination, word
from treeview.translate.transfer.choice import source
from treeview.translate.transfer.questions import name


@block("transfer.attribute_order", layer="t")
def attribute_order(node: Node, run: Run) -> None:
    """Adjectives go before their noun, genitives and clauses after it: *egg production* → *výroba vajec*."""
    if formeme(node).pos != "n":
        return
    for child in node.children:
        pos, _, form = formeme(members(child)[0])
        if child.precedes(node) and pos in ("n", "v") and form != "attr" and not _opens_phrase(child):
            child.move_after(node, subtree=True)
            run.explain(child, f"{word(child)} follows {word(node)}")
        elif node.precedes(child) and pos == "adj" and not child.flag("is_parenthesis") and _is_light(child):
            child.move_before(node, subtree=True)
            run.explain(child, f"{word(child)} precedes {word(node)}")


@block("transfer.verb_order", layer="t")
def verb_order(node: Node, run: Run) -> None:
    """The verb goes before its subject after direct speech and in a question: *…,“ řekl Jan*; *Spí pes?*"""
    actor = subject(node)
    if not actor or whole_coordination(actor).parent is not node or node.precedes(actor):
        return
    actor, english = whole_coordination(actor), source(node)
    speech = [child for child in node.children if child.precedes(actor) and formeme(members(child)[0]).is_finite]
    reports = speech and name(english) in words("reporting_verbs") and not formeme(speech[-1]).function_words
    asks = node["sentmod"] == "inter" and any(verb.precedes(lex(source(actor))) for verb in aux(english))
    if reports or asks:
        node.move_before(actor.subtree()[0])


@block("transfer.existence", layer="t")
def existence(node: Node, run: Run) -> None:
    """*There is a dog in the garden* starts with the place: *V zahradě je pes*."""
    last = node.children[-1] if node.children else node
    starts = node.subtree()[0] is node and node["t_lemma"] == "být"
    if starts and first(aux(source(node)), "tag", "EX") and formeme(last).pos == "n" and formeme(last).function_words:
        last.move_before(node, subtree=True)


@block("transfer.name_capitals", layer="t")
def name_capitals(node: Node, run: Run) -> None:
    """A translated name has a capital on its first word only: *World Bank* → *Světová banka*."""
    parts = [child for child in node.children if child.flag("is_name") and child["formeme"] == "adj:attr"]
    if node.flag("is_name") and parts and not node.flag("is_name_of_person"):
        parts[0]["is_capitalized"] = "1"


def _is_light(adjective: Node) -> bool:
    """*Five* in *$5* or a lone adjective, but not *dům postavený loni*."""
    return is_coordination(adjective) or all(child.precedes(adjective) for child in adjective.children)


def _opens_phrase(child: Node) -> bool:
    """What stood before the noun with a preposition, as in *in Prague, a city*, was no attribute."""
    return bool(formeme(source(members(child)[0])).function_words) or source(child)["formeme"] in ("v:fin", "n:subj")
