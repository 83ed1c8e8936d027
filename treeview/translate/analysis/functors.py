"""Functors of content words: by rule, and for Czech then by a classifier that has the rule's answer as a clue."""

import json
from collections import Counter
from functools import cache
from pathlib import Path

from treeview.model import Node
from treeview.resources import mapping, table, words
from treeview.translate.analysis.formemes import phrase_afun
from treeview.translate.analysis.grammatemes import REFLEXIVE_VOICES
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.syntax import effective_parent, lex, whole_coordination, word

UNKNOWN = "???"
RULE_PRIOR = 3.0  # where the classifier has seen nothing, the rule stands
DEVERBAL_ENDINGS = ("ání", "ení", "ění", "tí", "tion", "ing", "ment")
DIRECTIONS_IN_TIME = {"DIR1": "TSIN", "DIR2": "TPAR", "DIR3": "TTILL"}


class FunctorModel:
    """A linear classifier: each feature of a node votes for some functors and against others."""

    def __init__(self, weights: dict[str, dict[str, float]]) -> None:
        self.weights = weights

    @classmethod
    def read(cls, folder: Path) -> "FunctorModel":
        return cls(json.loads((folder / "weights.json").read_text("utf-8")))

    def predict(self, rule: str, features: list[str]) -> str:
        scores = {rule: RULE_PRIOR}
        for feature in features:
            for functor, weight in self.weights.get(feature, {}).items():
                scores[functor] = scores.get(functor, 0) + weight
        return max(scores, key=scores.__getitem__)


@block("analysis.functors", layer="t")
def functors(node: Node, run: Run) -> None:
    """Guess each node's role from its function, formeme and meaning: a subject is usually the actor, ACT."""
    if not node["functor"]:
        node["functor"] = _functor(node)


@block("analysis.learned_functors", layer="t", language="cs")
def learned_functors(node: Node, run: Run) -> None:
    """Correct the guesses by what annotators chose in like cases: in *smlouva o obchodu* the trade is PAT."""
    if is_open_choice(node):
        guess = node["functor"]
        node["functor"] = run.models.load(FunctorModel.read, "functors").predict(guess, features(node))
        if guess != node["functor"]:
            run.explain(node, f"the rules say {guess}, but words like {word(node)} are more often {node['functor']}")


def is_open_choice(node: Node) -> bool:
    """The rules are trusted on particles, conjunctions, symbols, main verbs and the subjects of verbs."""
    if node["nodetype"] not in ("complex", "qcomplex") or node["formeme"] == "x" or node.flag("is_generated"):
        return False
    head = effective_parent(node)
    if head.is_root or head["gram/diathesis"] == "disp" or node["functor"] == "VOCAT":  # the samples hardly have these
        return False
    return not (phrase_afun(node) == "Sb" and node["functor"] in ("ACT", "PAT"))


def features(node: Node) -> list[str]:
    """What the classifier sees, once the rules have given their functor."""
    head, content = effective_parent(node), lex(node)
    rule, shape, function, name = node["functor"], node["formeme"], phrase_afun(node), node["t_lemma"].lower()
    above, kind = head["t_lemma"].lower(), head["gram/sempos"]
    name = f"{len(name)} digits" if name.isdigit() else name
    sort = f"{content['tag'][:2]} {node['is_name']}{node['is_name_of_person']} {node['gram/gender'] == 'anim'}"
    siblings = Counter(child["formeme"] for child in head.children if child is not node)
    return [
        f"rule {rule}",
        f"rule, afun {rule} {function}",
        f"rule, head {rule} {kind}",
        f"rule, formeme {rule} {shape}",
        f"formeme, afun {shape} {function}",
        f"formeme, head {shape} {kind} {node.precedes(head)}",
        f"formeme, sort {shape} {sort} {kind[:1]}",
        f"formeme, sort of head {shape} {head['is_name']} {head['gram/gender']} {head['gram/diathesis']}",
        f"formeme, object {shape} {'n:4' in siblings} {kind[:1]} {function}",
        f"formeme, ending of head {shape} {above[-3:]}",
        f"formeme, lemma of head {shape} {above}",
        f"formeme, lemma {shape} {name}",
        f"formeme, ending {shape} {name[-3:]}",
        f"afun, head {function} {kind} {content['tag'][:1]}",
        f"afun, lemma of head {function} {above}",
        f"lemma {name}",
    ]


@cache
def _listed(name: str) -> dict[str, str]:
    return {member: functor for functor, members in table(name) for member in members.split()}


