"""BLEU, chrF and speed of `treeview translate --scenario two-step` on WMT test sets."""

import argparse
import os
from pathlib import Path

from benchmarks.translation import run
from treeview.io import read_lines
from treeview.translate.metrics.surface import scores, statistics


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--sets", nargs="+", default=["wmt12", "wmt13"])
    arguments = parser.parse_args()
    for name in arguments.sets:
        folder, started = arguments.shared / "data" / "mt" / name, os.times()
        lines, speed = run("translate", folder / "source.en", "--scenario", "two-step", "--jobs", "2")
        seconds = sum(os.times()[2:4]) - sum(started[2:4])  # of the child processes
        bleu, chrf = scores(statistics(lines, read_lines(folder / "reference.cs")))
        print(
            f"{name}: BLEU {bleu:.2f}, chrF {chrf:.2f}; {speed:.0f} lines a second in two processes, start-up included"
        )
        print(f"{name}: {seconds / len(lines) * 1000:.0f} ms of CPU time a line", flush=True)


if __name__ == "__main__":
    main()
