import os
from itertools import count, islice

from treeview.parallel import ordered_map


def test_results_keep_their_order_and_an_endless_input_is_not_read_to_its_end():
    assert list(islice(ordered_map(str, count(), jobs=2, chunk=3), 50)) == [str(number) for number in range(50)]


def test_a_worker_uses_one_blas_thread(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    assert list(ordered_map(os.getenv, ["OPENBLAS_NUM_THREADS"] * 2, jobs=2, chunk=1)) == ["1", "1"]
