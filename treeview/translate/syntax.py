"""Questions about Prague trees that analysis, transfer, synthesis and Depfix all ask."""

import unicodedata
from collections.abc import Iterable, Iterator

from treeview.model import Node, Tree
from treeview.resources import words

CONNECTIVES = ("AuxP", "AuxC")
QUOTES = "\"“”„'‘’‚`«»"


def is_coordination(node: Node) -> bool:
    """The head of a coordination or an apposition, on either layer."""
    return node["afun"] in ("Coord", "Apos") or node["nodetype"] == "coap"


def is_member(node: Node) -> bool:
    """Treex marks the child of the coordination even if it is a preposition; PDT marks the word beneath."""
    return node.flag("is_member") or (node["afun"] in CONNECTIVES and any(map(is_member, node.children)))


def members(node: Node) -> list[Node]:
    """The conjuncts, through nested coordinations. Any other node stands for itself."""
    conjuncts = [child for child in node.children if is_member(child)] if is_coordination(node) else ()
    return [member for conjunct in conjuncts for member in members(conjunct)] or [node]


def whole_coordination(node: Node) -> Node:
    """The outermost coordination that the node is a member of, or else the node."""
    while is_coordination(node.parent) and is_member(node):
        node = node.parent
    return node


def effective_parents(node: Node) -> list[Node]:
    """In *old men and women sleep*, *old* has two and *men* has *sleep*."""
    return members(whole_coordination(node).parent)


def effective_parent(node: Node) -> Node:
    return effective_parents(node)[0]


def effective_children(node: Node) -> list[Node]:
    """The inverse of `effective_parents`: coordinations give their members, and shared modifiers count."""
    children = list(node.children)
    while is_coordination(node.parent) and is_member(node):
        node = node.parent
        children += [child for child in node.children if not is_member(child)]
    return sorted((member for child in children for member in members(child)), key=lambda child: child.ord)


def top_down(tree: Tree) -> list[Node]:
    """Every node after its effective parents: a shared modifier waits for the conjuncts."""
    nodes = [tree.root]
    for node in nodes:
        nodes += sorted(node.children, key=lambda child: not is_member(child))
    return nodes[1:]


def having(nodes: Iterable[Node], key: str, *values: str) -> Iterator[Node]:
    return (node for node in nodes if node[key] in values)


def first(nodes: Iterable[Node], key: str, *values: str) -> Node | None:
    return next(having(nodes, key, *values), None)


def promote(child: Node) -> Node:
    """Put a node in its parent's place, with the parent below it. Returns that former parent."""
    head = child.parent
    child.parent = head.parent
    head.parent = child
    for key in ("is_member", "is_parenthesis_root"):
        child[key], head[key] = head[key], ""
    return head


def lex(node: Node) -> Node:
    """A t-node's content word. A generated node has none and gets itself, so word attributes read as empty."""
    return node.bundle.find(node["a/lex.rf"]) or node


def aux(node: Node) -> list[Node]:
    """A t-node's function words."""
    return node.links("a/aux.rf") if "a/aux.rf" in node else []


def words_of(node: Node) -> list[Node]:
    """A t-node's content word and function words, in word order."""
    return sorted(node.links("a/lex.rf") + aux(node), key=lambda word: word.ord)


def spelling(node: Node) -> str:
    """The word that a node of any layer stands for."""
    return node["form"] or node["t_lemma"] or node["lemma"] or node["phrase"]


def word(node: Node) -> str:
    """What to call a node in an explanation."""
    return f"“{spelling(node)}”"


def is_punctuation(text: str) -> bool:
    return bool(text) and not any(character.isalnum() for character in text) and text not in words("symbols")


def is_quotation_mark(text: str) -> bool:
    return bool(text) and not text.strip(QUOTES)


def folded(text: str) -> str:
    """Without capitals and accents."""
    return "".join(letter for letter in unicodedata.normalize("NFD", text.lower()) if not unicodedata.combining(letter))
