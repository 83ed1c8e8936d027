"""Sparing Python's garbage collector, which otherwise takes half the time of work that keeps many sentences."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

NEVER = 1 << 30


@contextmanager
def without_full_collections() -> Iterator[None]:
    """Each of those visits all that has been kept so far. What dies young is still collected."""
    thresholds = gc.get_threshold()
    gc.set_threshold(*thresholds[:2], NEVER)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
