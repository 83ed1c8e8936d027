"""Edit › Tokens and Sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from treeview.corpus import editing
from treeview.gui.actions.registry import command
from treeview.gui.editing.selection import has_word, has_word_or_t_node, selected

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

MENU = "Edit/Tokens and Sentences"


@command(f"{MENU}/Split Token…", "S", when=has_word, in_panes=True, on_node=True)
def split_token(window: MainWindow) -> None:
    """Put the caret in the word and press Enter. Its t-node, its alignment and all other links follow."""
    from treeview.gui.editing.values import FormPrompt

    prompt = FormPrompt(window, selected(window), splits=True)
    prompt.open()
    prompt.field.deselect()


@command(f"{MENU}/Join Tokens", "Shift+J", when=has_word, in_panes=True, on_node=True)
def join_tokens(window: MainWindow) -> None:
    """Join the selected words or, if there is just one, that word and the next."""
    workspace = window.workspace
    with workspace.edit("Join tokens", *sorted(workspace.alike, key=lambda word: word.ord)) as words:
        if tuple(words) != words[0].tree.nodes[words[0].ord - 1 : words[-1].ord]:
            raise editing.EditError("Only words that stand together can be joined.")
        for _ in range(max(len(words) - 1, 1)):
            editing.join_tokens(words[0])
    workspace.select(words[0].id)


@command(f"{MENU}/Make Multiword Token…", "Shift+M", when=has_word, in_panes=True, on_node=True)
def make_multiword_token(window: MainWindow) -> None:
    """Make one token of the selected words, or of a word and the next. On such a token, edit its form."""
    from treeview.gui.editing.adding import MultiwordPrompt
    from treeview.gui.editing.values import edit_value

    words = sorted(window.workspace.alike, key=lambda word: word.ord)
    if len(words) == 1 and words[0]["fused_form"]:
        edit_value(window, "fused_form")
    else:
        MultiwordPrompt(window, [*words, words[0].next] if len(words) == 1 and words[0].next else words).open()


def _is_fused(window: MainWindow) -> bool:
    return has_word(window) and "fused_form" in selected(window)


@command(f"{MENU}/Dissolve Multiword Token", "Shift+D", when=_is_fused, in_panes=True, on_node=True)
def dissolve_multiword_token(window: MainWindow) -> None:
    """Make the token's words ordinary ones."""
    with window.workspace.edit("Dissolve multiword token", *window.workspace.alike) as words:
        for word in words:
            editing.dissolve_multiword_token(word)


@command(
    f"{MENU}/Split Sentence Here", "Shift+S", when=has_word_or_t_node, in_panes=True, starts_group=True, on_node=True
)
def split_sentence(window: MainWindow) -> None:
    """Start a new sentence with the selected word, in all languages and layers."""
    from treeview.gui.editing.splitting import split_before

    split_before(window, selected(window))


@command(
    f"{MENU}/Join with the Next Sentence", "Ctrl+J", when=lambda w: w.workspace.index + 1 < len(w.workspace.document)
)
def join_sentences(window: MainWindow) -> None:
    """Make one sentence of this and the next, in all languages and layers."""
    from treeview.gui.editing.splitting import make_way

    bundle = window.workspace.bundle
    make_way(window)
    window.workspace.go_to(bundle.index)
    with window.workspace.edit("Join sentences"):
        editing.join_sentences(bundle)
