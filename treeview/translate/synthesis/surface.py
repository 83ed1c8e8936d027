"""Blocks that turn the finished a-tree into a sentence."""

from treeview.model import Node, Zone
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.morphology.generator import Form, Generator
from treeview.translate.morphology.tags import ANY, LENGTH, POSITIONS, retag
from treeview.translate.morphology.vocalization import vocalize
from treeview.translate.syntax import first, word
from treeview.translate.synthesis.phrases import described, is_attested, is_mark, is_quote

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
    "Ve": "subpos gender number negation",
    "Vm": "subpos gender number negation",
    "Vf": "subpos negation",
    "Vc": "subpos number person",
}
DEFAULTS = {"A": {"gender": "I", "number": "S"}}
# What to give up, in turn, when a word has no form with all its categories.
CONCESSIONS = ((), ("subpos",), ("gender",), ("grade",), ("number",), ("gender", "number", "person", "subpos"))
PLAIN_SUBTYPES = {"Z": ":", "R": "R", "N": "N", "A": "A", "T": "T", "D": "b", "C": "=", "I": "I", "X": "@"}


@block("synthesis.word_forms", layer="a")
def word_forms(node: Node, run: Run) -> None:
    """Generate each word from its lemma and categories: *zahrada*, locative singular → *zahradě*."""
    lemma, pos = node["lemma"], node["morphcat/pos"]
    kind = pos + node["morphcat/subpos"] if pos == "V" else pos
    wanted = {name: node[f"morphcat/{name}"] for name in RELEVANT.get(kind, "case").split()}
    wanted = {"pos": pos} | DEFAULTS.get(kind, {}) | {name: code for name, code in wanted.items() if code}
    inflects = (kind in RELEVANT and pos != "J") or lemma in words("conditional_conjunctions")
    if not inflects or not lemma[-1:].isalpha() or _is_indeclinable(node):
        node.update({"form": lemma, "tag": _plain_tag(node, wanted)})
    elif found := _generate(node, wanted, run.models.generator):
        node.update({"form": _short_dative(node, found.form, run.models.generator), "tag": found.tag})
        shown = described(node, *(name for name in wanted if name in ("person", "gender", "number", "case")))
        if found.guessed and (found.form != lemma or wanted.get("case", "1") != "1"):
            run.explain(node, f"{word(node)} is a guess: this form of “{lemma}” is made like those of similar words")
        elif found.form != lemma and shown:
            run.explain(node, f"this form is {shown}")
    else:
        node.update({"form": lemma, "tag": _plain_tag(node, wanted)})
        run.explain(node, f"no form of “{lemma}” fits its categories, so the lemma stands for it")


@block("synthesis.vocalization", layer="a")
def vocalization(node: Node, run: Run) -> None:
    """Add a vowel to *k, s, v, z* where the next word would be hard to say: *ke škole*, *ve dvou*."""
    following = node.next if node["afun"] == "AuxP" or node["tag"].startswith("R") else None
    if following and is_quote(following):
        following = following.next
    if following and (form := vocalize(node["lemma"], following["form"])) != node["lemma"]:
        node.update({"form": form, "tag": retag(node["tag"], subpos="V")})
        run.explain(node, f"“{node['lemma']}” would be hard to say before {word(following)}")


@block("synthesis.capitals")
def capitals(zone: Zone, run: Run) -> None:
    """Begin each sentence, direct speech and name with a capital."""
    starting = True
    for node in zone.trees["a"].nodes:
        form, starting = node["form"], starting or node.flag("starts_sentence")
        if (starting or node.flag("is_capitalized")) and form[:1].islower() and not form[1:2].isupper():
            node["form"] = form[0].upper() + form[1:]
            run.explain(node, f"{word(node)} begins a {'sentence' if starting else 'name'}")
        opens_speech = is_quote(node) and node.previous is not None and node.previous["form"] == ":"
        starting = (starting and not form[:1].isalnum()) or node["afun"] == "AuxK" or opens_speech


