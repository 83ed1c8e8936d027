"""The stages of a run beside the presented tree. The current one opens into the blocks that change something."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from treeview.gui.debugger.stepping import Stepping
from treeview.gui.painting import theme_of
from treeview.gui.widgets import NOTE

PLACE = NOTE + 1


class StageList(QListWidget):
    chosen = Signal(int, bool)  # a position of the run, and whether it is that of a block

    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QListWidget.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWordWrap(True)
        self.setSpacing(2)
        self.itemClicked.connect(lambda item: self.chosen.emit(*item.data(PLACE)))

    def show_run(self, run: Stepping | None, by_block: bool) -> None:
        self.clear()
        self.setVisible(run is not None)
        if run is None:
            return
        current, theme = run.version.stage_at(run.position), theme_of(self.palette())

        def add(text: str, position: int, is_block: bool, is_ahead: bool, is_current: bool) -> None:
            item = QListWidgetItem(text, self)
            item.setData(PLACE, (position, is_block))
            item.setForeground(QColor(theme["faint" if is_ahead else "word"]))
            if is_current:
                item.setBackground(QColor(theme["related fill"]))
                self.scrollToItem(item)

        for stage in run.version.stages():
            is_open = by_block and stage == current
            title = f"{'▾' if is_open else '▸'} {stage.name}"
            add(title, stage.end, False, stage.start >= run.position, stage == current)
            for outcome in run.outcomes[stage.start : stage.end] if is_open else ():
                if (position := outcome.index + 1) == run.position or outcome.report.changes:
                    title = f"      {run.plan.scenario[outcome.index].title}"
                    add(title, position, True, position > run.position, position == run.position)
