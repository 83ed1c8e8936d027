"""Time of `treeview search --count` beside loading with udapi and lxml, and the time to the window's first hits."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

UD_QUERY = "pattern { V [upos=VERB]; V -[obj]-> O; O << V }"
DEEP_QUERY = "pattern { E [lang=en, formeme=n:of+X]; C [lang=cs, formeme<>n:2]; E -[@align]-> C }"
PEERS = {
    UD_QUERY: ("udapi load", "import sys, udapi; udapi.Document(sys.argv[1])"),
    DEEP_QUERY: ("lxml parse", "import gzip, sys, lxml.etree; lxml.etree.parse(gzip.open(sys.argv[1]))"),
}


def best_seconds(runs: int, *command: str | Path) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        subprocess.run([sys.executable, *command], check=True, stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - started)
    return min(times)


def first_hits(path: Path, query: str) -> float:
    from treeview.gui.startup import application

    started_qt = application(needs_display=False)
    from treeview.gui.search.panel import SearchPanel
    from treeview.gui.window import open_window
    from treeview.gui.worker import Worker

    window = open_window(worker := Worker(), [path])
    while not window.workspace.document.indexed or worker.jobs:
        started_qt.processEvents()
    panel, started = window.show_panel(SearchPanel), time.perf_counter()
    panel.look_for(query)
    while not panel.hits.rows:
        started_qt.processEvents()
        time.sleep(0.001)
    seconds = time.perf_counter() - started
    window.close()
    worker.cancel()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    data = arguments.shared / "data"
    inputs = {
        UD_QUERY: (data / "conllu" / "cs_pud-dev.conllu", "100", "cs_large.conllu"),
        DEEP_QUERY: (data / "pml" / "czeng10" / "f00002.treex.gz", "25", "large.treex.gz"),
    }
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(TREEVIEW_SETTINGS=scratch, TREEVIEW_RECOVERY=scratch)
        for query, (source, copies, name) in inputs.items():
            path, (peer, code) = Path(scratch, name), PEERS[query]
            subprocess.run(
                [sys.executable, arguments.shared / "tools" / "make_large.py", source, copies, path], check=True
            )
            search = ("-m", "treeview", "search", query, path, "--count")
            ours, alone = (best_seconds(arguments.runs, *search, *jobs) for jobs in ((), ("--jobs", "1")))
            print(f"{name}: search {ours:.2f} s, on one core {alone:.2f} s;", end=" ")
            print(f"{peer} {best_seconds(arguments.runs, '-c', code, path):.2f} s;", end=" ")
            print(f"first hits in the window {first_hits(path, query):.2f} s")


if __name__ == "__main__":
    main()
