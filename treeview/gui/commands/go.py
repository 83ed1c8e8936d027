"""The Go menu, with TrEd's keys."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from treeview.drawing.roles import is_right_to_left
from treeview.gui.actions.registry import command
from treeview.model import Node

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow


def _has_previous(window: MainWindow) -> bool:
    return window.workspace.index > 0


def _has_next(window: MainWindow) -> bool:
    return window.workspace.index + 1 < len(window.workspace.document)


def _has_tabs(window: MainWindow) -> bool:
    return len(window.workspaces) > 1


@command("Go/Next Sentence", "PgDown", ".", when=_has_next, button="›")
def next_sentence(window: MainWindow) -> None:
    """Show the next sentence."""
    window.workspace.go_to(window.workspace.index + 1)


@command("Go/Previous Sentence", "PgUp", ",", when=_has_previous, button="‹")
def previous_sentence(window: MainWindow) -> None:
    """Show the previous sentence."""
    window.workspace.go_to(window.workspace.index - 1)


@command("Go/First Sentence", "<", when=_has_previous)
def first_sentence(window: MainWindow) -> None:
    """Show the first sentence."""
    window.workspace.go_to(0)


@command("Go/Last Sentence", ">", when=_has_next)
def last_sentence(window: MainWindow) -> None:
    """Show the last sentence."""
    window.workspace.go_to(len(window.workspace.document) - 1)


@command("Go/Parent", "Up", in_panes=True, starts_group=True)
def parent(window: MainWindow) -> None:
    """Select the node above, in the tree or in the table."""
    _walk(window, lambda node: _line(window, node, -1) or node.parent)


@command("Go/First Child", "Down", in_panes=True)
def first_child(window: MainWindow) -> None:
    """Select the first node below, in the tree or in the table."""
    _walk(window, lambda node: _line(window, node, 1) or next(iter(node.children), node))


@command("Go/Left Sibling", "Left", in_panes=True)
def left_sibling(window: MainWindow) -> None:
    """Select the sibling to the left, or the previous word of the m-layer or of the arcs."""
    _walk(window, lambda node: _beside(node, _row(window, node), -1))


@command("Go/Right Sibling", "Right", in_panes=True)
def right_sibling(window: MainWindow) -> None:
    """Select the sibling to the right, or the next word of the m-layer or of the arcs."""
    _walk(window, lambda node: _beside(node, _row(window, node), 1))


@command("Go/Next Node", "Tab", in_panes=True)
def next_node(window: MainWindow) -> None:
    """Select the next node, depth first."""
    _walk(window, lambda node: _beside(node, _depth_first(node.root), 1))


@command("Go/Previous Node", "Shift+Tab", in_panes=True)
def previous_node(window: MainWindow) -> None:
    """Select the previous node, depth first."""
    _walk(window, lambda node: _beside(node, _depth_first(node.root), -1))


@command("Go/Next Word", "Shift+Down", in_panes=True)
def next_word(window: MainWindow) -> None:
    """Select the next node in word order."""
    _walk(window, lambda node: node.next or node)


@command("Go/Previous Word", "Shift+Up", in_panes=True)
def previous_word(window: MainWindow) -> None:
    """Select the previous node in word order."""
    _walk(window, lambda node: node.previous or node)


@command("Go/Next Pane", "Ctrl+Tab", starts_group=True)
def next_pane(window: MainWindow) -> None:
    """Move to the next pane, onto a node that is lit there."""
    views = [pane.view for pane in window.grid.panes() if pane.view.tree and pane.view.tree.nodes]
    if not views:
        return
    current = window.grid.current_view()
    view = views[(views.index(current) + 1) % len(views) if current in views else 0]
    assert view.tree
    lit = (node for node in view.tree.nodes if node.id in {view.marks.selected, *view.marks.related})
    view.setFocus()
    window.workspace.select(next(lit, view.tree.root.children[0]).id)


@command("Go/Filter Sentences", "Ctrl+Shift+L")
def filter_sentences(window: MainWindow) -> None:
    """Type some words, in any of the languages, to list only the sentences that have them."""
    window.sentence_dock.show()
    window.sentence_dock.raise_()
    window.sentence_list.filter.setFocus()
    window.sentence_list.filter.selectAll()


@command("Go/Back to the Trees", "Esc")
def back_to_the_trees(window: MainWindow) -> None:
    """Give the keyboard to the trees or, if they have it, clear the selection."""
    if window.grid.has_keyboard():
        window.workspace.select("")
    else:
        window.grid.setFocus()


@command("Go/Next Tab", "Ctrl+PgDown", when=_has_tabs, starts_group=True)
def next_tab(window: MainWindow) -> None:
    """Show the next document."""
    window.tabs.setCurrentIndex((window.tabs.currentIndex() + 1) % window.tabs.count())


@command("Go/Previous Tab", "Ctrl+PgUp", when=_has_tabs)
def previous_tab(window: MainWindow) -> None:
    """Show the previous document."""
    window.tabs.setCurrentIndex((window.tabs.currentIndex() - 1) % window.tabs.count())


def _walk(window: MainWindow, move: Callable[[Node], Node]) -> None:
    """With nothing selected, any of the keys selects the head of the sentence."""
    view = window.grid.current_view()
    if node := window.workspace.node:
        window.workspace.select(move(node).id)
    elif view and view.tree and view.tree.nodes:
        window.workspace.select(view.tree.root.children[0].id)


def _row(window: MainWindow, node: Node) -> Sequence[Node]:
    """From left to right."""
    row = _drawn(window, node, "words", "arcs") or node.parent.children
    return row[::-1] if is_right_to_left(node.tree) else row


def _drawn(window: MainWindow, node: Node, *forms: str) -> list[Node]:
    """In word order, the nodes of the current pane if it draws them in one of these forms."""
    view = window.grid.current_view()
    ids = [glyph.id for glyph in view.picture.glyphs] if view and view.form in forms else []
    return list(filter(None, map(node.bundle.find, ids)))


def _line(window: MainWindow, node: Node, offset: int) -> Node | None:
    lines = _drawn(window, node, "table")
    return _beside(node, lines, offset) if lines else None


def _beside(node: Node, row: Sequence[Node], offset: int) -> Node:
    position = row.index(node) + offset if node in row else -1
    return row[position] if 0 <= position < len(row) else node


def _depth_first(root: Node) -> list[Node]:
    order, waiting = [], [root]
    while waiting:
        order.append(waiting.pop())
        waiting += reversed(order[-1].children)
    return order
