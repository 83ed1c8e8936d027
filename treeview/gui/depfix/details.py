"""One firing in its sentences, with the word, its governor and the English word lit up."""

from collections.abc import Mapping
from html import escape

from PySide6.QtWidgets import QTextBrowser

from treeview.drawing.style import Theme
from treeview.gui.painting import theme_of
from treeview.gui.widgets import labelled
from treeview.model import Record, Tree
from treeview.translate.depfix.edits import replay
from treeview.translate.depfix.reports import spelled_out
from treeview.translate.depfix.review import Review, Row
from treeview.translate.depfix.valency import THRESHOLD, formeme_in_words

BAR = 110  # pixels for a probability of 1


class Details(QTextBrowser):
    def show_row(self, review: Review, row: Row) -> None:
        line, firing, theme = row.line, row.firing, theme_of(self.palette())
        lit = f"font-weight: bold; background: {theme['related fill']}"
        styles = {firing.governor: "text-decoration: underline; font-weight: bold", firing.english: lit}
        styles |= dict.fromkeys((firing.word, *(edit.word for edit in firing.edits)), lit)
        sentences = {
            "Source": _marked(replay(line.english_words, ()), styles),
            "Draft": _marked(replay(line.words, ()), styles),
            "Accepted": _marked(line.tree(review.rejected(line)), styles),
            "Reference": escape(line.reference or ""),
        }
        odds = line.valency.get(firing.word, []) if firing.rule == "depfix.valency" else []
        change = f" ({firing.change})" if firing.change and firing.change not in firing.reason else ""
        heading = f"<b>{escape(spelled_out(firing))}</b>{escape(change)}: {escape(firing.reason)}."
        self.setHtml(f"{heading}{_valency(odds, theme)}{labelled(sentences, theme)}")


def _marked(tree: Tree, styles: Mapping[str, str]) -> str:
    """The tree is a scratch copy, so its words can be overwritten with markup."""
    for node in tree.nodes:
        for key in ("form", "fused_form"):
            text = escape(node[key])
            node[key] = f"<span style='{styles[node.id]}'>{text}</span>" if text and node.id in styles else text
    return tree.text()


def _valency(records: list[Record], theme: Theme) -> str:
    """A bar for each probability, with a stroke at the threshold."""
    rows, shown, stroke = [], "", round(THRESHOLD * BAR)
    for record in records:
        if shown != (shown := record.text("model")):
            title = f"{shown.capitalize()}; the stroke is the threshold, {THRESHOLD}"
            rows.append(f"<tr><td colspan='3' style='color: {theme['faint']}'>{escape(title)}</td></tr>")
        length, fill = round(float(record.text("probability")) * BAR), theme["related"]
        parts = [(min(length, stroke), fill), (stroke - length, ""), (2, theme["error"]), (length - stroke, fill)]
        bar = "".join(
            f"<td width='{width}'{f' bgcolor={colour!r}' * bool(colour)}></td>" for width, colour in parts if width > 0
        )
        name = escape(formeme_in_words(record.text("formeme")))
        cells = f"<td width='{BAR}'>{name}</td><td>{record.text('probability')}&nbsp;</td>"
        rows.append(f"<tr>{cells}<td><table cellspacing='0' cellpadding='0'><tr>{bar}</tr></table></td></tr>")
    return f"<table cellspacing='1'>{''.join(rows)}</table>" if rows else ""
