"""Blocks that reshape a UD tree into a Prague one, where function words and conjunctions govern."""

from treeview.model import Node, Zone
from treeview.resources import words
from treeview.translate.analysis.afuns import relation
from treeview.translate.block import Run, block
from treeview.translate.syntax import CONNECTIVES, first, having, members, promote, word

CLAUSAL = ("nsubj", "csubj", "expl", "aux", "mark", "advcl", "parataxis", "discourse", "vocative", "cc", "punct")
FINAL_MARKS = ".!?…。！？؟।"
BRACKETS = {"(": ")", "–": "–", "—": "—"}


@block("analysis.names", layer="a")
def names(node: Node, run: Run) -> None:
    """Let the last word of a name govern the others: *Václav Havel* is headed by *Havel*."""
    parts = [child for child in node.children if child["deprel"][:4] == "flat" and node.precedes(child)]
    if parts and parts[-1]["tag"].startswith(("NN", "X")) and not parts[-1]["form"][:1].isdigit():
        take_over(parts[-1], "Atr", list(node.children))


@block("analysis.copulas", layer="a")
def copulas(node: Node, run: Run) -> None:
    """Make the copula the head of its clause, with the predicate below it: *is* governs *dog* and *old*."""
    if node["deprel"] != "cop" or node.parent.is_root:
        return
    predicate = node.parent
    adverbial = first(predicate.children, "deprel", "case") or predicate["upos"] == "ADV"
    lifted = [child for child in predicate.children if _belongs_to_clause(child, node)]
    take_over(node, "Adv" if adverbial else "Pnom", lifted)
    run.explain(node, f"{word(node)} links the subject with {word(predicate)}")


@block("analysis.modals", layer="a", language="en")
def modals(node: Node, run: Run) -> None:
    """Put a modal verb above its infinitive: *can* governs *swim*."""
    if node["deprel"] != "aux" or node["lemma"].lower() not in words("english_modals") or node.parent.is_root:
        return
    lifted = [
        child
        for child in node.parent.children
        if (_is_clause(child) if relation(child) == "conj" else relation(child) in CLAUSAL and relation(child) != "aux")
        or child["afun"] == "Neg"
        or child.precedes(node)
    ]
    take_over(node, "Obj", lifted)


@block("analysis.counted_nouns", layer="a", language="cs")
def counted_nouns(node: Node, run: Run) -> None:
    """Put a numeral above the genitive noun that it counts: *pět* governs *banánů*."""
    if node["deprel"] in ("nummod:gov", "det:numgov") and not node.parent.is_root:
        lifted = [child for child in node.parent.children if relation(child) in ("case", "cc", "mark")]
        take_over(node, "Atr", lifted)


@block("analysis.function_words", layer="a")
def function_words(node: Node, run: Run) -> None:
    """Put prepositions above their nouns and subordinating conjunctions above their clauses."""
    found = [c for c in node.children if c["afun"] in CONNECTIVES and c["deprel"] != "dep" and c["tag"] != "POS"]
    if not found or node["afun"] in CONNECTIVES:
        return
    for afun in ("AuxC", "AuxP"):
        if parts := list(having(found, "afun", afun)):
            # Of several words the last one is the head, as it is the one that governs the case.
            head, marks = parts[-1], list(having(node.children, "deprel", "punct"))
            opening = [mark for mark in marks if mark.precedes(parts[0]) and mark.precedes(node)]
            closing = [mark for mark in marks if node.precedes(mark)][::-1][: len(opening)]
            promote(head)
            head["deprel"] = "dep"  # or the word above would take it for its own
            for child in parts[:-1] + opening + closing:
                child.parent = head


@block("analysis.parentheses", layer="a")
def parentheses(node: Node, run: Run) -> None:
    """Mark the head of a phrase that stands in brackets or between dashes."""
    if node["form"] in BRACKETS and brackets(node.parent):
        node.parent["is_parenthesis_root"] = "1"


def brackets(head: Node) -> tuple[Node, ...]:
    """The two marks that enclose a phrase, if they hang on its head."""
    if head.is_root:
        return ()
    ends = head.subtree()
    start, end = ends[0], ends[-1]
    paired = BRACKETS.get(start["form"]) == end["form"] and start.parent is head is end.parent
    return (start, end) if paired and not (start.children or end.children) else ()


@block("analysis.final_punctuation")
def final_punctuation(zone: Zone, run: Run) -> None:
    """Hang the mark that ends the sentence under the root."""
    root = zone.trees["a"].root
    for top in root.children:
        for node in reversed(top.subtree()):
            if node["afun"] != "AuxG" or node.children or node is top:
                break
            if not node["form"].strip(FINAL_MARKS):
                node.parent, node["afun"] = root, "AuxK"
                break


def take_over(child: Node, afun: str, lifted: list[Node]) -> None:
    """The child takes its parent's place and labels, and the `lifted` nodes; the parent gets `afun`."""
    former = promote(child)
    relabel(child, members(former)[0]["afun"])
    relabel(former, afun)
    child["deprel"], former["deprel"] = former["deprel"], "dep"
    for node in lifted:
        if node is not child:
            node.parent = child


def relabel(node: Node, afun: str) -> None:
    """The function of a coordination stands on its members."""
    for member in members(node):
        member["afun"] = afun


def _is_clause(node: Node) -> bool:
    has_own = any(relation(child) in ("nsubj", "cop", "aux") for child in node.children)
    finite = node["tag"].startswith(("VBZ", "VBP", "VBD", "MD", "VB-", "Vp")) or node["feats/VerbForm"] == "Fin"
    return has_own or finite


def _belongs_to_clause(child: Node, copula: Node) -> bool:
    predicate = copula.parent
    if relation(child) == "conj":
        return _is_clause(child)
    if first(predicate.children, "deprel", "nsubj:outer", "csubj:outer"):  # *the trouble is that he left*
        return child.precedes(copula) or child["deprel"].endswith(":outer") or child.ord == len(child.tree.nodes)
    if relation(child) == "punct":
        return not (copula.precedes(child) and child.precedes(predicate))
    beyond = child.precedes(copula) == copula.precedes(predicate)
    adverb = relation(child) == "advmod" and not predicate["upos"].startswith("AD")
    return relation(child) in CLAUSAL or child["afun"] == "Neg" or beyond or adverb
