"""The window for a projector: one tree at a time in large type, and one stage a key press."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QPalette, QResizeEvent, QShortcut
from PySide6.QtWidgets import QFrame, QLabel, QLineEdit, QVBoxLayout, QWidget

from treeview.corpus.nearby import node_nearby
from treeview.drawing.look import TREEX, Setup
from treeview.drawing.marks import Marks
from treeview.gui.debugger.narration import Word, differing, text_of, words_html
from treeview.gui.debugger.stepping import Stepping
from treeview.gui.layouts import across, down
from treeview.gui.painting import measure, theme_of
from treeview.gui.teaching.canvas import Canvas
from treeview.gui.teaching.slides import Deck, Slide
from treeview.gui.teaching.stages import StageList
from treeview.model import Node
from treeview.resources import glossary
from treeview.translate.unknown import unknown_words

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

USUAL_HEIGHT = 768
ENLARGEMENTS = (1.0, 1.2, 1.45, 1.75, 2.1)
LONG_SENTENCE = 110  # letters; a longer one is set smaller
RAIL_SHARE = 0.21
VARIED = {"N": ("gram/number", ("sg", "pl")), "T": ("gram/tense", ("ant", "sim", "post"))}


class Presentation(QWidget):
    """It moves the main window's own sentence and run, so leaving it leads to the same place."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, Qt.WindowType.Window)
        self.main, self.deck = window, Deck(window.workspace)
        self.title, self.sentence, self.output, self.ending, self.remarks, self.hint = (_label() for _ in range(6))
        self.count = QLabel()
        self.entry = QLineEdit(placeholderText="Type an English sentence, and press Enter")
        self.entry.hide()
        self.canvas, self.stages = Canvas(), StageList()
        self._size, self._is_forwards = 0, False
        self._arrange()
        self._bind()
        self.canvas.clicked.connect(lambda id: self.deck.workspace.select(id))
        self.stages.chosen.connect(self._open_stage)
        self.entry.returnPressed.connect(self._translate)
        window.tabs.currentChanged.connect(self._follow_tab)
        self._listen(True)

    def refresh(self) -> None:
        workspace, slide, theme = self.deck.workspace, self.deck.slide, theme_of(self.palette())
        run, unit = workspace.run, self.height() / USUAL_HEIGHT
        scale, unknown = unit * ENLARGEMENTS[self._size], unknown_words(workspace.shown)
        self.canvas.let_go()
        badge = f" <span style='color: {theme['changed']}; font-weight: normal'>· automatic</span>"
        self.title.setText(f"<b>{escape(slide.title)}</b>{badge * slide.is_automatic}")
        self.count.setText(slide.place)
        self.sentence.setText(escape(slide.sentence))
        self.remarks.setText("<br>".join(map(escape, slide.remarks)))
        self.hint.setText(f"<span style='color: {theme['faint']}'>{escape(self._hint())}</span>")
        self._show_output(run, unknown)
        text = 28 if len(slide.sentence) < LONG_SENTENCE else 22
        sizes = {self.title: 24, self.count: 18, self.sentence: text, self.entry: text, self.output: text + 2}
        sizes |= {self.ending: 20, self.remarks: 18, self.hint: 14, self.stages: 17, self.canvas.tip: 22}
        for widget, pixels in sizes.items():
            font = widget.font()
            font.setPixelSize(max(round(pixels * scale), 8))
            widget.setFont(font)
        for label in (self.output, self.ending, self.remarks):
            label.setVisible(bool(label.text()))
        self.stages.setFixedWidth(int(self.width() * RAIL_SHARE * ENLARGEMENTS[self._size] ** 0.5))
        self.stages.show_run(run, self.deck.by_block)
        self.canvas.unit, self.canvas.enlargement = unit, ENLARGEMENTS[self._size]
        self._draw(slide, unknown)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.canvas.animation.stop()
        self.main.tabs.currentChanged.disconnect(self._follow_tab)
        self._listen(False)
        self.deleteLater()
        self.main.activateWindow()

    def _draw(self, slide: Slide, unknown: set[str]) -> None:
        workspace = self.deck.workspace
        # Whole trees whose edges are in one piece, with the labels that the user has chosen.
        look = replace(self.main.grid.look, style=TREEX, forms={})
        setup = Setup(measure, look, elsewhere=partial(node_nearby, workspace.bundle))
        notes = {**slide.marks.notes, **dict.fromkeys(unknown, "unknown")}
        marks = Marks(workspace.selection, changed=slide.marks.changed, highlights={"problem": unknown}, notes=notes)
        self._layout.activate()  # the canvas must know its room
        self.canvas.present(slide.tree, slide.layer, setup, marks, self._is_forwards)

    def _show_output(self, run: Stepping | None, unknown: set[str]) -> None:
        words = run.current.report.words if run and run.current else []
        ending, former = (run.version.ending, run.version.former_ending) if run else (None, None)
        marked, lines = set[int](), ""
        if (
            run
            and (stage := run.version.stage_at(run.position))
            and (start := run.position - 1 if self.deck.by_block else stage.start)
        ):
            marked = differing(words, run.outcomes[start - 1].report.words)
        if run and ending and former and text_of(ending) != text_of(former):
            lines = f"Before the change: {self._marked(former, differing(former, ending), set())}"
            if run.position < run.length:
                lines += f"<br>After it: {self._marked(ending, differing(ending, former), set())}"
            else:
                marked = differing(ending, former)
        self.output.setText(f"<b>{self._marked(words, marked, unknown)}</b>" if words else "")
        self.ending.setText(lines)

    def _marked(self, words: list[Word], places: set[int], unknown: set[str]) -> str:
        theme = theme_of(self.palette())
        new, unseen = f"background: {theme['changed fill']};", f"color: {theme['error']}; font-style: italic"
        places = places if len(places) < len(words) else set()
        return words_html(words, lambda place: new * (place in places) + unseen * (words[place].id in unknown))

    def _hint(self) -> str:
        workspace = self.deck.workspace
        if workspace.automatic.job or (workspace.run and workspace.run.job):
            return "Working…"
        keys = ["Space: next"]
        if workspace.run:
            node = self._t_node()
            varied = [
                f"{key}: other {glossary.attribute(name).phrase}"
                for key, (name, _) in VARIED.items()
                if node and name in node
            ]
            keys += ["Enter: by stages" if self.deck.by_block else "Enter: by blocks"]
            keys += varied or ["Click a noun or a verb to change it"]
        return "   ·   ".join([*keys, "S: type a sentence", "Ctrl+plus: larger", "Esc: leave"])

    def _t_node(self) -> Node | None:
        """The selected one, or that of the selected word."""
        node = self.deck.workspace.node
        owners = [node, *node.referrers("a/lex.rf"), *node.referrers("a/aux.rf")] if node else []
        return next((one for one in owners if one.tree.layer == "t"), None)

    def _vary(self, key: str, values: tuple[str, ...]) -> None:
        if self.deck.workspace.run and (node := self._t_node()) and key in node:
            value = values[(values.index(node[key]) + 1) % len(values) if node[key] in values else 0]
            self.deck.workspace.set_attribute(node.id, key, value)

    def _move(self, offset: int) -> None:
        self._is_forwards = offset > 0
        try:
            self.deck.move(offset)
        finally:
            self._is_forwards = False

    def _open_stage(self, position: int, by_block: bool) -> None:
        self.deck.by_block = by_block
        self.deck.workspace.step_to(position)

    def _toggle_blocks(self) -> None:
        """A stage that is opened starts again, at its first block that changes something."""
        if run := self.deck.workspace.run:
            stage, by_block = run.version.stage_at(run.position), not self.deck.by_block
            self._open_stage(run.position if not stage else stage.start if by_block else stage.end, by_block)
            if by_block:
                self.deck.move(1)

    def _enlarge(self, steps: int) -> None:
        self._size = min(max(self._size + steps, 0), len(ENLARGEMENTS) - 1)
        self.refresh()

    def _ask_for_sentence(self) -> None:
        self.entry.show()
        self.entry.selectAll()
        self.entry.setFocus()

    def _translate(self) -> None:
        text = self.entry.text()
        self._leave()
        if text.strip():
            self.main.entry_bar.english.setText(text)
            self.main.commands["translate_typed"].trigger()

    def _leave(self) -> None:
        if self.entry.isVisible():
            self.setFocus()
            self.entry.hide()
        else:
            self.close()

    def _follow_tab(self) -> None:
        self._listen(False)
        self.deck = Deck(self.main.workspace)
        self._listen(True)
        self.refresh()

    def _listen(self, is_on: bool) -> None:
        for signal in (self.deck.workspace.changed, self.deck.workspace.selected):
            (signal.connect if is_on else signal.disconnect)(self.refresh)

    def _bind(self) -> None:
        actions = {
            "Space; PgDown; Right; Down": partial(self._move, 1),
            "Shift+Space; PgUp; Left; Up; Backspace": partial(self._move, -1),
            "Return; Enter": lambda: self._translate() if self.entry.isVisible() else self._toggle_blocks(),
            "Ctrl++; Ctrl+=": partial(self._enlarge, 1),
            "Ctrl+-": partial(self._enlarge, -1),
            "Ctrl+0": partial(self._enlarge, -len(ENLARGEMENTS)),
            "S": self._ask_for_sentence,
            "Ctrl+Z": self.main.commands["undo"].trigger,
            "Esc": self._leave,
            **{key: partial(self._vary, *varied) for key, varied in VARIED.items()},
        }
        for keys, action in actions.items():
            shortcut = QShortcut(self)
            shortcut.setKeys(QKeySequence.listFromString(keys))
            shortcut.activated.connect(action)
            shortcut.activatedAmbiguously.connect(action)

    def _arrange(self) -> None:
        self.setWindowTitle("Presentation – Treeview")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setAttribute(Qt.WidgetAttribute.WA_WindowPropagation)
        trees = down(self.canvas, self.remarks, self.output, self.ending, tall=self.canvas)
        heading, middle = across(self.title, self.count, wide=self.title), across(self.stages, trees, wide=trees)
        rule = QFrame(frameShape=QFrame.Shape.HLine)
        self._layout = down(heading, self.entry, self.sentence, rule, middle, self.hint, tall=middle)
        self.setLayout(self._layout)
        self._layout.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        self._layout.setContentsMargins(20, 10, 20, 6)


def _label() -> QLabel:
    return QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
