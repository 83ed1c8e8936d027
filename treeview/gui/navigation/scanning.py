"""Runs a search in the window's idle moments, a few milliseconds at a time."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer, Signal

SLICE_SECONDS = 0.008


class Scan(QObject):
    """For searches that need the open document itself. They yield None now and then, to be paused."""

    found = Signal(list)  # the results since the last time
    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._search: Iterator[object] = iter(())
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def start(self, search: Iterator[object]) -> None:
        """A short search has finished by the time this returns."""
        self._search = search
        self._timer.start()
        self._advance()

    def stop(self) -> None:
        self._timer.stop()
        self._search = iter(())

    def _advance(self) -> None:
        search, results, deadline = self._search, [], time.perf_counter() + SLICE_SECONDS
        for result in search:
            if result is not None:
                results.append(result)
            if time.perf_counter() > deadline:
                break
        else:
            self._timer.stop()
        if results:
            self.found.emit(results)
        if search is self._search and not self.is_running:
            self.finished.emit()
