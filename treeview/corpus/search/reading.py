"""What a name in a query reads from a node, and how a test judges the value."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeAlias

from treeview.corpus.search.query import Test
from treeview.model import Bundle, Node

Reader: TypeAlias = Callable[[Node], str]
LABELS = ("deprel", "afun", "functor", "conll/deprel", "rel", "relation")
SYNONYMS = {"xpos": "tag"}
PREFIXES = ("", "feats/", "gram/")  # `Case` is `feats/Case`, and `number` is `gram/number`


def label(node: Node) -> str:
    """What the edge above the node is called."""
    return next((node[key] for key in LABELS if key in node), "")


COMPUTED: dict[str, Reader] = {
    "layer": lambda node: node.tree.layer,
    "lang": lambda node: node.tree.language,
    "zone": lambda node: node.tree.zone.name.label,
    "id": lambda node: node.id,
    "ord": lambda node: str(node.ord),
    "label": lambda node: label(node) or node["label"],
    "1": lambda node: label(node).partition(":")[0],
    "2": lambda node: label(node).partition(":")[2],
    "SpaceAfter": lambda node: "No" if node.flag("no_space_after") else "",
}


def stored_keys(name: str) -> list[str]:
    """Where an attribute of this name may be kept. Grew writes Number[psor] as Number__psor."""
    key, _, layered = SYNONYMS.get(name, name).partition("__")
    return [prefix + (f"{key}[{layered}]" if layered else key) for prefix in PREFIXES]


@cache
def reader(name: str) -> Reader:
    if name in COMPUTED:
        return COMPUTED[name]
    key, feature, grammateme = stored_keys(name)

    def read(node: Node) -> str:
        return node[key] or node[feature] or node[grammateme] or misc_value(node["misc"], key)

    return read


def misc_value(misc: str, key: str) -> str:
    if key not in misc:
        return ""
    return next((item[len(key) + 1 :] for item in misc.split("|") if item.startswith(f"{key}=")), "")


def sentence_values(bundle: Bundle, name: str) -> list[str]:
    """For `meta` and `global`: what each version of the sentence says."""
    if name == "text":
        return [zone["sentence"] for zone in bundle.zones.values()]
    trees = [zone.trees["a"] for zone in bundle.zones.values() if "a" in zone.trees]
    if name in ("is_projective", "is_not_projective"):
        crossing = any(_has_gap(node) for tree in trees for node in tree.nodes)
        return ["1"] if crossing != (name == "is_projective") else []
    if name == "sent_id":
        return [tree.root[name] for tree in trees if name in tree.root] or [bundle.id]
    comments = (str(line).partition("=") for tree in trees for line in tree.root.attributes.get("comments", ()))
    return [bundle[name], *(value.strip() for key, _, value in comments if key.strip("# ") == name)]


def _has_gap(node: Node) -> bool:
    subtree = node.subtree()
    return subtree[-1].ord - subtree[0].ord >= len(subtree)


def judge(test: Test) -> Callable[[str], bool]:
    texts = frozenset(choice for choice in test.choices if isinstance(choice, str))
    patterns = [choice for choice in test.choices if not isinstance(choice, str)]
    if not test.choices:
        return (lambda value: not value) if test.negated else bool
    if not patterns and not test.negated:
        return texts.__contains__

    def holds(value: str) -> bool:
        return bool(value) and (value in texts or any(one.fullmatch(value) for one in patterns)) != test.negated

    return holds


def judge_any(test: Test) -> Callable[[Sequence[str]], bool]:
    """For something with several values, such as an edge with a functor and a formeme: one has it, or none does."""
    holds = judge(test._replace(negated=False))
    if not test.negated:
        return lambda values: any(map(holds, values))
    return lambda values: not any(map(holds, values)) and (any(values) or not test.choices)
