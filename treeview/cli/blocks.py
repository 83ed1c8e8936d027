"""List every block with what it does and its parameters, or print a scenario as a file to start your own from.

examples:
  treeview blocks
  treeview blocks translate > mine.scen
"""

import argparse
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
        print(plans.sample(setup_for(arguments.scenario).recipe).text(), end="")
        return 0
    for name, block in sorted(blocks().items(), key=lambda pair: pair[0].partition(".")[0]):
        given = (f"{one.name}={'…' if one.is_required else one.default_text}" for one in block.parameters.values())
        scope = ", ".join(filter(None, [f"each {block.layer}-node" if block.layer else "the zone", block.language]))
        print(name, *given, f" ({scope})")
        for line in textwrap.wrap(block.description.replace("*", ""), 96):
            print(f"    {line}")
    print("\nScenarios:")
    for one in bundled_scenarios().values():
        print(f"    {one.name}, from {STARTS[one.start]}")
    return 0
