"""Editing an attribute in place, on all the selected nodes. Tab goes on to the next word."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFontDatabase, QKeyEvent, QMouseEvent

from treeview.corpus import editing
from treeview.corpus.editing import completion
from treeview.corpus.editing.completion import GROUPS, Choice, Vocabulary
from treeview.corpus.editing.tagsets import CzechTagset
from treeview.gui.editing.prompt import Prompt
from treeview.gui.navigation.scanning import Scan
from treeview.gui.popover import Key
from treeview.model import Node
from treeview.resources import glossary
from treeview.resources.glossary import CZECH_TAG_LENGTH

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace

NONE = Choice("", "(none)")
_WORDS = ("form", "lemma", "t_lemma", "fused_form", "misc")  # typed in full; a label may be left to its completion
_GROUP_NAMES = {"gram": "Grammateme", "feats": "Feature"}
_vocabularies: WeakKeyDictionary[Workspace, Vocabulary] = WeakKeyDictionary()


def edit_value(window: MainWindow, key: str, caret: int | None = None) -> None:
    node = window.workspace.node
    assert node
    is_positional = key == "tag" and any(len(one["tag"]) == CZECH_TAG_LENGTH for one in node.tree.nodes)
    is_positional |= key == "tag" and node.tree.language == "cs" and not any(one["tag"] for one in node.tree.nodes)
    kind = TagPrompt if is_positional else FormPrompt if key == "form" else ValuePrompt
    prompt = kind(window, node, key)
    prompt.open()
    if caret is not None and key == "form":
        prompt.field.setCursorPosition(caret)


class LearningPrompt(Prompt):
    """Reads on in the document for its values while it is open."""

    def __init__(self, window: MainWindow, node: Node, title: str, text: str = "", key: str = "") -> None:
        super().__init__(window, node, title, text, key)
        workspace = self.workspace
        self.vocabulary = _vocabularies.setdefault(workspace, Vocabulary(workspace.document, workspace.index))
        self._reading = Scan(self)
        self._reading.start(self.vocabulary.reading())

    def dismiss(self) -> None:
        self._reading.stop()
        super().dismiss()


class ValuePrompt(LearningPrompt):
    def __init__(self, window: MainWindow, node: Node, key: str) -> None:
        count = len(window.workspace.nodes)
        title = _GROUP_NAMES.get(key) or glossary.attribute(key).name
        hint = f"{title} of {count} nodes" if count > 1 else f"{title}. Tab goes to the next word"
        super().__init__(window, node, hint, "" if key in GROUPS else node[key], key)

    def offer(self, typed: str) -> Sequence[Choice]:
        node, key = self.node, self.key
        offered = completion.choices(node, key, self.vocabulary, typed if self.field.isModified() else "")
        if key in GROUPS:
            offered = [self._removal(choice) for choice in offered]
            return completion.matching(offered, typed)
        if not (self.field.isModified() and typed):
            if key not in _WORDS:
                return [NONE, *offered]
            usual = dict.fromkeys([typed, *self.vocabulary.values(node, key, node["form"].lower())])
            return [Choice(value) if value else NONE for value in usual]
        found = completion.matching(offered, typed)
        if completion.is_closed(node, key) or typed in (choice.text for choice in found):
            return found
        is_completed = (
            found and found[0].text.lower().startswith(typed.lower()) and (key not in _WORDS or typed[0] == "#")
        )
        new = Choice(typed, glossary.meaning(key, typed, node.tree.language) or "(new)")
        return [*found, new] if is_completed else [new, *found]

    def value(self) -> str:
        if self.chosen is None:
            raise editing.EditError(f"“{self.field.text()}” is not among the values.")
        return self.chosen.text

    def take(self) -> None:
        key, value = self.key, self.value()
        if key in GROUPS:
            name, _, value = value.partition("=")
            key = f"{key}/{name}"
            value = "" if self.node[key] == value else value
        # An untouched value stays as it is stored, which may be as a list of alternatives.
        is_untouched = key == self.key and value in (self.node[key], self.node[key].strip())
        self.workspace.set_attribute(self.node.id, key, self.node.attributes.get(key, "") if is_untouched else value)

    def keep_typing(self) -> None:
        if self.field.isModified() and self.chosen and self.chosen.text == self.typed:
            self.take()

    def pressed(self, event: QKeyEvent) -> bool:
        if event.key() not in (Key.Key_Tab, Key.Key_Backtab):
            return False
        is_backwards = event.key() == Key.Key_Backtab or bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        is_unchosen = self.key in GROUPS and not self.field.text() and self.list.currentRow() <= 0
        if is_unchosen:
            self.dismiss()
        if (is_unchosen or self.confirm()) and _select_neighbour(self.workspace, -1 if is_backwards else 1):
            edit_value(self.main, self.key)
        return True

    def _removal(self, choice: Choice) -> Choice:
        name, _, value = choice.text.partition("=")
        return (
            Choice(choice.text, "✓ set; choose it to remove it") if self.node[f"{self.key}/{name}"] == value else choice
        )


class FormPrompt(ValuePrompt):
    """Also splits the word at the caret."""

    def __init__(self, window: MainWindow, node: Node, key: str = "form", splits: bool = False) -> None:
        super().__init__(window, node, key)
        self._splits = splits
        if splits:
            self.title = "Put the caret where the word divides, and press Enter"
        self.add_button("Split", "Split the word at the caret (Ctrl+Enter)").clicked.connect(self._split)

    def offer(self, typed: str) -> Sequence[Choice]:
        return () if self._splits else super().offer(typed)

    def take(self) -> None:
        if not self._splits:
            super().take()
            return
        # Qt counts a letter outside the basic plane twice.
        before = self.field.text().encode("utf-16-le")[: 2 * self.field.cursorPosition()].decode("utf-16-le")
        with self.workspace.edit("Split token", self.node) as [word]:
            editing.set_attribute([word], "form", self.field.text())
            _, second = editing.split_token(word, len(before))
        self.workspace.select(second.id)

    def pressed(self, event: QKeyEvent) -> bool:
        if event.key() in (Key.Key_Return, Key.Key_Enter) and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._split()
            return True
        return not self._splits and super().pressed(event)

    def _split(self) -> None:
        splits, self._splits = self._splits, True
        if not self.confirm():
            self._splits = splits


class TagPrompt(ValuePrompt):
    """A Czech positional tag. The list has the codes that the marked position may have, and the tag is always valid."""

    def __init__(self, window: MainWindow, node: Node, key: str) -> None:
        super().__init__(window, node, key)
        self._tagset = CzechTagset([*self.vocabulary.values(node, key), *(one[key] for one in node.tree.nodes)])
        self._categories = [entry for entry in glossary.attributes().values() if entry.key.startswith("morphcat/")]
        self._at = 0
        self.field.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.field.setReadOnly(True)

    def open(self) -> None:
        super().open()
        self._mark(0)

    def offer(self, typed: str) -> Sequence[Choice]:
        meanings = glossary.choices(self._categories[self._at].key)
        valid = self._tagset.codes(typed[: self._at])
        codes = (code for code in dict.fromkeys(["-", *meanings, *valid]) if code in valid)
        return [Choice(code, meanings.get(code, "none" if code == "-" else "")) for code in codes]

    def value(self) -> str:
        self._put_chosen()
        return self.field.text()

    def keep_typing(self) -> None:
        if self.field.text() != self.node[self.key]:
            self.workspace.set_attribute(self.node.id, self.key, self.field.text())

    def clicked(self) -> None:
        self._put_chosen()
        self._step(1)

    def pressed(self, event: QKeyEvent) -> bool:
        typed, codes = event.text(), [choice.text for choice in self.choices]
        if event.key() in (Key.Key_Left, Key.Key_Right, Key.Key_Backspace):
            self._put_chosen()
            self._step(1 if event.key() == Key.Key_Right else -1)
        elif typed.isprintable() and typed:
            if code := next((one for one in (typed, typed.swapcase()) if one in codes), ""):
                self._put(code)
                self._mark(min(self._at + 1, CZECH_TAG_LENGTH - 1))
            else:
                self.say(f"{self._categories[self._at].name} cannot be “{typed}” here.")
        else:
            return super().pressed(event)
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonRelease:
            half = self.field.fontMetrics().averageCharWidth() // 2
            point = event.position().toPoint()
            point.setX(point.x() - half)
            self._mark(
                min(self.field.cursorPositionAt(point), CZECH_TAG_LENGTH - 1) * (self.field.text() in self._tagset)
            )
            return True
        return super().eventFilter(watched, event)

    def _put_chosen(self) -> None:
        """An untouched tag stays as it is, even a missing or foreign one."""
        if self.chosen and self.chosen.text != self.field.text()[self._at : self._at + 1]:
            self._put(self.chosen.text)

    def _put(self, code: str) -> None:
        self.field.setText(self._tagset.nearest(self.field.text()[: self._at] + code, self.field.text()))

    def _step(self, offset: int) -> None:
        """To the next position at which there is a choice."""
        if (tag := self.field.text()) not in self._tagset:
            return
        places = range(self._at + offset, CZECH_TAG_LENGTH if offset > 0 else -1, offset)
        self._mark(next((at for at in places if len(self._tagset.codes(tag[:at])) > 1), self._at))

    def _mark(self, at: int) -> None:
        self._at, tag = at, self.field.text()
        self.show_choices()
        codes = [choice.text for choice in self.choices]
        self.list.setCurrentRow(codes.index(tag[at]) if tag in self._tagset else -1)
        self.field.setSelection(at, 1)
        self.say(f"{at + 1}. {self._categories[at].name}. {glossary.meaning('tag', tag, 'cs').capitalize()}")


class KeyPrompt(LearningPrompt):
    """Which attribute to edit."""

    def offer(self, typed: str) -> Sequence[Choice]:
        found = completion.matching(completion.attribute_choices(self.node, self.vocabulary), typed)
        return found or [Choice(typed, "(new)")]

    def take(self) -> None:
        key = self.chosen.text if self.chosen else ""
        if key.startswith("#") or key.endswith(".rf") or self.node.records(key) or key == "comments":
            raise editing.EditError("This is a link or a structure, which is not typed.")
        self.dismiss()
        edit_value(self.main, key)


def _select_neighbour(workspace: Workspace, offset: int) -> bool:
    """The next or previous node in word order; at the end of a sentence, in the same tree of the neighbouring one."""
    if not (node := workspace.node):
        return False
    neighbour = node.next if offset > 0 else node.previous
    if not neighbour and 0 <= workspace.index + offset < len(workspace.document):
        zone = workspace.document[workspace.index + offset].zones.get(node.tree.zone.name)
        if zone and (tree := zone.trees.get(node.tree.layer)) and tree.nodes:
            workspace.go_to(workspace.index + offset)
            neighbour = tree.nodes[0 if offset > 0 else -1]
    if neighbour:
        workspace.select(neighbour.id)
    return neighbour is not None
