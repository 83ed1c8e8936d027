"""Shows the selected node's attributes with their meanings, and edits them."""

import re
from functools import partial

from PySide6.QtCore import QAbstractItemModel, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QComboBox,
    QCompleter,
    QHeaderView,
    QLineEdit,
    QMenu,
    QPushButton,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from treeview.drawing.labels import name
from treeview.gui.background.worker import Worker
from treeview.gui.facts import GROUPS, Fact, facts, place, sentence_facts
from treeview.gui.layouts import down
from treeview.gui.suggestions.box import WARNING, Suggestions
from treeview.gui.widgets import NOTE, ElidedLabel, Index, NoteDelegate, action_button, as_tip
from treeview.gui.workspace import Workspace
from treeview.io.store import PML
from treeview.model import Node
from treeview.resources import glossary

LABEL_WIDTH = 104


class Inspector(QWidget):
    followed = Signal(int, str)  # a link to a sentence, and the id of a node in it

    def __init__(self, worker: Worker, edit_text: QAction) -> None:
        super().__init__()
        self.heading = ElidedLabel(size=1.25, bold=True)
        self.place = ElidedLabel(lines=3)
        self.table = FactTable(self)
        self.suggestions = Suggestions(worker)
        self.add = QPushButton("Add attribute")
        self.add_menu = QMenu(self.add)
        self.add.setMenu(self.add_menu)
        self.add_menu.aboutToShow.connect(self._offer_missing)
        self.edit_text = action_button(edit_text)
        self.edit_text.setSizePolicy(self.add.sizePolicy())
        self.rows: list[Fact | None] = []  # None for the title of a section
        self.editor: QWidget | None = None
        self._workspace: Workspace | None = None
        self._subject: tuple[Workspace, int, str] | None = None  # whose attributes the table holds
        self._listed: object = None
        self._adding = ""
        self.setLayout(layout := down(self.heading, self.place, self.table, self.suggestions, self.add, self.edit_text))
        layout.setContentsMargins(4, 4, 4, 4)
        self.table.cellClicked.connect(self.open_row)
        self.suggestions.arrived.connect(self._show_advice)
        self.suggestions.list.pressed.connect(self.commit)

    def refresh(self, workspace: Workspace) -> None:
        self._workspace = workspace
        subject = workspace, workspace.index, workspace.selection
        if self.editor and subject == self._subject:
            return  # results that arrive meanwhile must not wipe what is being typed
        self._close_editor()
        row = self.table.currentRow() if subject == self._subject else -1
        self._subject, node = subject, workspace.node
        others = f" and {count} more" if (count := len(workspace.alike) - 1) > 0 else ""
        self.heading.show_text(name(node) + others if node else f"Sentence {workspace.index + 1}")
        automatic = ". Automatic: an edit adds it to the document." if node and workspace.is_automatic(node) else ""
        self.place.show_text(place(node) + automatic if node else "Click a word or a node to see its attributes.")
        self.add.setVisible(node is not None)
        self.add.setEnabled(node is not None and not node.is_root)
        self.edit_text.setVisible(node is None)
        bundle, format = workspace.bundle, workspace.document.format
        sections = (
            facts(node, self._adding)
            if node
            else sentence_facts(bundle, format, workspace.reading.faults(workspace.index))
        )
        listed, self._listed = self._listed, (subject, sections, self._adding, self.palette().window().color())
        if listed != self._listed:  # most steps of a run leave the node as it is
            self._list(sections, format)
            self.table.setCurrentCell(min(row, len(self.rows) - 1), 1)
        self._adding = ""
        self._show_advice(is_fitted=listed == self._listed)

    def row_of(self, key: str) -> int:
        return next(row for row, fact in enumerate(self.rows) if fact and fact.key == key)

    def focus_first(self) -> None:
        self.table.setFocus()
        self.table.setCurrentCell(0, 1)

    def open_row(self, row: int) -> None:
        """Edit a value, or follow a link."""
        fact = self.rows[row] if row >= 0 else None
        if fact and fact.target:
            self.followed.emit(fact.target.bundle.index, fact.target.id)
        elif fact and fact.key and not self.editor:
            self.table.setCurrentCell(row, 1)
            self.table.edit(self.table.currentIndex())

    def commit(self) -> None:
        """Take what is being typed, before a command acts on the document."""
        if self.editor:
            self.table.commitData(self.editor)
            self._close_editor()

    def store(self, key: str, value: str) -> None:
        assert self._subject
        workspace, index, id = self._subject
        if workspace.index == index and workspace.shown.find(id):
            workspace.set_attribute(id, key, value)

    def editor_closed(self) -> None:
        self.editor = self._listed = None
        QTimer.singleShot(0, self, self._catch_up)

    def _catch_up(self) -> None:
        if self._workspace:
            self.refresh(self._workspace)

    def _list(self, sections: dict[str, list[Fact]], format: str) -> None:
        self.rows = []
        self.table.clearSpans()
        self.table.setRowCount(0)
        for title, section in sections.items():
            if title:
                self._add_title(title)
            for fact in section:
                is_alien = (fact.key, format) == ("formeme", PML) and not fact.value  # PDT has no formemes
                if not is_alien or fact.key == self._adding:
                    self._add_fact(fact)

    def _show_advice(self, is_fitted: bool = True) -> None:
        """The rows stay where they are, since the advice comes while the user may be pointing at one."""
        assert self._workspace
        self.suggestions.refresh(self._workspace)
        unlikely = {advice.key for advice in self.suggestions.offered if advice.is_unlikely}
        for row, fact in enumerate(self.rows):
            if fact and fact.key and fact.label and (label := self.table.item(row, 0)):
                text = WARNING * (fact.key in unlikely) + fact.label
                is_fitted &= text == label.text()
                label.setText(text)
        if not is_fitted:
            self.table.fit_rows()

    def _close_editor(self) -> None:
        if self.editor:
            self.table.closeEditor(self.editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def _add_title(self, title: str) -> None:
        item = QTableWidgetItem(title)
        font = item.font()
        font.setBold(True)
        item.setFont(font)
        item.setBackground(self.palette().window())
        self._add_row(None, item)
        self.table.setSpan(len(self.rows) - 1, 0, 1, 2)

    def _add_fact(self, fact: Fact) -> None:
        label, value = QTableWidgetItem(fact.label), QTableWidgetItem(fact.value)
        value.setData(NOTE, fact.meaning)
        if fact.key:
            label.setToolTip(as_tip(fact.key))
        if fact.target:
            font = value.font()
            font.setUnderline(True)
            value.setFont(font)
            value.setForeground(self.palette().link())
        if fact.label:
            self._add_row(fact, label, value)
        else:
            self._add_row(fact, value)
            self.table.setSpan(len(self.rows) - 1, 0, 1, 2)

    def _add_row(self, fact: Fact | None, *items: QTableWidgetItem) -> None:
        self.rows.append(fact)
        self.table.setRowCount(len(self.rows))
        for column, item in enumerate(items):
            if not (column and fact and fact.key):
                item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
            self.table.setItem(len(self.rows) - 1, column, item)

    def _offer_missing(self) -> None:
        self.add_menu.clear()
        node = self._workspace.node if self._workspace else None
        shown = {fact.key for fact in self.rows if fact}
        section = ""
        for attribute in _addable(node) if node else ():
            if (group := GROUPS.get(attribute.key.partition("/")[0], "")) != section:
                self.add_menu.addSection(section := group)
            if attribute.key not in shown:
                self.add_menu.addAction(attribute.name, partial(self._begin_adding, attribute.key))

    def _begin_adding(self, key: str) -> None:
        self._adding = key
        self._catch_up()
        self.open_row(self.row_of(key))


class FactTable(QTableWidget):
    def __init__(self, inspector: Inspector) -> None:
        super().__init__(0, 2)
        self._inspector = inspector
        self.setItemDelegate(ValueDelegate(inspector))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(8)
        self.horizontalHeader().hide()
        self.setColumnWidth(0, LABEL_WIDTH)
        self.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().sectionResized.connect(self.resizeRowsToContents, Qt.ConnectionType.QueuedConnection)

    def fit_rows(self) -> None:
        """Told of each row's new height, the table would paint itself a second time."""
        with QSignalBlocker(self.verticalHeader()):
            self.resizeRowsToContents()
        self.doItemsLayout()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._inspector.open_row(self.currentRow())
        else:
            super().keyPressEvent(event)


class ValueDelegate(NoteDelegate):
    """A closed set of values is offered as a list, with the meaning of each. Anything else is typed."""

    def __init__(self, inspector: Inspector) -> None:
        super().__init__(inspector)
        self._inspector = inspector

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        fact = self._inspector.rows[index.row()]
        assert fact
        editor: QWidget
        # A value outside the list comes from another treebank's set, which the list would bar.
        is_foreign = not {*fact.value.split("|")} <= {"", *glossary.choices(fact.key)}
        if glossary.attribute(fact.key).kind == "text" or is_foreign:
            editor = line = QLineEdit(fact.value, parent)
            line.setCompleter(_completer(fact.key, line))
            line.selectAll()
        else:
            editor = self._list(fact, parent)
        editor.setProperty("key", fact.key)
        self._inspector.editor = editor
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The editor is made with its value."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QComboBox | QLineEdit)
        value = editor.currentData() if isinstance(editor, QComboBox) else editor.text()
        if value != (index.data() or ""):
            self._inspector.store(editor.property("key"), re.sub(r"[\t\r\n]+", " ", value).strip())

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect.x(), option.rect.y(), option.rect.width(), editor.sizeHint().height())

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        super().destroyEditor(editor, index)
        self._inspector.editor_closed()

    def _list(self, fact: Fact, parent: QWidget) -> QComboBox:
        box = QComboBox(parent, maxVisibleItems=20)
        offered = glossary.choices(fact.key)
        box.addItem("(none)", "")
        for value in dict.fromkeys(filter(None, [*offered, fact.value])):
            box.addItem(f"{value} – {offered[value]}" if value in offered else value, value)
        box.setCurrentIndex(box.findData(fact.value))
        box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 24)
        box.activated.connect(self._inspector.commit)
        QTimer.singleShot(0, box, box.showPopup)
        return box


def _addable(node: Node) -> list[glossary.Attribute]:
    return [attribute for attribute in glossary.attributes().values() if node.tree.layer in attribute.layers]


def _completer(key: str, parent: QWidget) -> QCompleter:
    """Offers the usual values of an open set, such as UD relations."""
    completer = QCompleter(list(glossary.choices(key)), parent)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    return completer