@block("synthesis.sentence")
def sentence(zone: Zone, run: Run) -> None:
    """Set the spaces, drop a mark or a preposition that came twice, and join the words."""
    tree = zone.trees["a"]
    for node in tree.nodes:
        before = node.previous
        if before and before["form"] == node["form"] and (node["form"] == "," or node["afun"] == "AuxP"):
            run.explain(before, f"{word(node)} came twice")
            node.remove()
    opening = {node for node in tree.nodes if is_quote(node) and node.flag("no_space_after")}
    for node in tree.nodes:
        form = node["form"]
        joins = _joins(node)
        closes = form in words("closing_marks") or (is_quote(node) and node not in opening)
        if node.previous and (joins or closes or (form[:1] == "-" and form[1:2].isalpha())):
            node.previous["no_space_after"] = "1"
        if joins or form in words("opening_marks"):
            node["no_space_after"] = "1"
    zone["sentence"] = tree.text()


def _generate(node: Node, wanted: dict[str, str], generator: Generator) -> Form | None:
    lemma, pos = node["lemma"], wanted["pos"]
    is_titled = pos != "N" and lemma.istitle() and not generator.knows(lemma, pos)  # the Nový of Nový Zéland
    particle = "_se" if pos == "V" and first(node.children, "afun", "AuxT") else ""  # *stojí*, but *stane se*
    for dropped in CONCESSIONS[:1] if pos == "V" else CONCESSIONS:
        pattern = retag(**{name: code for name, code in wanted.items() if name not in dropped})
        if found := generator.generate((lemma.lower() if is_titled else lemma) + particle, pattern):
            return found._replace(form=found.form.capitalize()) if is_titled else found
    return None


def _short_dative(node: Node, form: str, generator: Generator) -> str:
    """Only the last of a man's titles and names ends in *-ovi*: *prezidentu Nelsonu Mandelovi*."""
    head, case = node.parent, node["morphcat/case"]
    if not (
        form.endswith("ovi") and node.precedes(head) and (head["morphcat/pos"], head["morphcat/case"]) == ("N", case)
    ):
        return form
    genitive = generator.generate(node["lemma"], retag(pos="N", gender="M", number="S", case="2"))
    ending = {"a": "u", "e": "i"}.get(genitive.form[-1]) if genitive and node["lemma"][-1] not in "aeioy" else None
    return form.removesuffix("ovi") + ending if ending else form


def _is_indeclinable(node: Node) -> bool:
    """A formeme without a case, such as *n:X*, leaves a name or an abbreviation as it is."""
    if node["morphcat/pos"] != "N":
        return False
    return any(formeme(owner).form == "X" for owner in node.referrers("a/lex.rf")) or (
        node.next is not None and node.next["lemma"] == "." and node.next.parent is node
    )


def _joins(node: Node) -> bool:
    """A hyphen or a slash between two words has no spaces, but a hyphen between phrases is a dash."""
    before, after = node.previous, node.next
    if node["form"] not in words("joining_marks") or not before or not after or is_mark(before) or is_mark(after):
        return False
    if node["form"] != "-" or after["form"] == "li":
        return True
    if all(map(is_attested, node.referrers("a/lex.rf"))) and before["morphcat/pos"] != "A":
        return False  # Czech text is tokenized so that most compounds stay whole
    related = before.parent is after or after.parent is before or before.parent is after.parent
    return related and "V" not in (before["morphcat/pos"], after["morphcat/pos"])


def _plain_tag(node: Node, categories: dict[str, str]) -> str:
    pos = categories["pos"]
    subpos = ("," if node["afun"] == "AuxC" else "^") if pos == "J" else PLAIN_SUBTYPES.get(pos, "-")
    known = {"subpos": subpos} | categories
    return retag("-" * LENGTH, **{name: code for name, code in known.items() if name in POSITIONS and code != ANY})
