"""Prague coordination: members need a head above them, and a head needs members."""

from collections.abc import Iterator

from treeview.corpus.checking.problem import Problem, quoted
from treeview.corpus.coordination import coordination_above, is_coordination
from treeview.model import Bundle, Node


def check_coordination(bundle: Bundle, is_strict: bool = False) -> Iterator[Problem]:
    """Automatic annotation, such as CzEng's, is released with both faults, so they are mostly warnings."""
    for tree in bundle.trees():
        nodes = [node for node in tree.nodes if "afun" in node or "functor" in node]
        with_members = set()
        for node in filter(_is_member, nodes):
            if head := coordination_above(node):
                with_members.add(head)
            else:
                cause = f"{_name(node)} is marked as a member, but no coordination or apposition stands above it"
                yield Problem(
                    "member-without-head", cause, is_warning=not is_strict, sentence=bundle.index, node=node.id
                )
        for node in nodes:
            if is_coordination(node) and node not in with_members:
                cause = f"{_name(node)} heads a coordination or apposition, but nothing below it is marked as a member"
                yield Problem("head-without-members", cause, is_warning=True, sentence=bundle.index, node=node.id)


def _is_member(node: Node) -> bool:
    return node.flag("is_member") or node["afun"].endswith(("_Co", "_Ap"))


def _name(node: Node) -> str:
    return quoted(node["t_lemma"] or node["form"] or node.id)
