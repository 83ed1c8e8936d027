"""Batches on a Dask cluster that the test starts on loopback."""

import os
import socket
import sys
import threading
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path

import pytest
from distributed import LocalCluster

import treeview
from treeview import remote
from treeview.cli import main
from treeview.parallel import AHEAD, ClusterError, ordered_map


@contextmanager
def local_cluster(workers, threads=1):
    with LocalCluster(
        host="127.0.0.1", n_workers=workers, threads_per_worker=threads, dashboard_address="127.0.0.1:0", processes=True
    ) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def address():
    with local_cluster(2, threads=3) as cluster:
        yield cluster.scheduler_address


def test_a_worker_killed_in_mid_run_changes_nothing(bench):
    bench.write("in.en", *range(200), "wait", *range(200, 400))
    with local_cluster(2) as cluster:
        options = ["in.en", *bench.shout, "--jobs", "1"]
        process = bench.start("translate", *options, "-o", "remote.cs", "--scheduler", cluster.scheduler_address)
        victim = bench.await_line("wait")
        assert victim in [worker.pid for worker in cluster.workers.values()]
        os.kill(victim, 9)
        bench.write("go")
        assert (process.communicate(), process.returncode) == ((b"", b""), 0)
    assert len({pid for pid, text in bench.seen() if text == "wait"}) == 2
    assert main(["translate", *options, "-o", "serial.cs"]) == 0
    assert Path("remote.cs").read_bytes() == Path("serial.cs").read_bytes()


def test_the_real_translation_is_that_of_a_serial_run(address):
    lines = ["The dog sleeps.", "", "We have five cats."]
    with treeview.cluster(address):
        remotely = treeview.translate_lines(lines)
    assert remotely == treeview.translate_lines(lines)


def test_a_folder_goes_through_the_cluster(bench, address):
    bench.write("in/a.en", "a")
    bench.write("in/b.en", "fail")
    assert main(["translate", "in", "-o", "out", *bench.shout, "--scheduler", address]) == 1
    assert bench.read("out") == {"a.en": "A!\n", "b.en": "fail\n"}
    assert str(os.getpid()) not in dict(bench.seen())


def test_the_threads_of_a_worker_take_turns(bench, address):
    bench.write("in.en", *range(300))
    assert main(["translate", "in.en", "-o", "out.cs", *bench.shout, "--scheduler", address]) == 0
    for process in dict(bench.seen()):
        chunks = [int(text) // 25 for pid, text in bench.seen() if pid == process]
        assert chunks == sorted(chunks, key=chunks.index)


def test_few_chunks_are_in_flight_and_errors_of_the_work_stay_its_own(address):
    numbers = count()
    with treeview.cluster(address):
        assert list(islice(ordered_map(str, numbers, 1, chunk=2), 4)) == list("0123")
        assert next(numbers) <= 2 * (2 * AHEAD + 2)
        with pytest.raises(ValueError, match="invalid literal"):
            list(ordered_map(int, ["x"], 1))


def test_another_version_on_a_worker_is_refused(address, monkeypatch):
    monkeypatch.setattr(remote, "__version__", "0.0.0")
    with treeview.cluster(address), pytest.raises(ClusterError, match="they must match"):
        list(ordered_map(str, [1], 1))


def test_a_cluster_without_workers_is_not_waited_for_for_ever(monkeypatch):
    monkeypatch.setattr(remote, "PATIENCE", 1)
    with local_cluster(0) as cluster, treeview.cluster(cluster.scheduler_address):  # noqa: SIM117
        with pytest.raises(ClusterError, match="no worker"):
            list(ordered_map(str, [1], 1))


def test_a_scheduler_that_goes_away_is_named(monkeypatch):
    monkeypatch.setattr(remote, "CONNECTING", 2)
    with local_cluster(0) as cluster, treeview.cluster(cluster.scheduler_address):
        closing = threading.Thread(target=cluster.close)

        def items():
            yield 1
            closing.start()

        with pytest.raises(ClusterError, match="was lost"):
            list(ordered_map(str, items(), 1, chunk=1))
        closing.join()


@pytest.mark.parametrize(("has_dask", "message"), [(True, "no Dask scheduler"), (False, "prague-treeview[cluster]")])
def test_what_is_missing_is_named(bench, capsys, monkeypatch, has_dask, message):
    monkeypatch.setattr(remote, "CONNECTING", 0.3)
    if not has_dask:
        monkeypatch.setitem(sys.modules, "distributed", None)
    bench.write("in.en", "a")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert main(["translate", "in.en", "-o", "out.cs", *bench.shout, "--scheduler", address]) == 1
    assert message in capsys.readouterr().err
    assert not Path("out.cs").exists()
