"""The sentences in which two outputs differ, and one of them word by word."""

from collections.abc import Iterator
from html import escape

from PySide6.QtWidgets import QTextBrowser

from treeview.gui.painting import theme_of
from treeview.gui.tables import REST, Cell, Column, Table
from treeview.gui.widgets import labelled
from treeview.translate.metrics import reports
from treeview.translate.metrics.evaluation import Evaluation, Sentence
from treeview.translate.metrics.words import Word, changed_words


class SentenceTable(Table[Sentence]):
    """The figures are gains or, for a system by itself, its sentences' scores."""

    def __init__(self) -> None:
        super().__init__(self._sentence_cells)
        self._metrics, self._is_comparison = list[str](), False
        self.let_user_sort(1)

    def show_sentences(self, rows: list[Sentence], metrics: list[str], is_comparison: bool, line: int) -> None:
        """With that line selected, if it is among them."""
        self._metrics, self._is_comparison = metrics, is_comparison
        texts = [Column("Verdict", 10), Column("Change", REST)] if is_comparison else [Column("Sentence", REST)]
        self.show_rows(rows, [*(Column(title, 11) for title in ("Line", *metrics)), *texts])
        self.selectRow(next((at for at, row in enumerate(self.rows) if row.number == line), 0))

    def _sentence_cells(self, row: Sentence) -> Iterator[Cell | str]:
        yield Cell(str(row.number), rank=row.number)
        for gain in map(row.gains.__getitem__, self._metrics):
            yield Cell(f"{gain:{'+' * self._is_comparison}.2f}", rank=gain)
        yield from (row.verdict, changed_words(row.before, row.after)) if self._is_comparison else (row.after,)


class SentenceView(QTextBrowser):
    def show_sentence(self, evaluation: Evaluation, baseline: str, system: str, sentence: Sentence) -> None:
        theme, source = theme_of(self.palette()), evaluation.texts.source
        changed = f"font-weight: bold; background: {theme['changed fill']}"
        before, after, reference = (_marked(words, changed) for words in reports.sentence_words(evaluation, sentence))
        rows = {baseline: before, system: after, "Reference": reference}
        rows["Source"] = escape(source[sentence.number - 1]) if source else ""
        if parting := evaluation.partings.get(sentence.number):
            rows["Runs part"] = escape(f"at {parting.title}{': ' * bool(parting.reason)}{parting.reason}")
        key = f" &nbsp; <span style='{changed}'>changed</span>" if baseline != system else ""
        rows[""] = f"<span style='color: {theme['faint']}'><u>confirmed by the reference</u>{key}</span>"
        self.setHtml(labelled(rows, theme))


def _marked(words: list[Word], changed: str) -> str:
    html = ""
    for word in words:
        text = f"<u>{escape(word.form)}</u>" if word.is_confirmed else escape(word.form)
        html += (f"<span style='{changed}'>{text}</span>" if word.is_changed else text) + word.space
    return html
