"""List every block with what it does and its parameters, or print a scenario as a file to start your own from.

examples:
  treeview blocks
  treeview blocks translate > mine.scen
"""

import argparse
import sys
import textwrap

from treeview.cli.scenarios import SCENARIO, add_blocks


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", nargs="?", metavar="SCENARIO", help=SCENARIO)
    add_blocks(parser)


def run(arguments: argparse.Namespace) -> int:
    from treeview.translate import plans
    from treeview.translate.batch import setup_for
    from treeview.translate.block import blocks
    from treeview.translate.debugging.user_blocks import load_blocks
    from treeview.translate.scenario import STARTS, bundled_scenarios

    load_blocks(*arguments.blocks)
    if arguments.scenario:
        sys.stdout.buffer.write(plans.sample(setup_for(arguments.scenario).recipe).text().encode())
        return 0
    lines = []
    for name, block in sorted(blocks().items(), key=lambda pair: pair[0].partition(".")[0]):
        given = (f"{one.name}={'…' if one.is_required else one.default_text}" for one in block.parameters.values())
        scope = ", ".join(filter(None, [f"each {block.layer}-node" if block.layer else "the zone", block.language]))
        lines.append(f"{' '.join([name, *given])}  ({scope})")
        lines += textwrap.wrap(block.description.replace("*", ""), 100, initial_indent="    ", subsequent_indent="    ")
    lines += [
        "",
        "Scenarios:",
        *(f"    {one.name}, from {STARTS[one.start]}" for one in bundled_scenarios().values()),
        "",
    ]
    sys.stdout.buffer.write("\n".join(lines).encode())
    return 0
