"""Blocks that put the Czech t-nodes in Czech word order."""

from itertools import combinations
from math import log2

from treeview.model import Node, Zone
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme, subject
from treeview.translate.syntax import (
    aux,
    first,
    is_coordination,
    is_punctuation,
    lex,
    members,
    whole_coordination,
    word,
)
from treeview.translate.transfer.candidates import chosen, source
from treeview.translate.transfer.names import is_kept_in_name
from treeview.translate.transfer.questions import LARGEST_FAMILY, Source, lexeme


@block("transfer.word_order")
def word_order(zone: Zone, run: Run, margin: float = 1.0) -> None:
    """Reorder each head and its children as translators would: *came yesterday* → *včera přišel*.

    A classifier judges every two of them. A phrase moves if that gains `margin` bits, but never across punctuation.
    """
    nodes = [node for node in zone.trees["t"].nodes if _is_translated(node)]
    families = {head: sorted((head, *head.children), key=lambda node: node.ord) for head in nodes}
    families = {h: own for h, own in families.items() if len(own) <= LARGEST_FAMILY and not is_coordination(h)}
    pairs = [(head, *two) for head, own in families.items() for two in combinations(filter(_is_translated, own), 2)]
    if not pairs:
        return
    english, czech = Source(source(nodes[0]).tree.zone, run.models), {source(node): chosen(node) for node in nodes}
    asked = [english.order_question(source(head), source(left), source(right), czech) for head, left, right in pairs]
    gains: dict[tuple[Node, Node], float] = {}
    for (_, left, right), chances in zip(pairs, run.models.transfer.order.answer(asked), strict=True):
        gain = log2((chances.get("swap", 0) + 1e-3) / (chances.get("keep", 0) + 1e-3))
        gains[left, right], gains[right, left] = gain, -gain
    for head, family in families.items():
        while (move := max(_moves(family, gains), default=(0, 0, 0)))[0] > max(margin, 0):
            node, passed = family[move[1]], family[move[2]]
            ends = [passed] if passed is head else passed.subtree()
            if move[2] < move[1]:
                node.move_before(ends[0], subtree=node is not head)
            else:
                node.move_after(ends[-1], subtree=node is not head)
            family.insert(move[2], family.pop(move[1]))
            run.explain(node, f"{word(node)} goes {'before' if move[2] < move[1] else 'after'} {word(passed)}")


@block("transfer.attribute_order", layer="t")
def attribute_order(node: Node, run: Run) -> None:
    """Adjectives go before their noun, genitives and clauses after it: *egg production* → *výroba vajec*."""
    if formeme(node).pos != "n":
        return
    for child in node.children:
        pos, _, form = formeme(members(child)[0])
        if child.precedes(node) and pos in ("n", "v") and form not in ("attr", "elided") and not _opens_phrase(child):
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
    reports = speech and lexeme(english) in words("reporting_verbs") and not formeme(speech[-1]).function_words
    asks = node["sentmod"] == "inter" and any(verb.precedes(lex(source(actor))) for verb in aux(english))
    if reports or asks:
        node.move_before(actor.subtree()[0])
        run.explain(node, f"{word(node)} {'follows the speech' if reports else 'opens the question'}")


@block("transfer.existence", layer="t")
def existence(node: Node, run: Run) -> None:
    """*There is a dog in the garden* starts with the place: *V zahradě je pes*."""
    if node["t_lemma"] != "být" or node.subtree()[0] is not node or not first(aux(source(node)), "tag", "EX"):
        return
    for place in [child for child in node.children if formeme(child).case and formeme(child).function_words][-1:]:
        place.move_before(node, subtree=True)
        run.explain(place, f"the place, {word(place)}, comes first")


@block("transfer.early_words", layer="t")
def early_words(node: Node, run: Run) -> None:
    """*Dost* and *ještě* precede their head, and an object pronoun stays by its verb: *big enough* → *dost velký*."""
    head = node.parent
    if head.is_root or node.children or node.flag("is_member") or node.precedes(head):
        return
    if node["t_lemma"] in words("early_words"):
        node.move_before(head)
        run.explain(node, f"{word(node)} precedes {word(head)}")
    elif node["t_lemma"] == "#PersPron" and node["formeme"] in ("n:3", "n:4") and node.previous is not head:
        node.move_after(head)
        run.explain(node, f"the pronoun stays beside {word(head)}")


def _is_translated(node: Node) -> bool:
    return "a/lex.rf" in source(node) and not is_punctuation(node["t_lemma"])


def _moves(family: list[Node], gains: dict[tuple[Node, Node], float]) -> list[tuple[float, int, int]]:
    """The gain of taking each member from its place to each other that it can reach."""
    moves, fixed = [], [_is_fixed(node) and not node.dominates(family[at - 1]) for at, node in enumerate(family)]
    for start, node in enumerate(family):
        for places in (range(start - 1, -1, -1), range(start + 1, len(family))) if _is_translated(node) else ():
            gain = 0.0
            for place in places:
                if fixed[start] or fixed[place]:
                    break
                gain += gains.get((family[place], node) if place < start else (node, family[place]), 0)
                moves.append((gain, start, place))
    return moves


def _is_fixed(node: Node) -> bool:
    """Nothing passes a mark, a parenthesis, a question word or a word of a name."""
    asks = any(lex(source(word))["tag"].startswith("W") for word in (node, *node.children[:1]))
    is_set_off = is_punctuation(node["t_lemma"]) or node.flag("is_parenthesis")
    is_named = node["formeme"] == "n:attr" and (node.parent.flag("is_name_of_person") or _is_title(node))
    return is_set_off or (asks and formeme(node).pos != "v") or is_kept_in_name(node) or is_named


def _is_light(adjective: Node) -> bool:
    """*Five* in *$5* or a lone adjective, but not *dům postavený loni*."""
    return is_coordination(adjective) or all(child.precedes(adjective) for child in adjective.children)


def _opens_phrase(child: Node) -> bool:
    """What stood before the noun with a preposition, as in *in Prague, a city*, was no attribute."""
    return bool(formeme(source(members(child)[0])).function_words) or source(child)["formeme"] in ("v:fin", "n:subj")


def _is_title(node: Node) -> bool:
    return node.parent.flag("is_name") and lexeme(source(node)).rstrip(".") in words("titles")
