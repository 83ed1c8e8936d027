"""Edit one sentence as the window does: its text, links and enhanced edges follow. With no edit, list its nodes.

The changes are printed, and saved only with -o or --in-place. If one edit is refused, none is made.

A NODE is a word, a t-lemma, an id, or a place in word order, with 0 for the root. Where that fits several, say more:
t:kočka, cs:a:3. All names mean the sentence as it was before the edits.

examples:
  treeview edit cs.conllu --sentence 5
  treeview edit cs.conllu --sentence 5 --set spí upos=VERB feats/Person=3 --attach kočka spí -o fixed.conllu
  treeview edit en.conllu --sentence n01001011 --split cannot 3 --delete 7 --in-place
  treeview edit czeng.treex.gz --sentence 2 --set en:t:book functor=PAT --in-place
"""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from treeview.cli.inputs import FILES, add_language, add_sentence, chosen_sentence, opened, print_notes, save_copy
from treeview.errors import TreeviewError

if TYPE_CHECKING:
    from treeview.model import Bundle, Node


class _Edit(argparse.Action):
    """Keeps edits of all kinds in the order in which they were given."""

    def __call__(self, parser: Any, arguments: argparse.Namespace, values: Any, option: str | None = None) -> None:
        arguments.edits = [*arguments.edits, (self.dest, *values)]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=FILES)
    add_sentence(parser, default=None)
    add_language(parser)
    saving = parser.add_mutually_exclusive_group()
    saving.add_argument("-o", "--output", type=Path, metavar="OUT", help="save the edited document as this file")
    saving.add_argument("--in-place", action="store_true", help="save it back to its own files")
    parser.set_defaults(edits=[])
    add = partial(parser.add_argument_group("edits, made in the order given").add_argument, action=_Edit)
    add("--set", nargs="+", metavar=("NODE", "KEY=VALUE"), help="set attributes; KEY= removes one")
    add("--attach", nargs=2, metavar=("NODE", "PARENT"), help="hang the node, with its subtree, below another")
    add("--delete", nargs=1, metavar="NODE", help="delete it and all links to it; its children pass to its parent")
    add("--split", nargs=2, metavar=("NODE", "N"), help="split a word after its first N letters")
    add("--join", nargs=1, metavar="NODE", help="join a word with the next")


def run(arguments: argparse.Namespace) -> int:
    from treeview.corpus.editing import report
    from treeview.model import Document

    document = opened(arguments)
    if not arguments.edits and (arguments.output or arguments.in_place):
        raise TreeviewError("there is no edit to save; give --set, --attach, --delete, --split or --join")
    bundle = chosen_sentence(document, arguments.sentence)
    if not arguments.edits:
        print(*report.listing(bundle), sep="\n")
        return 0
    before = Document.restore(bundle.snapshot(), history=False)
    for nodes, edit in [_planned(bundle, *words) for words in arguments.edits]:
        if not all(node.exists for node in nodes):
            raise TreeviewError("an edit names a node that an earlier edit has removed")
        edit()
    if arguments.in_place:
        document.save()
    elif arguments.output:
        save_copy(document, arguments.output)
    print(*list(report.changes(before, bundle)) or ["The sentence is like that already."], sep="\n")
    if not (arguments.in_place or arguments.output):
        print_notes(["nothing is saved without -o or --in-place"])
    return 0


def _planned(bundle: Bundle, kind: str, name: str, *rest: str) -> tuple[list[Node], Callable[[], object]]:
    from treeview.corpus import editing

    node = editing.find_node(bundle, name)
    if kind == "attach":
        parent = editing.find_node(node.tree, rest[0])
        return [node, parent], partial(editing.rehang, [node], parent)
    if kind == "split":
        if not re.fullmatch("[0-9]{1,9}", rest[0]) or not 0 < int(rest[0]) < len(node["form"]):
            raise TreeviewError(f"--split needs a word and the number of letters in its first part, not {rest[0]}")
        return [node], partial(editing.split_token, node, int(rest[0]))
    if kind == "set":
        if not rest or not all(re.match(r"\w[^=\s]*=", setting) for setting in rest):
            raise TreeviewError("--set is written NODE KEY=VALUE, as in --set 3 upos=NOUN")
        return [node], partial(_set, node, dict(setting.split("=", 1) for setting in rest))
    return [node], partial(editing.delete, [node]) if kind == "delete" else partial(editing.join_tokens, node)


def _set(node: Node, values: dict[str, str]) -> None:
    from treeview.corpus.editing import set_attribute
    from treeview.corpus.editing.completion import check_value

    for key, value in values.items():
        check_value(node, key, value)
        set_attribute([node], key, value)
