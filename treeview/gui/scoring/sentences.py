"""The sentences in which two outputs differ, and one of them word by word."""

from html import escape

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtWidgets import QTextBrowser

from treeview.gui.painting import theme_of
from treeview.gui.tables import KeyedTable
from treeview.gui.widgets import Index
from treeview.translate.metrics import reports
from treeview.translate.metrics.evaluation import CHRF, Evaluation, Sentence
from treeview.translate.metrics.words import Word, changed_words

Role = Qt.ItemDataRole
NOWHERE = QModelIndex()
LINE, VERDICT, CHANGE, SENTENCE = "Line", "Verdict", "Change", "Sentence"


class SentenceModel(QAbstractTableModel):
    """The figures are gains or, for a system by itself, its sentences' scores."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Sentence] = []
        self.columns = [LINE, CHRF]

    def show(self, rows: list[Sentence], metrics: list[str], is_comparison: bool) -> None:
        self.beginResetModel()
        self.rows, self.columns = list(rows), [LINE, *metrics, *([VERDICT, CHANGE] if is_comparison else [SENTENCE])]
        self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        title = self.columns[min(column, len(self.columns) - 1)]
        self.beginResetModel()
        self.rows.sort(key=lambda row: self._value(row, title), reverse=order == Qt.SortOrder.DescendingOrder)
        self.endResetModel()

    def rowCount(self, parent: Index = NOWHERE) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = NOWHERE) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        return self.columns[section] if (orientation, role) == (Qt.Orientation.Horizontal, Role.DisplayRole) else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role == Role.TextAlignmentRole and index.column() < len(self.columns) - 1:
            return Qt.AlignmentFlag.AlignCenter
        if role != Role.DisplayRole:
            return None
        value = self._value(self.rows[index.row()], self.columns[index.column()])
        return f"{value:{'+' * (CHANGE in self.columns)}.2f}" if isinstance(value, float) else str(value)

    def _value(self, row: Sentence, title: str) -> str | float:
        if title == CHANGE:
            return changed_words(row.before, row.after)
        if title == VERDICT:
            return row.verdict
        return row.number if title == LINE else row.after if title == SENTENCE else row.gains[title]


class SentenceTable(KeyedTable):
    def __init__(self) -> None:
        super().__init__({})
        self.sentences = SentenceModel()
        self.setModel(self.sentences)
        self.setSelectionMode(KeyedTable.SelectionMode.SingleSelection)
        header = self.horizontalHeader()
        header.setDefaultSectionSize(self.fontMetrics().horizontalAdvance("SemPOS") + 14)
        header.setStretchLastSection(True)
        header.setSortIndicator(1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        header.sortIndicatorChanged.connect(lambda: self.selectRow(0))

    @property
    def current(self) -> Sentence | None:
        index = self.currentIndex()
        return self.sentences.rows[index.row()] if index.isValid() else None

    def show_rows(self, rows: list[Sentence], metrics: list[str], is_comparison: bool, line: int = 0) -> None:
        """In the order that the user last chose, and with that line selected, if it is among them."""
        header = self.horizontalHeader()
        self.sentences.show(rows, metrics, is_comparison)
        self.sentences.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
        self.selectRow(next((at for at, row in enumerate(self.sentences.rows) if row.number == line), 0))


class SentenceView(QTextBrowser):
    def show_sentence(self, evaluation: Evaluation, baseline: str, system: str, sentence: Sentence) -> None:
        theme, source = theme_of(self.palette()), evaluation.texts.source
        changed = f"font-weight: bold; background: {theme['changed fill']}"
        before, after, reference = (_marked(words, changed) for words in reports.sentence_words(evaluation, sentence))
        rows = [*{baseline: before, system: after}.items(), ("Reference", reference)]
        rows += [("Source", escape(source[sentence.number - 1]))] if source else []
        if parting := evaluation.partings.get(sentence.number):
            rows.append(("Runs part", escape(f"at {parting.title}{': ' * bool(parting.reason)}{parting.reason}")))
        faint = f"style='color: {theme['faint']}'"
        cells = "".join(f"<tr><td {faint}><nobr>{escape(name)}</nobr></td><td>{html}</td></tr>" for name, html in rows)
        key = "<u>confirmed by the reference</u>" + f" &nbsp; <span style='{changed}'>changed</span>" * (
            baseline != system
        )
        self.setHtml(f"<table cellspacing='3'>{cells}<tr><td></td><td {faint}>{key}</td></tr></table>")


def _marked(words: list[Word], changed: str) -> str:
    html = ""
    for word in words:
        text = f"<u>{escape(word.form)}</u>" if word.is_confirmed else escape(word.form)
        html += (f"<span style='{changed}'>{text}</span>" if word.is_changed else text) + word.space
    return html
