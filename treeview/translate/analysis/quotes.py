"""Quotation marks: function words in an analysis, as in CzEng, and nodes again in a t-tree that is to be generated."""

from collections.abc import Iterator

from treeview.model import Node, Tree
from treeview.translate.block import Run, block
from treeview.translate.syntax import aux, is_quotation_mark, lex, word


@block("analysis.quotation_marks", layer="t")
def quotation_marks(node: Node, run: Run) -> None:
    """Fold a quotation mark into the head of what it quotes. The blocks before this one take it as a clue."""
    mark, head = lex(node), node.parent
    if _is_foldable(mark) and not (head.is_root or node.children or node.flag("is_member")):
        helpers = sorted({*aux(head), *aux(node), mark}, key=lambda helper: helper.ord)
        head["a/aux.rf"] = tuple(helper.id for helper in helpers)
        run.explain(head, f"{word(head)} takes in a quotation mark")
        node.remove()


def folded_quotes(tree: Tree) -> Iterator[tuple[Node, Node, Node]]:
    """Each mark, last first, with its t-node and the t-node that it follows, which may be the root."""
    hosts = {mark: node for node in tree.nodes for mark in aux(node) if _is_foldable(mark)}
    for mark in sorted(hosts, key=lambda mark: -mark.ord):
        earlier = (node for node in reversed(tree.nodes) if "a/lex.rf" in node and lex(node).precedes(mark))
        yield mark, hosts[mark], next(earlier, tree.root)


def _is_foldable(word: Node) -> bool:
    return word["afun"] == "AuxG" and is_quotation_mark(word["form"])
