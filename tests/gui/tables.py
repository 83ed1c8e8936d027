"""Reading and clicking the panels' tables."""

from PySide6.QtCore import Qt

LEFT = Qt.MouseButton.LeftButton


def texts(table):
    model = table.model()
    return [[model.index(row, at).data() for at in range(model.columnCount())] for row in range(model.rowCount())]


def column(table, title):
    at = [one.title for one in table.columns].index(title)
    return [row[at] for row in texts(table)]


def click_cell(user, table, row, column=0, twice=False):
    table.scrollTo(index := table.model().index(row, column))
    user.qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
    if twice:
        user.qtbot.mouseDClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
    user.wait()
