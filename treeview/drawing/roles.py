"""Which attribute is a node's word, category, relation or tag. Each treebank has its own names for them."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from treeview.model import Node, Tree
from treeview.model.values import link_targets
from treeview.resources.glossary import attributes

WORD = ("t_lemma", "form", "word", "token", "normalized_name", "concept")
CATEGORY = ("phrase", "cat", "ne_type", "pmctype", "xtype", "coordtype")
RELATION = ("afun", "deprel", "conll/deprel", "functor", "functions", "func", "role", "rel", "relation")
TAG = ("tag", "upos", "pos", "postag")
_SILENT = ("id", "begin", "end", "content", "w")  # the drawing shows these already


def first(node: Node, keys: tuple[str, ...]) -> str:
    """The first of these attributes that the node has, or ""."""
    return next(filter(node.attributes.__contains__, keys), "")


def word(node: Node) -> str:
    if key := first(node, WORD):
        return node[key]
    return " ".join(token.text("content") for token in node.records("w"))  # tokens knitted into their node


def category_key(node: Node) -> str:
    """A `label` names the phrase or, where something else does that, its edge. So does the XML element."""
    keys = CATEGORY if first(node, TAG) else (*CATEGORY, "label")
    is_telling = node["element"] not in ("", "LM", "node", "nt", "t", "w", "form") and not first(node, TAG)
    return first(node, keys) or ("element" if is_telling else "")


def relation_key(node: Node) -> str:
    return first(node, RELATION if category_key(node) == "label" else (*RELATION, "label"))


def unknown_keys(node: Node) -> list[str]:
    """The attributes whose names we do not know."""
    known = {*attributes(), *WORD, *_SILENT}
    return [key for key, value in node.attributes.items() if key not in known and not any(link_targets(key, value))]


def multiword_tokens(words: Sequence[Node]) -> list[list[Node]]:
    """The runs of these words that are written as one."""
    tokens: list[list[Node]] = []
    for word in words:
        if tokens and tokens[-1][-1].next is word and tokens[-1][-1].flag("fused_with_next"):
            tokens[-1].append(word)
        elif word.flag("fused_with_next"):
            tokens.append([word])
    return tokens


def with_empty_nodes(nodes: Sequence[Node]) -> list[Node]:
    """The root and some nodes of a tree, each followed by the empty nodes that CoNLL-U puts after it."""
    tree, following = nodes[0].tree, defaultdict(list)
    for empty in tree.zone.trees["empty"].nodes if tree.layer == "a" and "empty" in tree.zone.trees else ():
        following[empty.link("after.rf") or tree.root].append(empty)
    return [one for node in nodes for one in (node, *following.get(node, ()))]


def is_right_to_left(tree: Tree) -> bool:
    """By the letters of the sentence, since its language may be unknown."""
    return runs_right_to_left(tree.zone["sentence"] or "".join(map(word, tree.nodes)))


@lru_cache(maxsize=256)
def runs_right_to_left(text: str) -> bool:
    classes = [] if text.isascii() else list(map(unicodedata.bidirectional, text))
    return classes.count("R") + classes.count("AL") > classes.count("L")
