"""The jumps of the Go menu: to a sentence, along a link, and back."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from treeview.corpus.locating import Place, fold, typed_word
from treeview.drawing.labels import name
from treeview.drawing.related import in_both_trees
from treeview.gui.actions.registry import command
from treeview.gui.navigation.places import jump, retrace
from treeview.model import Node
from treeview.model.values import link_targets

if TYPE_CHECKING:
    from treeview.gui.navigation.chooser import Choice
    from treeview.gui.window import MainWindow

ANAPHORA = ("coref", "compl.rf", "bridging", "same_as.rf")  # how the names of such links start
NEAR = 40  # sentences


def _antecedents(window: MainWindow) -> list[str]:
    attributes = node.attributes if (node := window.workspace.node) else {}
    keys = (key for start in ANAPHORA for key in attributes if key.startswith(start))
    return list(dict.fromkeys(id for key in keys for id in link_targets(key, attributes[key])))


def _below(window: MainWindow) -> Node | None:
    node = window.workspace.node
    words = (word for key in ("a/lex.rf", "a/aux.rf", "atree.rf") for word in node.links(key)) if node else iter(())
    return next(words, None)


def _above(window: MainWindow) -> Node | None:
    words = in_both_trees(node) if (node := window.workspace.node) else []
    found = (above for key in ("a/lex.rf", "a/aux.rf", "atree.rf") for word in words for above in word.referrers(key))
    return min(found, key=lambda above: above.flag("is_generated"), default=None)


@command("Go/Go To…", "Ctrl+G", "Alt+G", starts_group=True)
def go_to(window: MainWindow) -> None:
    """Go to a sentence by its number, its id or some of its words, or to a node by its id."""
    from treeview.gui.navigation.chooser import Chooser

    def search(query: str) -> Iterator[Choice | None]:
        return (place and _choice(window, place, query) for place in window.workspace.locator.matching(query))

    Chooser(window, "A sentence number, a sentence or node id, or some words", search)


@command("Go/Antecedent", "J", when=_antecedents, in_panes=True, on_node=True)
def jump_to_antecedent(window: MainWindow) -> None:
    """Follow the node's coreference link, also into another sentence. Back returns."""
    from treeview.gui.navigation.chooser import Chooser

    workspace, ids = window.workspace, _antecedents(window)

    def search(query: str = "") -> Iterator[Choice | None]:
        for id in ids:
            own = [Place(workspace.index, id)] if workspace.shown.find(id) else []
            for place in own or workspace.locator.with_id(id, workspace.index):
                choice = place and _choice(window, place)
                yield choice if choice and query.casefold() in f"{choice.title} {choice.note}".casefold() else None
                if place:
                    break

    # Nearly every antecedent is close by. One that is not, or a choice among several, needs the list.
    near = next(filter(None, islice(search(), NEAR)), None) if len(ids) == 1 else None
    if near and near.choose:
        near.choose()
    else:
        missing = f"{', '.join(ids)} is not in this document."
        Chooser(window, "Choose an antecedent", search, missing, takes_first=len(ids) == 1)


@command("Go/Down to the a-Layer", "Ctrl+Shift+A", when=_below, on_node=True)
def down_to_the_a_layer(window: MainWindow) -> None:
    """Select the word that the t-node stands for."""
    if word := _below(window):
        if not window.workspace.shows("a"):  # the m-layer would do for a jump, but this one is to the tree
            window.commands["show_a_layer"].trigger()
        jump(window, window.workspace.index, word.id)


@command("Go/Up to the t-Layer", "Ctrl+Shift+R", when=_above, on_node=True)
def up_to_the_t_layer(window: MainWindow) -> None:
    """Select the t-node that the word belongs to."""
    if node := _above(window):
        jump(window, window.workspace.index, node.id)


@command("Go/Back", "Backspace", "Back", when=lambda window: window.workspace.back)
def go_back(window: MainWindow) -> None:
    """Return to where you were before the last jump."""
    retrace(window, window.workspace.back, window.workspace.forward)


@command("Go/Forward", "Shift+Backspace", "Forward", when=lambda window: window.workspace.forward)
def go_forward(window: MainWindow) -> None:
    """Repeat the jump that Back took back."""
    retrace(window, window.workspace.forward, window.workspace.back)


def _choice(window: MainWindow, place: Place, query: str = "") -> Choice:
    from treeview.gui.navigation.chooser import Choice

    workspace = window.workspace
    texts = [" ".join(text.split()) for text in workspace.locator.texts(place.sentence)] or ["(no text)"]
    texts.sort(key=lambda text: -sum(term in fold(text) for term in fold(query).split()))  # the typed language first
    bundle = workspace.shown if place.sentence == workspace.index else None
    if place.node and (node := (bundle or workspace.document[place.sentence]).find(place.node)) and not node.is_root:
        texts = [f"{name(node)} ({node.tree.layer}-layer)", node.tree.zone["sentence"] or texts[0]]
    return Choice(texts[0], "  ·  ".join(texts[1:]), f"{place.sentence + 1:,}", partial(_arrive, window, place, query))


def _arrive(window: MainWindow, place: Place, query: str) -> None:
    is_number = query.strip() == str(place.sentence + 1)
    word = None if place.node or is_number else typed_word(window.workspace.document[place.sentence], query)
    jump(window, place.sentence, word.id if word else place.node)
