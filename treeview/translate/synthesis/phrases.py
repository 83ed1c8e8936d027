"""What the blocks of synthesis share: the words of a t-node and their morphological categories."""

from treeview.model import Node
from treeview.resources import words
from treeview.resources.glossary import meaning
from treeview.translate.formeme import formeme
from treeview.translate.syntax import aux, is_punctuation, is_quotation_mark, lex


def set_categories(node: Node, **categories: str) -> None:
    for name, value in categories.items():
        node[f"morphcat/{name}"] = value


def categories(node: Node, *names: str) -> dict[str, str]:
    return {name: node[f"morphcat/{name}"] for name in names}


def described(node: Node, *names: str) -> str:
    """Some categories of a word in plain words: "feminine, plural"."""
    return ", ".join(meaning(f"morphcat/{name}", code) for name, code in categories(node, *names).items() if code)


def is_spoken(node: Node) -> bool:
    """Whether a t-node has a word."""
    return "a/lex.rf" in node


def is_attested(node: Node) -> bool:
    """Whether the formeme was read off Czech text. Such a node keeps its place, and an overt pronoun stays overt."""
    return "formeme_origin" not in node


def is_verb(node: Node) -> bool:
    return lex(node)["morphcat/pos"] == "V"


def is_quote(node: Node) -> bool:
    return is_quotation_mark(node["lemma"])


def is_mark(node: Node) -> bool:
    return is_punctuation(node["lemma"])


def has_conditional_conjunction(node: Node) -> bool:
    """*Aby* and *kdyby* hold the conditional auxiliary themselves."""
    return formeme(node).is_finite and not words("conditional_conjunctions").isdisjoint(formeme(node).function_words)


def opens_with_question(verb: Node) -> bool:
    """Whether an infinitive is a question of its own, as in *nevěděl, kam jít*."""
    opening = verb.subtree()[0]
    return opening["t_lemma"] in words("question_words") and opening.parent is verb and verb.parent.precedes(opening)


def add_word(node: Node, parent: Node, lemma: str, afun: str, **categories: str) -> Node:
    """Give a t-node a function word. The caller puts it in its place."""
    helper = parent.add_child({"lemma": lemma, "afun": afun, "clause_number": node["clause_number"]})
    set_categories(helper, **categories)
    node["a/aux.rf"] = (*(other.id for other in aux(node)), helper.id)
    return helper


def phrase(node: Node) -> Node:
    """The top word of a t-node's phrase: its preposition, numeral or modal verb if it has one."""
    top = lex(node)
    own, below = set(aux(node)), list(node.children)
    for child in below:  # the pět of pět milionů korun is two steps down
        own.add(lex(child))
        below += child.children if child["formeme"] in ("adj:attr", "x") else ()
    while top.parent in own:
        top = top.parent
    return top


def stretch(top: Node, around: Node | None = None) -> list[Node]:
    """The words below `top` that stand together with it, or with `around`. Only punctuation may come between."""
    below, nodes = set(top.subtree()), top.tree.nodes
    start = end = (around or top).ord - 1
    while start > 0 and (nodes[start - 1] in below or is_mark(nodes[start - 1])):
        start -= 1
    while end + 1 < len(nodes) and (nodes[end + 1] in below or is_mark(nodes[end + 1])):
        end += 1
    return [node for node in nodes[start : end + 1] if node in below]
