"""What the user should know about a document's files, until it is dismissed."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QToolButton

from treeview.gui.layouts import across
from treeview.gui.widgets import ElidedLabel, action_button
from treeview.gui.workspace import Workspace
from treeview.io.languages import UNKNOWN
from treeview.io.store import CONLLU, TEXT

NO_LANGUAGE = "The file does not name its language. English and Czech get automatic layers."


def _notices(workspace: Workspace) -> list[str]:
    document, error = workspace.document, workspace.log.error
    found = document.notes + ([f"Edits could not be recovered after a crash: {error}"] if error else [])
    if document.format in (CONLLU, TEXT) and any(name.language == UNKNOWN for name in workspace.bundle.zones):
        found.append(NO_LANGUAGE)
    return found


class NoticeStrip(QFrame):
    def __init__(self, set_language: QAction) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self.text = ElidedLabel(lines=2)
        self._shown: list[str] = []
        self._dismissed: set[str] = set()  # for all documents: each file of a treebank lacks the same lexicon
        self._set_language = action_button(set_language)
        dismiss = QToolButton(autoRaise=True)
        dismiss.setText("Dismiss")
        dismiss.clicked.connect(self._dismiss)
        self.setLayout(layout := across(self.text, self._set_language, dismiss, wide=self.text))
        layout.setContentsMargins(4, 0, 0, 0)

    def refresh(self, workspace: Workspace) -> None:
        self._shown = found = [notice for notice in _notices(workspace) if notice not in self._dismissed]
        self.text.show_text(" ".join(found))
        self._set_language.setVisible(NO_LANGUAGE in found)
        self.setVisible(bool(found))

    def _dismiss(self) -> None:
        self._dismissed.update(self._shown)
        self.hide()
