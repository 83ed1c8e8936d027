"""What the classifiers are asked about an English t-node. Training asks the same and records the answers."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from treeview.model import Node, Zone
from treeview.translate.analysis.words import forms, sentences
from treeview.translate.formeme import formeme, parse_formeme
from treeview.translate.models import Models
from treeview.translate.syntax import aux, effective_children, effective_parent, lex

if TYPE_CHECKING:
    import numpy as np

NOTHING = "#None|-"  # the answer for a word that Czech does without
ROOT = "#Root|-"  # the parent of a sentence, for the tree model
LARGEST_FAMILY = 10  # a head and its children; more are left in their order, since every two are compared
STATE = 384  # numbers in the encoder's state of a word
DESCRIBED = (
    *"formeme is_member is_name is_name_of_person is_parenthesis sentmod".split(),
    *(f"gram/{name}" for name in "sempos number person degcmp tense verbmod deontmod".split()),
    *("gram/diathesis", "gram/negation", "gram/definiteness"),
)
VERB_FORM = ("tense", "verbmod", "deontmod", "diathesis")
# The grammatemes that a Czech word may impose, and the parts of speech that have them.
LEXICAL_GRAMMATEMES = {"number": "N", "degcmp": "AD", "negation": "NADV"}
USUAL = ("", "0", "nil", "neg0", "decl", "ind", "act", "pos")


class Question(NamedTuple):
    headword: str  # what is looked up, such as a lemma or a formeme; each has its own answers
    features: list[str]  # weighed alike for all headwords
    clues: list[str]  # weighed for this headword alone
    state: np.ndarray

    def given(self, *facts: str) -> Question:
        """With more that is known, each as a feature and as a clue."""
        return self._replace(features=[*facts, *self.features], clues=[*facts, *self.clues])


class Choice(NamedTuple):
    """What an English node became."""

    lemma: str
    pos: str
    formeme: str

    @property
    def answer(self) -> str:
        return lemma_answer(self.lemma, self.pos)


def lemma_answer(lemma: str, pos: str) -> str:
    """A Czech lemma is told apart by its part of speech: *stát* is a noun and a verb."""
    return f"{lemma}|{pos}"


def lexeme(node: Node) -> str:
    """What the models call an English t-node. They tell *he* from *it*."""
    return (lex(node)["form"] if node["t_lemma"] == "#PersPron" else node["t_lemma"]).lower()


def word_class(node: Node) -> str:
    tag = lex(node)["tag"]
    return "NNP" if tag.startswith("NNP") else tag[:2]


def lemma_headword(lemma: str, word_class: str) -> str:
    return f"{lemma} {word_class}"


def phrase_headword(head: Node, child: Node) -> str:
    return f"{lexeme(head)} {lexeme(child)} {child['formeme']}"


def expansion_headword(node: Node, answer: str) -> str:
    return f"{lexeme(node)} {answer}"


def capital_headword(node: Node, answer: str) -> str:
    return f"{lexeme(node)} {answer} capital"


def valency_headword(node: Node) -> str:
    return f"{lexeme(effective_parent(node))} {node['formeme']}"


def grammateme_headword(grammateme: str, node: Node, answer: str) -> str:
    """*Egg* is plural in Czech only as an attribute: *výroba vajec*."""
    value = node[f"gram/{grammateme}"]
    return f"{lexeme(node)} {answer} {grammateme} {value * (value not in USUAL)}{'+' * (node['formeme'] == 'n:attr')}"


def verb_form(node: Node) -> str:
    return " ".join(node[f"gram/{grammateme}"] or "nil" for grammateme in VERB_FORM)


class Source:
    """An English t-tree, as the classifiers see it."""

    def __init__(self, zone: Zone, models: Models) -> None:
        self._zone, self._models = zone, models
        nodes = zone.trees["t"].root.subtree()
        self._words = {node: lex(node) for node in nodes}
        self._names = {node: lexeme(node) for node in nodes}
        self.parents = {node: effective_parent(node) for node in nodes}
        self._descriptions: dict[Node, list[str]] = {}
        self._features: dict[Node, list[str]] = {}

    def lemma_question(self, node: Node) -> Question:
        clues = [f"form={self._words[node]['form']}", f"as={node['formeme']}", f"^{self._names[self.parents[node]]}"]
        clues += [f"{side}{self._names[other]}" for side, other in (("<", node.previous), (">", node.next)) if other]
        for child in effective_children(node):
            clues.append(self._names[child])
            clues += [child["formeme"]] * bool(formeme(child).function_words)
        return self.question(lemma_headword(self._names[node], word_class(node)), node, clues)

    def formeme_question(self, node: Node) -> Question:
        own, head = self._names[node], self._names[self.parents[node]]
        return self.question(node["formeme"], node, [own, f"^{head}", f"{own}^{head}"])

    def name_question(self, node: Node) -> Question:
        """Whether a name stays as it is, and what gender it takes."""
        own = self._names[node]
        clues = [own, f"^{self._names[self.parents[node]]}", *(f"_{self._names[child]}" for child in node.children)]
        endings = (f"-{own[-length:]}" for length in (1, 2, 3))
        return self.question("name", node, clues).given(*endings, f"letters={min(len(own), 6)}")

    def verb_question(self, node: Node, czech: Choice) -> Question:
        """The tense, mood, modality and voice of a verb whose lemma and formeme are chosen."""
        clues = [self._names[node], f"^{self._names[self.parents[node]]}"]
        aspect = self._models.generator.aspect(czech.lemma) + "_" * ("_" in czech.lemma)
        headword = f"{verb_form(node)} {parse_formeme(czech.formeme).is_finite}"
        return self.question(headword, node, clues).given(f"cs={czech.lemma}", f"cs {czech.formeme}", f"cs {aspect}")

    def order_question(self, head: Node, left: Node, right: Node, czech: Mapping[Node, Choice]) -> Question:
        """Whether two of a head and its children, given in their English order, change places."""
        features, roles = [f"^{czech[head].formeme}", f"^{head['formeme']} {head['sentmod']}"], []
        for side, node in (("<", left), (">", right)):
            choice, place = czech[node], "head" if node is head else str(node.precedes(head))
            facts = [*self._description(node), choice.lemma, choice.formeme, f"size={len(node.subtree()).bit_length()}"]
            features += [f"{side}{fact}" for fact in facts]
            roles.append(f"{place} {choice.pos}")
        features += [f"~{czech[child].formeme} {child.precedes(head)}" for child in head.children if child in czech]
        one, two = czech[left], czech[right]
        clues = [f"<{one.lemma}", f">{two.lemma}", f"{one.lemma} {two.lemma}", f"{one.formeme} {two.formeme}"]
        return Question(" ".join(roles), features, clues, self._state(left, right))

    def question(self, headword: str, node: Node, clues: list[str]) -> Question:
        if node not in self._features:
            self._features[node] = self._context(node)
        return Question(headword, self._features[node], clues, self._state(node, self.parents[node]))

    def _state(self, *nodes: Node) -> np.ndarray:
        import numpy as np

        states = (self._states.get(self._words[node]) for node in nodes)
        return np.concatenate([np.zeros(STATE, np.float32) if found is None else found for found in states])

    @cached_property
    def _states(self) -> dict[Node, np.ndarray]:
        states: dict[Node, np.ndarray] = {}
        for words in sentences(self._zone.trees["a"]) if "a" in self._zone.trees else ():
            states.update(zip(words, self._models.analyser.analyse(forms(words), ()).states, strict=True))
        return states

    def _description(self, node: Node) -> list[str]:
        if node in self._descriptions:
            return self._descriptions[node]
        word = self._words[node]
        self._descriptions[node] = found = [
            f"lemma={self._names[node]}",
            f"tag={word['tag']}",
            f"shape={_shape(word['form'])}",
        ]
        found += [f"{key}={node[key]}" for key in DESCRIBED if node[key] not in USUAL]
        found.append(f"before={node.precedes(self.parents[node])}")
        return found

    def _context(self, node: Node) -> list[str]:
        head, names = self.parents[node], self._names
        features = [*self._description(node), *(f"^{feature}" for feature in self._description(head))]
        features += [f"aux={helper['form'].lower()}" for helper in aux(node)]
        features += [f"{side}{names[other]}" for side, other in (("<", node.previous), (">", node.next)) if other]
        for child in effective_children(node):
            lemma, tag, shape = self._description(child)[:3]
            features += [f"_{lemma}", f"_{tag} {shape}", f"_{child['formeme']} {child.precedes(node)}"]
        features += [f"~{other['formeme']} {other.precedes(node)}" for other in head.children if other is not node]
        return list(dict.fromkeys(features))


def _shape(form: str) -> str:
    if form[:1].isdigit():
        return f"{min(len(form), 5)} digits"
    return "upper" if form.isupper() else "capital" if form[:1].isupper() else "lower"
