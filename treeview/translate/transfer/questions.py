"""What the transfer model is asked about an English t-node. Training asks the same and counts the answers."""

from typing import NamedTuple

from treeview.model import Node
from treeview.translate.formeme import formeme
from treeview.translate.syntax import effective_children, effective_parent, lex

NOTHING = "#None|-"  # the answer for a word that Czech does without


class Question(NamedTuple):
    kind: str
    subject: str  # what is being translated
    clues: list[tuple[str, str]]  # each has a name, by which it is weighted, and a value


def lemma_answer(lemma: str, pos: str) -> str:
    """A Czech lemma is told apart by its part of speech: *stát* is a noun and a verb."""
    return f"{lemma}|{pos}"


def name(node: Node) -> str:
    return lex(node)["lemma"].lower() if node["t_lemma"] == "#PersPron" else node["t_lemma"].lower()


def lemma_question(node: Node) -> Question:
    head, tag = effective_parent(node), lex(node)["tag"]
    clues = [
        ("formeme", node["formeme"]),
        ("tag", f"{tag} {node['gram/tense']} {node['gram/diathesis']} {node['gram/degcmp']} {node['gram/negation']}"),
        ("parent", name(head)),
        ("previous", name(node.previous) if node.previous else ""),
        ("next", name(node.next) if node.next else ""),
    ]
    for child in effective_children(node):
        clues += [("child", name(child)), ("child formeme", child["formeme"])]
    word_class = "NNP" if tag.startswith("NNP") else tag[:2]
    return Question("lemma", f"{name(node)} {word_class}", list(dict.fromkeys(clues)))


def bare_lemma_question(lemma: str) -> Question:
    """For a word that was never seen in its present part of speech."""
    return Question("bare lemma", lemma, [])


def formeme_question(node: Node) -> Question:
    head = effective_parent(node)
    clues = [
        ("lemma", name(node)),
        ("parent", name(head)),
        ("parent formeme", head["formeme"]),
        ("both", f"{name(node)} {name(head)}"),
        ("tags", f"{lex(node)['tag']} {lex(head)['tag'][:3]} {node.precedes(head)} {bool(node.children)}"),
        ("voice", f"{node['gram/diathesis']} {head['gram/diathesis']} {node['gram/verbmod']}"),
        *(("child formeme", child["formeme"]) for child in effective_children(node)),
    ]
    return Question("formeme", node["formeme"], list(dict.fromkeys(clues)))


def parent_clues(czech_parent: Node) -> list[tuple[str, str]]:
    """Known only once the parent is translated. For a formeme this is valency: *pomoci* takes the dative."""
    return [("Czech parent", czech_parent["t_lemma"]), ("Czech parent class", formeme(czech_parent).pos)]


def own_clues(answer: str) -> list[tuple[str, str]]:
    """For a formeme, once the lemma is known: *na Ukrajině* but *v Polsku*."""
    return [("Czech lemma", answer), ("Czech class", answer[-1])]


def grammateme_question(grammateme: str, node: Node, answer: str) -> Question:
    """Most grammatemes carry over, but *money* is plural in Czech and *independent* is negated."""
    pair = f"{name(node)} {answer}"
    clues = [("pair", pair), ("pair and formeme", f"{pair} {node['formeme']}"), ("Czech lemma", answer)]
    return Question(grammateme, node[f"gram/{grammateme}"], clues)


# The grammatemes that the model may change, and the Czech parts of speech that have them.
LEXICAL_GRAMMATEMES = {"number": "N", "degcmp": "AD", "negation": "NAD"}
