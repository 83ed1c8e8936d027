"""How fast large files open, are walked and are saved, beside a bare lxml parse and udapi.

Each figure is the best of several fresh processes. `--scale 10` makes the inputs ten times as large.
"""

import argparse
import gzip
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import treeview


def lxml_parse(path: Path) -> None:
    from lxml import etree

    with gzip.open(path) as file:
        etree.parse(file)  # type: ignore[arg-type]


def first_sentence(path: Path) -> None:
    from treeview.io import start_loading

    start_loading(path)[0].trees()


def last_sentence(path: Path) -> None:
    treeview.load(path)[-1].trees()


def render(path: Path) -> None:
    from treeview.cli import main

    assert main(["render", str(path), "--sentence", "5000", "-o", str(path.with_name("out.png"))]) == 0


def visit(path: Path) -> None:
    assert sum(len(node["lemma"]) for bundle in treeview.load(path) for tree in bundle.trees() for node in tree.nodes)


def open_edit_save(path: Path) -> None:
    document = treeview.load(path)
    document[5].trees()[0].nodes[1]["lemma"] = "x"
    document.save(path.with_name(f"saved-{path.name}"))


def udapi_visit(path: Path) -> None:
    from udapi.core.document import Document

    assert sum(len(node.lemma) for node in Document(str(path)).nodes)


def udapi_open_save(path: Path) -> None:
    from udapi.core.document import Document

    Document(str(path)).store_conllu(str(path.with_name(f"saved-{path.name}")))


TREEX = [first_sentence, last_sentence, render, visit, open_edit_save]
CONLLU = [first_sentence, visit, open_edit_save]
BASELINES = {"treex": [lxml_parse], "conllu": [udapi_visit, udapi_open_save]}
TASKS = {task.__name__: task for task in (*TREEX, *BASELINES["treex"], *BASELINES["conllu"])}


def time_here(task: str, path: Path) -> None:
    """Imports count; the interpreter's own start and exit do not."""
    wall, cpu = time.perf_counter(), time.process_time()
    TASKS[task](path)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    print(json.dumps([time.perf_counter() - wall, time.process_time() - cpu, memory]))


def report(task: Callable[[Path], None], path: Path, runs: int) -> None:
    command = [sys.executable, "-m", "benchmarks.files", "--task", task.__name__, str(path)]
    results = [json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout) for _ in range(runs)]
    wall, cpu, memory = map(min, zip(*results, strict=True))
    print(f"  {task.__name__:<16}{wall:7.2f} s wall{cpu:7.2f} s CPU{memory:7.0f} MiB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument(
        "--scale", type=int, default=1, help="above 1, the baselines are left out: they need too much memory"
    )
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--task", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.task:
        time_here(arguments.task[0], Path(arguments.task[1]))
        return
    inputs = [
        ("treex", "pml/czeng10/f00002.treex.gz", 25, "large.treex.gz", TREEX),
        ("conllu", "conllu/cs_pud-dev.conllu", 100, "large.conllu", CONLLU),
    ]
    for format, source, copies, name, tasks in inputs:
        with tempfile.TemporaryDirectory() as folder:
            path, copies = Path(folder, name), copies * arguments.scale
            maker = arguments.shared / "tools/make_large.py"
            subprocess.run([sys.executable, maker, arguments.shared / "data" / source, str(copies), path], check=True)
            print(f"{copies} copies of {source}")
            for task in [*(BASELINES[format] if arguments.scale == 1 else []), *tasks]:
                report(task, path, arguments.runs)


if __name__ == "__main__":
    main()
