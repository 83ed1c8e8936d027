"""What the commands that run scenarios share."""

from __future__ import annotations

import argparse
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from treeview.cli.options import model_choice
from treeview.errors import TreeviewError

if TYPE_CHECKING:
    from treeview.translate.batch import Setup

SCENARIO = "a bundled scenario's name, or a .scen file"


def add_blocks(parser: argparse.ArgumentParser | argparse._ArgumentGroup) -> None:
    parser.add_argument(
        "--blocks", action="append", default=[], metavar="FILE.py", help="run this Python file to get your own blocks"
    )


def add_debugging(parser: argparse.ArgumentParser, scenario: str = "", traces: bool = True) -> None:
    group = parser.add_argument_group("scenario")
    if scenario:
        group.add_argument("--scenario", default=scenario, metavar="NAME", help=f"{SCENARIO} (default: {scenario})")
    add_blocks(group)
    group.add_argument("--on", action="append", default=[], metavar="BLOCK", help="switch a block on")
    group.add_argument("--off", action="append", default=[], metavar="BLOCK", help="switch a block off")
    parser.set_defaults(trace=None)
    if traces:
        group.add_argument("--trace", type=Path, metavar="FILE.jsonl", help="write every change, to replay it")


def chosen_setup(arguments: argparse.Namespace, start: str = "english") -> Setup:
    from treeview.outputs import check_apart
    from treeview.translate import plans
    from treeview.translate.batch import setup_for
    from treeview.translate.debugging.user_blocks import load_blocks

    load_blocks(*arguments.blocks)
    setup = setup_for(arguments.scenario, start)
    check_apart([vars(arguments).get("output"), arguments.trace], setup.paths)
    listed = {entry.name for entry in plans.sample(setup.recipe).scenario}
    for name in arguments.on + arguments.off:
        if name not in listed:
            raise TreeviewError(f"the scenario has no block {name}; treeview blocks {arguments.scenario} lists them")
    on, off = tuple(arguments.on), tuple(arguments.off)
    return setup._replace(choice=model_choice(arguments), on=on, off=off, traced=bool(arguments.trace))


@contextmanager
def trace_output(arguments: argparse.Namespace, inputs: Iterable[Path | None]) -> Iterator[BinaryIO | None]:
    from treeview.io import atomic_output
    from treeview.outputs import check_apart, check_product

    if not arguments.trace:
        yield None
        return
    check_apart([arguments.output, arguments.trace], [])
    check_product(arguments.trace, inputs)
    with atomic_output(arguments.trace) as file:
        yield file
