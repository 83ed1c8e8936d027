"""Writes the query that finds what the selected nodes are an example of."""

import re
from collections.abc import Sequence
from itertools import combinations, permutations

from treeview.corpus.search.query import LINKS, Relation
from treeview.corpus.search.reading import label
from treeview.corpus.search.relations import steps
from treeview.model import Node

NAMES = "XYZUVW"
BARE = re.compile(r"[\w#][\w#:+.'-]*")


def quoted(value: str) -> str:
    return value if BARE.fullmatch(value) else '"' + re.sub(r'["\\]', r"\\\g<0>", value) + '"'


def similar_query(nodes: Sequence[Node]) -> str:
    """The first node keeps its lemma; the others only their kind. The edges, links and order among them stay."""
    names = {node: NAMES[at] if at < len(NAMES) else f"N{at + 1}" for at, node in enumerate(nodes)}
    clauses = [f"{name} [{', '.join(_tests(node, node is nodes[0], nodes))}]" for node, name in names.items()]
    for upper, lower in permutations(nodes, 2):
        if lower.parent is upper:
            edge = f"-[{quoted(label(lower))}]->" if label(lower) else "->"
            clauses.append(f"{names[upper]} {edge} {names[lower]}")
        for link in LINKS:
            is_repeated = link == "align" and nodes.index(upper) > nodes.index(lower)
            if lower.parent is not upper and not is_repeated and lower in steps(Relation("", "", link)).forward(upper):
                clauses.append(f"{names[upper]} -[@{link}]-> {names[lower]}")
    for pair in combinations(nodes, 2):
        if pair[0].tree is pair[1].tree and pair[0].tree.layer != "t" and not any(node.is_root for node in pair):
            left, right = sorted(pair, key=lambda node: node.ord)
            clauses.append(f"{names[left]} << {names[right]}")
    return f"pattern {{ {'; '.join(clauses)} }}"


def _tests(node: Node, with_lemma: bool, selected: Sequence[Node]) -> list[str]:
    lemma = next((key for key in ("t_lemma", "lemma", "form") if key in node), "")
    kinds = ["formeme" if "formeme" in node else "nodetype", "upos", "phrase", "ne_type"]
    own_label = ["deprel", "afun", "functor"] if node.parent not in selected else []
    values = {key: node[key] for key in ([lemma] if with_lemma else []) + kinds + own_label if key in node}
    tests = [f"{key}={quoted(value)}" for key, value in values.items()]
    if "upos" not in node and node["tag"][:1].isalpha():
        tests.append(f'tag=re"{node["tag"][0]}.*"')
    if len({name.language for name in node.bundle.zones}) > 1:
        tests.append(f"lang={quoted(node.tree.language)}")
    return tests
