"""Blocks that turn the finished a-tree into a sentence."""

from treeview.model import Node, Zone
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.morphology.tags import ANY, LENGTH, POSITIONS, retag
from treeview.translate.morphology.vocalization import vocalize
from treeview.translate.syntax import first, is_punctuation, word
from treeview.translate.synthesis.connectives import is_quote

# The categories that choose a form, by part of speech or, for verbs, by subtype.
RELEVANT = {
    "N": "gender number case negation",
    "A": "subpos gender number case grade negation",
    "P": "subpos gender number case person possgender possnumber",
    "C": "gender number case",
    "D": "grade negation",
    "J": "number person",
    "VB": "subpos number person tense negation",
    "Vi": "subpos number person negation",
    "Vp": "subpos gender number negation",
    "Vs": "subpos gender number negation",
    "Vf": "subpos negation",
    "Vc": "subpos number person",
}
DEFAULTS = {"N": {"number": "S"}, "A": {"gender": "I", "number": "S"}, "VB": {"tense": "P", "negation": "A"}}
# What to give up, in turn, when a word has no form with all its categories.
CONCESSIONS = ((), ("subpos",), ("gender",), ("grade",), ("number",), ("gender", "number", "person", "subpos"))


@block("synthesis.word_forms", layer="a")
def word_forms(node: Node, run: Run) -> None:
    """Generate each word from its lemma and categories: *zahrada*, locative singular → *zahradě*."""
    lemma, pos = node["lemma"], node["morphcat/pos"]
    kind = pos + node["morphcat/subpos"] if pos == "V" else pos
    wanted = {name: node[f"morphcat/{name}"] for name in RELEVANT.get(kind, "case").split()}
    wanted = {"pos": pos} | DEFAULTS.get(kind, {}) | {name: code for name, code in wanted.items() if code}
    node.update({"form": lemma, "tag": _plain_tag(wanted)})
    if (kind in RELEVANT and lemma[:1].isalpha() and pos != "J") or lemma in words("conditional_conjunctions"):
        particle = "_se" if pos == "V" and first(node.children, "afun", "AuxT") else ""  # *stojí*, but *stane se*
        for dropped in CONCESSIONS[:1] if pos == "V" else CONCESSIONS:
            pattern = retag(**{name: code for name, code in wanted.items() if name not in dropped})
            if found := run.models.generator.generate(lemma + particle, pattern):
                node.update({"form": found.form, "tag": found.tag})
                break


@block("synthesis.clitics")
def clitics(zone: Zone, run: Run) -> None:
    """Move the unstressed words to just after the first phrase of their clause: *včera jsem mu ho dal*."""
    clauses: dict[str, list[Node]] = {}
    for node in zone.trees["a"].nodes:
        if not is_punctuation(node["lemma"]):
            clauses.setdefault(node["clause_number"], []).append(node)
    for clause in clauses.values():
        unstressed = sorted(filter(_clitic_rank, clause), key=_clitic_rank)
        stressed = [node for node in clause if node not in unstressed and node["lemma"] not in ("a", "ale")]
        if not unstressed or not stressed:
            continue
        anchor = _end_of_first_phrase(stressed, unstressed)
        for clitic in unstressed:
            if clitic.previous is not anchor:
                run.explain(clitic, f"{word(clitic)} leans on {word(anchor)}")
            clitic.move_after(anchor)
            if clitic["lemma"] == anchor["lemma"] == "se" and anchor in unstressed:
                clitic.remove()  # two reflexive verbs share one particle
            else:
                anchor = clitic


@block("synthesis.vocalization", layer="a")
def vocalization(node: Node, run: Run) -> None:
    """Add a vowel to *k, s, v, z* where the next word would be hard to say: *ke škole*, *ve dvou*."""
    if node["afun"] == "AuxP" and node.next and (form := vocalize(node["lemma"], node.next["form"])) != node["form"]:
        node.update({"form": form, "tag": retag(node["tag"], subpos="V")})


@block("synthesis.quotation_marks")
def quotation_marks(zone: Zone, run: Run) -> None:
    """Set quotation marks against their words. Typographic ones become Czech: *“yes”* → *„ano“*."""
    quotes, is_open = [node for node in zone.trees["a"].nodes if is_quote(node)], False
    for node in quotes:
        previous = node.previous
        # A lone mark after punctuation closes a quotation from an earlier line.
        is_open = not (is_open or (node is quotes[-1] and previous is not None and previous["form"] in ",.!?"))
        (node if is_open or not previous else previous)["no_space_after"] = "1"
        node["form"] = '"' if node["lemma"] in "\"'" else "„" if is_open else "“"


@block("synthesis.sentence")
def sentence(zone: Zone, run: Run) -> None:
    """Set the spaces and the first capital, and join the words."""
    tree, starting = zone.trees["a"], True
    for node in tree.nodes:
        form = node["form"]
        if (starting or node.flag("is_capitalized")) and form[:1].isalnum():
            node["form"], starting = form[0].upper() + form[1:], False
        starting = starting or node["afun"] == "AuxK" or (is_quote(node) and _follows_colon(node))
        if node.previous and form in words("closing_marks") | words("joining_marks"):
            node.previous["no_space_after"] = "1"
        if form in words("opening_marks") | words("joining_marks"):
            node["no_space_after"] = "1"
    zone["sentence"] = tree.text()


def _follows_colon(node: Node) -> bool:
    return node.previous is not None and node.previous["form"] == ":"


def _plain_tag(categories: dict[str, str]) -> str:
    subpos = {"Z": ":", "R": "R", "J": "^" if len(categories) == 1 else ",", "N": "N", "A": "A", "T": "T", "D": "b"}
    known = {"subpos": subpos.get(categories["pos"], "=" if categories["pos"] == "C" else "-")} | categories
    return retag("-" * LENGTH, **{name: code for name, code in known.items() if name in POSITIONS and code != ANY})


def _clitic_rank(node: Node) -> int:
    """0 for a stressed word. The order is auxiliary, reflexive, dative, accusative, *však*."""
    subpos, case = node["morphcat/subpos"], node["morphcat/case"]
    if node["morphcat/pos"] == "V":
        return int(node["afun"] == "AuxV" and not node["morphcat/negation"])
    if node["lemma"] == "však" and not node.children:
        return 5
    if node["morphcat/pos"] != "P" or node.parent["morphcat/pos"] != "V" or node.children:
        return 0
    if subpos == "7":
        return 2
    return int(case) if case in ("3", "4") and (subpos in ("H", "P") or node["form"] == "to") else 0


def _end_of_first_phrase(stressed: list[Node], unstressed: list[Node]) -> Node:
    top = stressed[0]
    if top["afun"] == "AuxC":
        return next((node for node in stressed if node.next not in stressed or node.next["afun"] != "AuxC"), top)
    while top.parent in stressed and "V" not in (top["morphcat/pos"], top.parent["morphcat/pos"]):
        top = top.parent
    if top["morphcat/pos"] == "V":
        return top
    end = [node for node in top.subtree() if node not in unstressed][-1]
    # A relative clause inside the first phrase ends with a comma, and the clitic comes after it.
    return end.next if end not in stressed and end.next and end.next["afun"] == "AuxX" else end
