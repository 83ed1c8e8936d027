"""The table of systems and metrics."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from treeview.gui.tables import make_compact
from treeview.translate.metrics import reports
from treeview.translate.metrics.evaluation import BLEU, CHRF, NIST, SEMPOS, SEMPOS_BLEU, Evaluation

TIPS = {
    BLEU: "Matching n-grams of words, as sacrebleu counts them",
    CHRF: "Matching n-grams of characters, as sacrebleu counts them",
    NIST: "Matching n-grams of words, weighted by how informative they are",
    SEMPOS: "The share of the reference's t-lemmas that are matched, with the same semantic part of speech",
    SEMPOS_BLEU: "The mean of SemPOS and BLEU",
    reports.OOV: "Out of vocabulary: the words that the Czech word model, or your vocabulary, lacks",
    reports.UNTRANSLATED: "Words out of vocabulary that the source has and the reference has not",
}
PADDING = 8  # pixels
KEY = "± is half the 95% interval. Under a score is its difference from the baseline, with ▲ or ▼ if significant."


class ScoreTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        make_compact(self)
        self.setAlternatingRowColors(True)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)

    def show_scores(self, evaluation: Evaluation, baseline: str) -> None:
        heading, *rows = reports.score_table(evaluation)
        self.setRowCount(len(rows))
        self.setColumnCount(len(heading))
        for column, title in enumerate(heading):
            self.setHorizontalHeaderItem(column, header := QTableWidgetItem(title))
            header.setToolTip(TIPS.get(title, ""))
        for row, cells in enumerate(rows):
            for column, text in enumerate(cells):
                self.setItem(row, column, item := QTableWidgetItem(text))
                if column:
                    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        for row, system in enumerate(evaluation.systems):
            differences = evaluation.differences(baseline, system) if system != baseline else {}
            for column, (metric, score) in enumerate(evaluation.scores(system).items(), 1):
                cell, tip = self.item(row, column), f"95% interval: {reports.interval(metric, score)}"
                assert cell
                if difference := differences.get(metric):
                    sign = ("▲ " if difference.value > 0 else "▼ ") * difference.is_significant
                    gain = reports.figure(metric, difference.value, "+")
                    cell.setText(f"{cell.text()}\n{sign}{gain}, p={difference.p:.3f}")
                    tip += f"\nDifference: {reports.interval(metric, difference)}, {reports.significance(difference)}"
                cell.setToolTip(tip)
            self.setRowHeight(row, self.fontMetrics().lineSpacing() * (2 if differences else 1) + PADDING)
        self.resizeColumnsToContents()
        for column in range(len(heading)):
            self.setColumnWidth(column, self.columnWidth(column) + 2 * PADDING)
