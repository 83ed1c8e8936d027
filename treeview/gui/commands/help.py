"""The Help menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout

from treeview.gui import commands
from treeview.gui.registry import command, help_table

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

LEGEND = """<h3>Reading the trees</h3>
<p>The selected node has a <b>solid frame</b>. Its words, its nodes on other layers and its counterparts have a
<b>dashed frame</b>. What the last block changed is underlined and has a <b>marked corner</b>; what it added has a
<b>plus</b>. Rest the pointer on a node to have its codes explained.</p>
<p>A square is a generated node, and a dashed ring heads a coordination. Thin pale edges lead to conjuncts, dashed green
ones to what they share, and dotted ones to words that do not depend on their parent. Curved arrows are coreference:
solid for grammatical, dashed for textual. Under a t-node stand its words, the function words in italics.
∅ is a node with no word, and #1 an index that a trace shares with its antecedent.</p>"""


@command("Help/Keys and Symbols", "F1")
def keys_and_symbols(window: MainWindow) -> None:
    """Explain the drawings and list every command."""
    dialog = QDialog(window)
    dialog.setWindowTitle("Keys and Symbols")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    page = QTextBrowser()
    page.setHtml(LEGEND + "".join(map(help_table, commands.MENUS)))
    QVBoxLayout(dialog).addWidget(page)
    dialog.resize(860, 640)
    dialog.show()