def _functor(node: Node) -> str:
    head, function, shape = effective_parent(node), phrase_afun(node), formeme(node)
    if shape.pos == "x":
        return UNKNOWN
    if shape.case == "5":
        return "VOCAT"
    if whole_coordination(node).flag("is_parenthesis") and function not in ("Atr", "Adv", "Obj"):
        return "PAR"
    if head.is_root and (shape.pos == "v" or not (shape.function_words or shape.pos == "adv")):
        return "PRED" if shape.pos == "v" else "DENOM"
    if function == "Pred":
        return "PAR"
    passive = head.flag("is_passive") or head["gram/diathesis"] in REFLEXIVE_VOICES
    if function == "Sb" or node["formeme"] == "n:subj":
        return "PAT" if passive else "ADDR" if head["gram/diathesis"] == "recip" else "ACT"
    agent = "n:3" if head["gram/diathesis"] == "disp" else "n:7" if function == "Obj" else ""
    if passive and node["formeme"] in ("n:by+X", agent):
        return "ACT"
    if function in ("Atv", "AtvV"):
        return "COMPL"
    if shape.pos == "adv":
        unlisted = {"n": "RSTR", "adj": "EXT", "adv": "EXT"}.get(formeme(head).pos, "MANN")
        return _listed("adverb_functors").get(node["t_lemma"].lower(), unlisted)
    if shape.form in ("attr", "rc") and function != "Obj":
        # The English treebanks have a functor for the parts of a name.
        named = node.flag("is_name") and head.flag("is_name") and node["t_lemma"].lower() not in words("titles")
        return "NE" if named and node.tree.language == "en" else "RSTR"
    if shape.function_words and (
        governed := _listed("valency_functors").get(f"{head['t_lemma']}+{shape.function_words[-1]}")
    ):
        return governed
    if function in ("Obj", "Pnom") or node["formeme"] in ("n:obj", "n:obj1", "n:obj2", "adj:compl"):
        return _actant(node, head)
    return _time(node, function) or _adjunct(node, head)


def _actant(node: Node, verb: Node) -> str:
    shape = formeme(node)
    if shape.pos == "v":
        return "EFF" if shape.is_finite and verb["t_lemma"] in words("saying_verbs") else "PAT"
    if node["formeme"] in ("n:obj", "n:4") and verb["t_lemma"] in words("addressing_verbs"):
        told = any(child is not node and phrase_afun(child) == "Obj" for child in verb.children)
        return "ADDR" if told or node["t_lemma"] == "#PersPron" or node.flag("is_name") else "PAT"
    if shape.pos == "adj" and lex(node)["afun"] == "Obj" and any(c["formeme"] == "n:obj" for c in verb.children):
        return "EFF"  # *found it useful*
    return mapping("actant_functors").get(node["formeme"], "PAT")


def _time(node: Node, function: str) -> str:
    name, shape = node["t_lemma"].lower(), formeme(node)
    is_year = len(name) == 4 and name.isdigit() and name[0] in "12"
    if not (name in words("time_words") or is_year) or not (shape.function_words or function == "Adv"):
        return ""
    if any(child["gram/indeftype"] == "total2" for child in node.children):  # *every day*
        return "THO"
    counted = any(child["gram/numertype"] == "basic" and child.precedes(node) for child in node.children)
    if node["formeme"] == "n:for+X" or (counted and node["formeme"] in ("n:4", "n:adv", "n:za+4", "n:po+4")):
        return "THL"
    marked = mapping("formeme_functors").get(node["formeme"], "")
    if node["formeme"] in ("n:of+X", "n:o+4", "n:than+X"):
        return marked
    return marked if marked.startswith("T") else DIRECTIONS_IN_TIME.get(marked, "TWHEN")


def _adjunct(node: Node, head: Node) -> str:
    shape, above = formeme(node), head["t_lemma"].lower()
    if node["formeme"] in ("n:2", "n:of+X") and formeme(head).pos != "v":
        if above in words("quantity_nouns") or ".quant." in head["gram/sempos"] or head["nodetype"] == "qcomplex":
            return "MAT"
        if above in words("acting_nouns"):
            return "ACT"
        return "PAT" if above.endswith(DEVERBAL_ENDINGS) or above in words("affecting_nouns") else "APP"
    if formeme(head).pos == "n" and not shape.function_words and shape.form != "poss":
        named = node.flag("is_name") and not head.flag("is_name") and head.precedes(node)
        return "ID" if named and not node.flag("is_name_of_person") else "RSTR"
    if formeme(head).pos == "n" and shape.pos == "v" and shape.function_words in (("to",), ("that",), ("že",)):
        return "PAT"  # *the hope that*
    if marked := mapping("formeme_functors").get(node["formeme"]):
        return marked
    if shape.pos == "v" and not shape.function_words:
        return "PAT" if shape.is_finite else "COMPL"
    return "APP" if shape.form == "poss" else "RSTR" if formeme(head).pos == "n" else UNKNOWN
