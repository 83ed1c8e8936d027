"""The toolbar's fields for sentences to translate or correct."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLineEdit,
    QWidget,
)

from treeview.gui.widgets import action_button


class EntryBar(QWidget):
    def __init__(self, translate: QAction, depfix: QAction) -> None:
        super().__init__()
        self.english = QLineEdit(placeholderText="Type an English sentence")
        self.czech = QLineEdit(placeholderText="…and a faulty Czech translation of it")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(8, 0, 2, 0)
        for field, action in ((self.english, translate), (self.czech, depfix)):
            field.setClearButtonEnabled(True)
            field.setAccessibleName(field.placeholderText())
            field.returnPressed.connect(action.trigger)
            layout.addWidget(field)
            layout.addWidget(action_button(action))
