"""How many processes to work with, apart from `parallel` so that --help need not import that."""

import os
import sys


def usable_cores() -> int:
    """A batch system or `taskset` may allow fewer than the machine has."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def use_one_core() -> None:
    """Our matrices are small and we run a process a core, so BLAS threads would only spin in each other's way."""
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    if "numpy" in sys.modules:  # the user's script has loaded it, and it has read those already
        from threadpoolctl import threadpool_limits

        threadpool_limits(1)
