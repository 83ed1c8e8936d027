"""The table of systems and metrics."""

from collections.abc import Sequence

from treeview.gui.tables import Cell, Column, Table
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
LETTERS = 20  # the width of a metric's column
KEY = "± is half the 95% interval. Under a score is its difference from the baseline, with ▲ or ▼ if significant."


class ScoreTable(Table[Sequence[Cell]]):
    def __init__(self) -> None:
        super().__init__(lambda cells: cells)
        self.setAlternatingRowColors(True)

    def show_scores(self, evaluation: Evaluation, baseline: str) -> None:
        (name, *titles), *texts = reports.score_table(evaluation)
        rows = [list(map(Cell, row)) for row in texts]
        for cells, system in zip(rows, evaluation.systems, strict=False):
            differences = evaluation.differences(baseline, system) if system != baseline else {}
            for column, (metric, score) in enumerate(evaluation.scores(system).items(), 1):
                text, tip = cells[column].text, f"95% interval: {reports.interval(metric, score)}"
                if difference := differences.get(metric):
                    sign = ("▲ " if difference.value > 0 else "▼ ") * difference.is_significant
                    text += f"\n{sign}{reports.figure(metric, difference.value, '+')}, p={difference.p:.3f}"
                    tip += f"\nDifference: {reports.interval(metric, difference)}, {reports.significance(difference)}"
                cells[column] = Cell(text, tip)
        widths = (LETTERS if title in evaluation.metrics else LETTERS * 2 // 3 for title in titles)
        figures = (Column(title, width, TIPS.get(title, ""), True) for title, width in zip(titles, widths, strict=True))
        self.show_rows(rows, [Column(name), *figures])
        for row, cells in enumerate(rows):
            self.setRowHeight(row, self.fontMetrics().lineSpacing() * (cells[1].text.count("\n") + 1) + PADDING)
