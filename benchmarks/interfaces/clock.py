"""A stopwatch that also keeps the longest gap between two beats of an event loop."""

import os
import time


def cpu_time() -> float:
    """With that of the processes that have ended and were waited for."""
    return time.process_time() + sum(os.times()[2:4])


class Clock:
    def __init__(self, in_cpu_time: bool) -> None:
        self.seconds = self.stall = self._earlier_stall = 0.0
        self._now = cpu_time if in_cpu_time else time.perf_counter
        self._own = time.thread_time if in_cpu_time else time.perf_counter
        self._is_running = False
        self.restart()

    def start(self) -> None:
        self._is_running, self._earlier_stall = True, self.stall
        self.restart()

    def restart(self) -> None:
        """Forget what has happened since `start`."""
        self._started, self._beaten = self._now(), self._own()
        if self._is_running:
            self.stall = self._earlier_stall

    def beat(self) -> None:
        if self._is_running:
            before, self._beaten = self._beaten, self._own()
            self.stall = max(self.stall, self._beaten - before)

    def stop(self) -> None:
        self.beat()
        self.seconds += self._now() - self._started
        self._is_running = False
