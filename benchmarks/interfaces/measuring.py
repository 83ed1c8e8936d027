"""Starts each measurement in a fresh process and a fresh folder, and watches its memory."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import chdir, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.interfaces import python, window
from benchmarks.interfaces.clock import Clock
from benchmarks.interfaces.command import command
from benchmarks.interfaces.features import SCHEDULER, Feature
from treeview.cores import usable_cores

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 300  # seconds for one measurement


class Measurement(NamedTuple):
    seconds: float
    stall: float  # seconds without a turn of the window's event loop
    memory: int  # bytes, of all the processes together
    proof: object


class Failed(Exception):
    pass


def offering(feature: Feature) -> list[str]:
    jobs = {
        "window": getattr(window, feature.job, None),
        "command": command(feature, 0),
        "python": getattr(python, feature.job, None),
    }
    return [*(interface for interface, job in jobs.items() if job), *feature.peers]


def measure(feature: Feature, size: int, interface: str, inputs: Path, in_cpu_time: bool) -> Measurement:
    with (
        _local_cluster() if feature.job == "cluster" else nullcontext(),
        tempfile.TemporaryDirectory() as folder,
        chdir(shutil.copytree(inputs, Path(folder, "work"))),
    ):
        if interface == "command":
            line, clock = command(feature, size), Clock(in_cpu_time)
            assert line
            printed, memory = _run(["treeview", *line.words], line.finds_faults, clock)
            seconds, stall, proof = clock.seconds, 0.0, line.read(printed)
        else:
            words = ["benchmarks.interfaces.trial", feature.name, interface, "cpu" if in_cpu_time else "wall"]
            printed, memory = _run(words, False, Clock(in_cpu_time))
            seconds, stall, proof = json.loads(printed)
        if feature.output:
            proof = Path(feature.output).exists() and feature.proof(Path(feature.output))
    return Measurement(seconds, stall, memory, proof)


@contextmanager
def _local_cluster() -> Iterator[None]:
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=usable_cores(), threads_per_worker=1, **loopback) as cluster:
        os.environ[SCHEDULER] = cluster.scheduler_address
        yield
        if not cluster.scheduler.n_tasks:
            raise Failed("the cluster was given no work")


def _run(words: list[str], may_find_faults: bool, clock: Clock) -> tuple[str, int]:
    """What a module prints, and its peak memory. The user's own settings and desktop are kept out of it."""
    here, peaks = Path.cwd(), [0]
    environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "PYTHONPATH": str(ROOT), "XDG_DATA_HOME": str(here)}
    environment |= {"TREEVIEW_SETTINGS": str(here.with_name("settings")), "TREEVIEW_RECOVERY": str(here.parent)}
    clock.start()
    process = psutil.Popen(
        [sys.executable, "-m", *words], env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    threading.Thread(target=_watch, args=(process, peaks, ended := threading.Event())).start()
    try:
        printed, errors = process.communicate(timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        raise Failed(f"no result within {PATIENCE} s") from None
    finally:
        clock.stop()
        ended.set()
        with suppress(psutil.NoSuchProcess):
            process.kill()
    if process.returncode not in (0, may_find_faults) or b"Traceback" in errors:
        raise Failed(errors.decode(errors="replace"))
    return printed.decode(), max(peaks)


def _watch(process: psutil.Process, peaks: list[int], ended: threading.Event) -> None:
    """Often at first, to catch a short command, and then seldom enough to cost a long one nothing."""
    pause = 0.01
    while not ended.wait(pause):
        with suppress(psutil.NoSuchProcess):
            peaks.append(sum(one.memory_info().rss for one in (process, *process.children(recursive=True))))
        pause = min(pause * 1.2, 0.1)
