"""Keeps the garbage collector from stalling the window."""

import gc
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

PAUSE = 1500  # milliseconds
DUE, OVERDUE = 10, 400  # collections of the middle generation since the last full one


class IdleCollector(QTimer):
    """A full collection visits every edited sentence and takes several frames, so it waits until the user pauses."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, singleShot=True, interval=PAUSE)
        self.timeout.connect(self._collect)
        self._spared: list[Callable[[], bool]] = []
        gc.set_threshold(*gc.get_threshold()[:2], OVERDUE)

    def postpone(self) -> None:
        self.start()

    def spare(self, is_needed: Callable[[], bool]) -> None:
        """Stop visiting what exists now, for as long as the bulk of it is needed: that would take seconds."""
        gc.freeze()
        self._spared.append(is_needed)

    def _collect(self) -> None:
        if not all(is_needed() for is_needed in self._spared):
            self._spared = [is_needed for is_needed in self._spared if is_needed()]
            gc.unfreeze()
            gc.collect()
            gc.freeze()
        elif gc.get_count()[2] >= DUE:
            gc.collect()
