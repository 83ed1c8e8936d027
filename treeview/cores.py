"""How many processes to work with, apart from `parallel` so that --help need not import that."""

import os
import sys


def usable_cores() -> int:
    """A batch system or `taskset` may allow fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
