"""For each relation of a query, the nodes that a node leads to, forwards and backwards."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from treeview.corpus.locating import Locator
from treeview.corpus.search.query import Relation, Test
from treeview.corpus.search.reading import judge_any, label
from treeview.io import StoredDocument
from treeview.model import Node
from treeview.model.values import link_targets
from treeview.translate.syntax import effective_children, effective_parents, members

Step: TypeAlias = Callable[[Node], Iterable[Node]]
LINK_KEYS = {"lex": "a/lex.rf", "aux": "a/aux.rf", "source": "src_tnode.rf"}
COREFERENCE = ("coref_gram.rf", "coref_text.rf", "coref_text")
ANTECEDENT_REACH = 200  # sentences around the anaphor


class Steps(NamedTuple):
    forward: Step
    backward: Step


def steps(relation: Relation) -> Steps:
    kind, fits = relation.kind, _label_test(relation.label)
    if kind == "->" and relation.label:
        return Steps(
            lambda node: [child for child in node.children if fits(label(child), child["formeme"])],
            lambda node: (node.parent,) if not node.is_root and fits(label(node), node["formeme"]) else (),
        )
    if kind == "enhanced":
        return Steps(
            lambda node: [child for child in dict.fromkeys(node.referrers("deps")) if node in _heads(child, fits)],
            lambda node: _heads(node, fits),
        )
    if key := LINK_KEYS.get(kind):
        return Steps(lambda node: dict.fromkeys(node.links(key)), lambda node: dict.fromkeys(node.referrers(key)))
    return PLAIN[kind]


def _label_test(tests: Sequence[Test]) -> Callable[[str, str], bool]:
    judges = [(test.key, judge_any(test)) for test in tests]

    def fits(name: str, formeme: str) -> bool:
        main, _, subtype = name.partition(":")
        parts = {"label": (name, formeme), "1": (main,), "2": (subtype,)}
        return all(holds(parts.get(key, ())) for key, holds in judges)

    known: dict[tuple[str, str], bool] = {}
    return lambda *names: known[names] if names in known else known.setdefault(names, fits(*names))


def _heads(node: Node, fits: Callable[[str, str], bool]) -> Iterable[Node]:
    edges = (edge for edge in node.records("deps") if fits(edge.text("deprel"), ""))
    return dict.fromkeys(head for edge in edges if (head := node.bundle.find(edge.text("parent.rf"))))


def _antecedents(node: Node) -> Iterable[Node]:
    ids = (id for key in COREFERENCE if key in node for id in link_targets(key, node.attributes[key]))
    return [found for id in dict.fromkeys(ids) if (found := node.bundle.find(id) or _elsewhere(node, id))]


def _elsewhere(node: Node, id: str) -> Node | None:
    document = node.bundle.document
    if isinstance(document, StoredDocument):
        for place in islice(Locator(document).with_id(id, node.bundle.index), ANTECEDENT_REACH):
            if place:
                return document[place.sentence].find(id)
    return None


def _effective_parents(node: Node) -> Iterable[Node]:
    """The head of a coordination has none: its members stand for it."""
    return effective_parents(node) if not node.is_root and members(node) == [node] else ()


def _effective_children(node: Node) -> Iterable[Node]:
    return effective_children(node) if members(node) == [node] else ()


PLAIN = {
    "->": Steps(lambda node: node.children, lambda node: () if node.is_root else (node.parent,)),
    "->>": Steps(lambda node: [other for other in node.subtree() if other is not node], Node.ancestors),
    "<": Steps(lambda node: filter(None, [node.next]), lambda node: filter(None, [node.previous])),
    "<<": Steps(lambda node: node.tree.nodes[node.ord :], lambda node: node.tree.nodes[: max(node.ord - 1, 0)]),
    "effective": Steps(_effective_children, _effective_parents),
    "align": Steps(Node.aligned, Node.aligned),
    "coref": Steps(_antecedents, lambda node: dict.fromkeys(n for key in COREFERENCE for n in node.referrers(key))),
}
