"""Blocks that reshape a UD tree into a Prague one, where function words and conjunctions govern."""

from treeview.model import Node, Zone
from treeview.resources import words
from treeview.translate.analysis.afuns import relation
from treeview.translate.block import Run, block
from treeview.translate.syntax import CONNECTIVES, first, having, promote, word

CLAUSAL = ("nsubj", "csubj", "expl", "aux", "mark", "advcl", "parataxis", "discourse", "vocative", "cc", "punct")
SHAREABLE = ("nsubj", "csubj", "expl", "aux", "mark", "case")


@block("analysis.names", layer="a")
def names(node: Node, run: Run) -> None:
    """Let the last word of a name govern the others: *Václav Havel* is headed by *Havel*."""
    parts = [child for child in node.children if relation(child) == "flat" and node.precedes(child)]
    if parts and parts[-1]["tag"].startswith(("NN", "X")):
        _take_over(parts[-1], "Atr", list(node.children))


@block("analysis.copulas", layer="a")
def copulas(node: Node, run: Run) -> None:
    """Make the copula the head of its clause, with the predicate below it: *is* governs *dog* and *old*."""
    if node["deprel"] != "cop" or node.parent.is_root:
        return
    predicate = node.parent
    adverbial = first(predicate.children, "deprel", "case") or predicate["upos"] == "ADV"
    lifted = [child for child in predicate.children if _belongs_to_clause(child, node)]
    _take_over(node, "Adv" if adverbial else "Pnom", lifted)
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
    _take_over(node, "Obj", lifted)


@block("analysis.counted_nouns", layer="a", language="cs")
def counted_nouns(node: Node, run: Run) -> None:
    """Put a numeral above the genitive noun that it counts: *pět* governs *banánů*."""
    if node["deprel"] in ("nummod:gov", "det:numgov") and not node.parent.is_root:
        lifted = [child for child in node.parent.children if relation(child) in ("case", "cc", "mark")]
        _take_over(node, "Atr", lifted)


@block("analysis.coordination", layer="a")
def coordination(node: Node, run: Run) -> None:
    """Make the last conjunction the head of a coordination: *and* governs *cats* and *dogs*."""
    later = [child for child in node.children if relation(child) == "conj" and node.precedes(child)]
    separators = [mark for conjunct in later for mark in _separators(conjunct)]
    if not separators:
        return
    head = max(separators, key=lambda mark: (relation(mark) == "cc", mark.ord))
    shared = [child for child in node.children if _is_shared(child, later)]
    head.parent = node
    _take_over(head, node["afun"], later + separators + shared)
    head["afun"] = "Coord"
    for conjunct in (node, *later):
        conjunct.update({"is_member": "1", "afun": node["afun"]})


@block("analysis.apposition", layer="a")
def apposition(node: Node, run: Run) -> None:
    """Make the comma the head of an apposition: *Prague, the capital*."""
    marks = _separators(node) if relation(node) == "appos" and node.parent.precedes(node) else ()
    if comma := first(marks, "form", ","):
        named = node.parent
        comma.parent = named
        _take_over(comma, named["afun"], [node, *having(named.children, "deprel", "case", "cc")])
        comma["afun"], node["afun"] = "Apos", named["afun"]
        node["is_member"] = named["is_member"] = "1"


@block("analysis.function_words", layer="a")
def function_words(node: Node, run: Run) -> None:
    """Put prepositions above their nouns and subordinating conjunctions above their clauses."""
    for kinds, afun in ((("mark", "advmod"), "AuxC"), (("case",), "AuxP")):
        found = [c for c in node.children if relation(c) in kinds and c["afun"] == afun and c["tag"] != "POS"]
        if not found or node["afun"] in CONNECTIVES:
            continue
        head = found[0]
        opening = [child for child in node.children if child["afun"] == "AuxX" and child.precedes(head)]
        promote(head)
        head["deprel"] = "dep"  # or the word above would take it for its own
        for child in found[1:] + opening:
            child.parent = head


@block("analysis.final_punctuation")
def final_punctuation(zone: Zone, run: Run) -> None:
    """Hang the mark that ends the sentence under the root."""
    root = zone.trees["a"].root
    for top in root.children:
        for node in reversed(top.subtree()):
            if node["afun"] != "AuxG" or node.children or node is top:
                break
            if not node["form"].strip(".!?…"):
                node.parent, node["afun"] = root, "AuxK"
                break


def _take_over(child: Node, afun: str, lifted: list[Node]) -> None:
    """The child takes its parent's place and labels, and the `lifted` nodes; the parent gets `afun`."""
    former = promote(child)
    child.update({"afun": former["afun"], "deprel": former["deprel"]})
    former.update({"afun": afun, "deprel": "dep"})
    for node in lifted:
        if node is not child:
            node.parent = child


def _is_clause(node: Node) -> bool:
    has_own = any(relation(child) in ("nsubj", "cop", "aux") for child in node.children)
    return has_own or node["tag"].startswith(("VBZ", "VBP", "VBD", "MD", "VB-", "Vp"))


def _belongs_to_clause(child: Node, copula: Node) -> bool:
    predicate = copula.parent
    if relation(child) == "conj":
        return _is_clause(child)
    if relation(child) == "punct":
        return not (copula.precedes(child) and child.precedes(predicate))
    beyond = child.precedes(copula) == copula.precedes(predicate)
    adverb = relation(child) == "advmod" and not predicate["upos"].startswith("AD")
    return relation(child) in CLAUSAL or child["afun"] == "Neg" or beyond or adverb


def _separators(conjunct: Node) -> list[Node]:
    marks = (c for c in conjunct.children if relation(c) == "cc" or c["form"] in words("separators"))
    return [mark for mark in marks if mark.precedes(conjunct)]


def _is_shared(child: Node, later: list[Node]) -> bool:
    """A function word or subject of the first conjunct serves the others too, unless they have their own."""
    kind = relation(child)
    if kind == "cc":
        return True
    if kind == "punct":
        return later[-1].precedes(child)
    taken = {relation(other) for conjunct in later for other in conjunct.children}
    if kind == "aux" and any(map(_is_clause, later)):
        return False
    # A reflexive particle and a possessive ending are part of their own word.
    return kind in SHAREABLE and kind not in taken and child["afun"] not in ("AuxT", "AuxR") and child["tag"] != "POS"
