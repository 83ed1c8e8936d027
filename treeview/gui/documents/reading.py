"""Reads on in an open document while the window is idle: its sentences, their links, and their faults."""

import time
from itertools import islice

from PySide6.QtCore import QObject, QTimer, Signal

from treeview.io import FileError
from treeview.io.recovery import RecoveryLog

IDLE_MILLISECONDS = 1500
CHECK_MILLISECONDS = 60
GROWTH_SECONDS = 0.1  # between two reports of more sentences; redrawing their list costs more than finding them
LINKS_AT_ONCE = 5  # sentences, which take about a millisecond


class Reading(QObject):
    grew = Signal()  # more sentences have been found
    failed = Signal(str)
    found_faults = Signal()  # in the sentence last asked about

    def __init__(self, log: RecoveryLog) -> None:
        super().__init__()
        self._log, self._document = log, log.document
        self._links = log.document.index_links()
        self._asked, self._reported = 0, 0.0
        self._checked: int | None = None
        self._faults: list[str] = []
        self._checker = QTimer(self, singleShot=True, interval=CHECK_MILLISECONDS)
        self._checker.timeout.connect(self._check_late)
        self._link_indexer = QTimer(self, interval=1)
        self._link_indexer.timeout.connect(self._index_links)
        self._indexer = QTimer(self)
        self._indexer.timeout.connect(self._index_more)
        self._indexer.start()

    def faults(self, index: int) -> list[str]:
        """Why a sentence, or one of its parallel files, cannot be read; or else where it breaks its schema."""
        self._asked = index
        if self._checked is None or (self._checked != index and self._faults):
            self._check()  # faults come in runs, and their strip should not flicker
        elif self._checked != index:
            self._checker.start()  # the trees are painted first
        return self._document[index].error.splitlines() or self._faults

    def forget_faults(self) -> None:
        self._checker.stop()
        self._checked = None

    def stop(self) -> None:
        for timer in (self._indexer, self._link_indexer, self._checker):
            timer.stop()

    def _check(self) -> None:
        self._checked = index = self._asked
        found = [] if self._document[index].error else self._document.problems(index)
        self._faults = [f"{fault.file.name}:{fault.line}: {fault.cause}" for fault in found]

    def _check_late(self) -> None:
        self._check()
        if self._faults:
            self.found_faults.emit()

    def _index_more(self) -> None:
        try:
            self._document.index_more()
        except FileError as error:
            self._indexer.stop()
            self.failed.emit(f"{error}\n\nThe first {len(self._document):,} sentences can be viewed, but not saved.")
        if self._document.indexed:
            self._indexer.stop()
            QTimer.singleShot(IDLE_MILLISECONDS, self, self._log.prepare)
            self._link_indexer.start()
        if not self._indexer.isActive() or time.monotonic() >= self._reported + GROWTH_SECONDS:
            self._reported = time.monotonic()
            self.grew.emit()

    def _index_links(self) -> None:
        if not list(islice(self._links, LINKS_AT_ONCE)):
            self._link_indexer.stop()
