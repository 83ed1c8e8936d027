"""Commas, which Czech sets by grammar and English by ear."""

from treeview.model import Node
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.depfix.confidence import UNFITTED, sureness
from treeview.translate.depfix.edits import add_after, delete, move_after
from treeview.translate.depfix.firing import added_word, fix
from treeview.translate.depfix.guards import QUOTES, counterpart, is_finite, is_verb, lower, of
from treeview.translate.syntax import first, is_coordination, members, word

RELATIVES = ("který", "jenž", "což", "kde", "kdy", "kdo", "co")


@block("depfix.needless_comma", layer="a")
def needless_comma(node: Node, run: Run) -> None:
    """No comma follows an opening phrase or a subject: *V roce 2006, vláda padla* → *V roce 2006 vláda padla*."""
    before, after = node.previous, node.next
    if node["form"] != "," or not (before and after) or node.flag("no_space_after") or is_coordination(node):
        return
    opening = _stretch_before(node)
    if not opening or any(map(is_finite, opening)) or of(after, "pos") in "JZ" or after["lemma"] in RELATIVES:
        return
    # The phrase must belong to a verb that comes after the comma, with no other comma before that verb.
    tops = [other for other in opening if other.parent not in opening and other["form"].isalnum()]
    verb = members(tops[-1].parent)[0] if tops else node
    if not (is_verb(verb) and node.precedes(verb)):
        return
    start, english = opening[0].previous, counterpart(before)
    theirs = english.next if english else None
    top = tops[-1]
    cues = {
        f"phrase is {members(top)[0]['afun']}": 1,
        "opens the sentence": start is None or start["form"] in QUOTES,
        "after a comma": bool(start and start["form"] == ","),
        "copied from English": bool(theirs and theirs["form"] == ","),
        "another comma before the verb": any(o["form"] == "," for o in node.tree.nodes[node.ord : verb.ord]),
        "verb follows": is_verb(after) or after["tag"].startswith("P7"),
        "nominative follows": of(after, "case") == "1",
        "preposition follows": of(after, "pos") == "R",
        "one word": len(opening) == 1,
        "long phrase": len(opening) > 6,
        "several phrases": len(tops) > 1,
        "sure phrase": sureness(top) - 1,
        "interjection": lower(before) in words("set_off_by_commas"),
    }
    fix(node, run, f"no comma parts {word(top)} from its verb, {word(verb)}", [delete(node)], None, cues)


@block("depfix.coordination_comma", layer="a")
def coordination_comma(node: Node, run: Run) -> None:
    """No comma stands before an *a* that only joins: *chléb, sýr, a víno* → *chléb, sýr a víno*."""
    conjunction, before = node.next, node.previous
    if node["form"] != "," or not (before and conjunction and conjunction.next and lower(conjunction) in ("a", "nebo")):
        return
    conjuncts, following = members(conjunction), lower(conjunction.next)
    left = [member for member in conjuncts if member.precedes(node)]
    if (
        not left
        or left == conjuncts
        or following in words("not_only_joining")
        or conjunction.next["lemma"] in RELATIVES
    ):
        return
    # The comma may close a clause or an apposition inside the first conjunct.
    inner = [other for other in left[-1].subtree() if other.precedes(node)]
    if any(other["form"] == "," for other in inner[1:]):
        return
    english, right = counterpart(conjunction), conjuncts[len(left)]
    cues = {
        "clauses": is_verb(right),
        "own subject": first(right.children, "afun", "Sb") is not None,
        "list": len(left) > 1,
        "nebo": lower(conjunction) == "nebo",
        "copied from English": bool(english and english.previous and english.previous["form"] == ","),
        "earlier comma": any(other["form"] == "," for other in node.tree.nodes[: node.ord - 1]),
        "sure conjunct": min(sureness(right), sureness(left[-1])) - 1,
    }
    fix(node, run, f"{word(conjunction)} only joins, and takes no comma", [delete(node)], None, cues)


@block("depfix.clause_comma", layer="a")
def clause_comma(node: Node, run: Run) -> None:
    """Commas enclose a subordinate clause: *Muž, který přišel je tu* → *Muž, který přišel, je tu*."""
    is_conjunction = node["afun"] == "AuxC" and any(is_finite(m) for child in node.children for m in members(child))
    if not is_conjunction and not (is_finite(node) and node["afun"] in ("Atr", "Sb", "Obj")):
        return
    clause = [part for part in node.subtree() if of(part, "pos") != "Z"]
    opener = next((part for part in clause[:2] if part is node or part["lemma"] in RELATIVES), None)
    if not opener or (opener is node and not is_conjunction) or node.parent.is_root:
        return
    before, after = clause[0].previous, clause[-1].next
    cues: dict[str, float] = {
        f"clause with {opener['lemma']}": opener["lemma"] in ("že", "který", "aby", "než", "jako")
    }
    if before and of(before, "pos") in "NVAP" and before["form"].isalpha():
        is_required = is_verb(before) and lower(clause[0]) in ("že", "aby", "zda")
        reason = f"a comma opens the clause with {word(opener)}"
        _add_comma(before, node, run, reason, cues | {"opening": 1}, UNFITTED if is_required else None)
    if after and of(after, "pos") != "Z" and (clause[-1].precedes(node.parent) or _resumes(node, after)):
        cues |= {"closing": 1, "verb follows": is_verb(after), "conjunction follows": of(after, "pos") == "J"}
        cues["sure end"] = min(map(sureness, (after, clause[-1], node))) - 1
        _add_comma(clause[-1], node, run, f"a comma closes the clause with {word(opener)}", cues)


@block("depfix.quote_punctuation", layer="a")
def quote_punctuation(node: Node, run: Run) -> None:
    """Punctuation stays outside a quoted phrase: *za "silná slova."* → *za "silná slova".*"""
    closing = node.next
    if node["form"] not in (",", ".") or not (closing and closing["form"] in QUOTES and node.flag("no_space_after")):
        return
    quotes = [other for other in node.tree.nodes[: node.ord] if other["form"] in QUOTES]
    if len(quotes) % 2 == 0 or not (before := quotes[-1].previous) or not before["form"].isalnum():
        return
    quoted = node.tree.nodes[quotes[-1].ord : node.ord - 1]
    if quoted:
        cues = {
            "has a verb": any(map(is_finite, quoted)),
            "has a capital": quoted[0]["form"][0].isupper(),
            "comma": node["form"] == ",",
            "Czech quotes": closing["form"] != '"',
        }
        fix(node, run, "only a part of the sentence is quoted", move_after([node], closing), None, cues)


def _stretch_before(comma: Node) -> list[Node]:
    """The words since the last punctuation mark or conjunction that opens a clause."""
    found: list[Node] = []
    for node in reversed(comma.tree.nodes[: comma.ord - 1]):
        if node["form"] in (",", ":", ";", *QUOTES) or node["afun"] in ("AuxC", "AuxK"):
            break
        found.insert(0, node)
    return found


def _resumes(clause: Node, after: Node) -> bool:
    """Whether the clause stands inside another one, which goes on with this word."""
    above = next((other for other in clause.ancestors() if is_finite(other)), None)
    return above is not None and of(after, "pos") != "J" and above.dominates(after)


def _add_comma(
    last: Node, clause: Node, run: Run, reason: str, cues: dict[str, float], confidence: float | None = None
) -> None:
    edits = [add_after(",", last)]
    if not last.flag("fused_with_next") and (firing := fix(last, run, reason, edits, None, cues, "", confidence)):
        added_word(firing, clause, lemma=",", tag="Z:-------------", afun="AuxX")
