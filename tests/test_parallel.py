import multiprocessing
import os
import time
from contextlib import closing
from functools import partial
from itertools import count, islice

import pytest

from treeview.parallel import Pool, WorkerDied, ordered_map


def test_results_keep_their_order_and_an_endless_input_is_not_read_to_its_end():
    assert list(islice(ordered_map(str, count(), jobs=2, chunk=3), 50)) == [str(number) for number in range(50)]


def test_a_worker_uses_one_blas_thread(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    assert list(ordered_map(os.getenv, ["OPENBLAS_NUM_THREADS"] * 2, jobs=2, chunk=1)) == ["1", "1"]


def test_a_worker_that_dies_while_work_is_being_submitted_is_reported_and_replaced():
    before = set(multiprocessing.active_children())
    with closing(Pool(2)) as pool:
        for _ in range(5):
            assert pool.result(pool.submit(partial(abs, -1))) == 1
            with pytest.raises(WorkerDied):
                list(ordered_map(os._exit, range(1, 200), pool, chunk=1))
    assert set(multiprocessing.active_children()) <= before


def test_an_error_of_the_work_is_not_taken_for_a_death(tmp_path):
    with pytest.raises(FileNotFoundError) as raised:
        list(ordered_map(os.stat, [tmp_path / "absent"] * 2, jobs=2, chunk=1))
    assert "In a worker process" in raised.value.__notes__[0]


def test_closing_does_not_wait_for_unwanted_work():
    with closing(Pool(2)) as pool:
        sleeping = pool.submit(partial(time.sleep, 3600))
        assert pool.result(pool.submit(partial(abs, -1))) == 1
    assert isinstance(sleeping.exception(), EOFError | OSError)
