"""The outcomes of a run before and after the last edit, side by side, node by node."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from treeview.gui.debugger.narration import Word, differing, words_html
from treeview.gui.painting import theme_of
from treeview.gui.panel import Panel
from treeview.gui.widgets import TextView
from treeview.translate.debugging.outcomes import Difference, differences, parting

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow
    from treeview.gui.workspace import Workspace


class OutcomesPanel(Panel):
    title = "Outcomes"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.text = TextView()
        self._shown: object = ()
        self._rows: list[Difference] = []
        self._parting = 0
        self.stack(self.text)
        self.text.followed.connect(self._go)

    def refresh(self, workspace: Workspace) -> None:
        run, fill = workspace.run, theme_of(self.palette())["changed fill"]
        if (shown := run and (run.version, len(run.outcomes), fill)) == self._shown:
            return
        self._shown = shown
        if not (run and run.version.before and (old := run.version.former_ending) and (new := run.version.ending)):
            self.text.setHtml(
                "<p>Edit a node, pin a candidate or change the scenario, and compare the outcomes here.</p>"
            )
            return
        timelines = run.version.before.timeline, run.version.timeline
        self._rows, self._parting = differences(*timelines), parting(*timelines)
        rows = [
            ("", "<b>Before</b>", f"<b>After: {escape(run.version.title)}</b>"),
            ("Sentence", _marked(old, new, fill), _marked(new, old, fill)),
            *(
                (f"<a href='#{number}'>{escape(row.word)}</a>", escape(row.first), escape(row.second))
                for number, row in enumerate(self._rows, 1)
            ),
        ]
        cells = "".join(
            "<tr><td>{}</td><td width='44%'>{}</td><td width='44%'>{}</td></tr>".format(*row) for row in rows
        )
        block = escape(run.plan.scenario[self._parting - 1].title)
        where = f"The runs part at <a href='#0'>{block}</a>." if self._parting else ""
        self.text.setHtml(f"<table width='100%' cellpadding='1'>{cells}</table><p>{where}</p>")

    def _go(self, number: int) -> None:
        workspace = self.main.workspace
        assert workspace.stepping
        workspace.step_to(workspace.stepping.length if number else self._parting)
        if number:
            workspace.select(self._rows[number - 1].node)


def _marked(words: list[Word], others: list[Word], fill: str) -> str:
    places = differing(words, others)
    return words_html(words, lambda place: f"text-decoration: underline; background: {fill}" * (place in places))
