"""Time every feature through the window, the command line and Python, beside the libraries that do the same job.

A cell has seconds and, in brackets, peak MiB; a stall is in milliseconds. The status is 1 if a measurement fails, or if
the interfaces do not give one result.
"""

import argparse
import compileall
import sys
from pathlib import Path

import platformdirs

from benchmarks.interfaces import report
from benchmarks.interfaces.features import FEATURES, INTERFACES, LIBRARIES, Feature
from benchmarks.interfaces.inputs import cached
from benchmarks.interfaces.measuring import ROOT, Failed, measure, offering

SIZES = ("small", "large")


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.interfaces", description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"))
    parser.add_argument("--features", nargs="+", default=[""], metavar="NAME", help="those whose names start so")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--interfaces", nargs="+", choices=(every := INTERFACES + LIBRARIES), default=every)
    parser.add_argument("--scale", type=int, default=1, help="make the large inputs so many times as large")
    parser.add_argument("--runs", type=int, default=1, help="keep the quickest of so many")
    parser.add_argument("--cpu", action="store_true", help="CPU time in place of wall time, for a busy machine")
    parser.add_argument("--cache", type=Path, default=platformdirs.user_cache_path("treeview") / "benchmarks")
    arguments = parser.parse_args()
    for name in arguments.features:
        if not any(feature.name.startswith(name) for feature in FEATURES):
            parser.error(f"no feature is called {name}; there are {', '.join(one.name for one in FEATURES)}")
    return arguments


def row_of(feature: Feature, size: int, interfaces: list[str], arguments: argparse.Namespace) -> report.Row:
    row = report.Row(feature, size, {}, [])
    inputs = cached(feature.size.make, size, arguments.shared.resolve(), arguments.cache.resolve())
    for interface in interfaces:
        try:
            runs = (measure(feature, size, interface, inputs, arguments.cpu) for _ in range(arguments.runs))
            row.measured[interface] = min(runs, key=lambda one: one.seconds)
        except Failed as error:
            print(f"{feature.name}, {interface}: {error}", file=sys.stderr)
            row.failed.append(interface)
    return row


def main() -> int:
    arguments, rows = options(), []
    for package in ("treeview", "benchmarks"):  # as installing does; PYTHONDONTWRITEBYTECODE would slow every start
        compileall.compile_dir(ROOT / package, quiet=1)
    print(report.HEADING)
    for feature in FEATURES:
        interfaces = [interface for interface in offering(feature) if interface in arguments.interfaces]
        if not (interfaces and feature.name.startswith(tuple(arguments.features))):
            continue
        sizes = {"small": feature.size.small, "large": feature.size.large * arguments.scale}
        for size in sorted({sizes[name] for name in arguments.sizes}):
            rows.append(row_of(feature, size, interfaces, arguments))
            print(rows[-1], flush=True)
    print(*report.targets(rows), *report.gaps(rows), sep="\n")
    return int(not all(row.is_proved for row in rows))


if __name__ == "__main__":
    sys.exit(main())
