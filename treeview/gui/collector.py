"""Keeps the garbage collector from stalling the window."""

import gc

from PySide6.QtCore import QObject, QTimer

PAUSE = 1500  # milliseconds
DUE, OVERDUE = 10, 400  # collections of the middle generation since the last full one


class IdleCollector(QTimer):
    """A full collection visits every edited sentence and takes several frames, so it waits until the user pauses."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, singleShot=True, interval=PAUSE)
        self.timeout.connect(self._collect)
        gc.set_threshold(*gc.get_threshold()[:2], OVERDUE)

    def postpone(self) -> None:
        self.start()

    def _collect(self) -> None:
        if gc.get_count()[2] >= DUE:
            gc.collect()
