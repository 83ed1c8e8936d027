"""Treelet transfer: score and speed on wmt12; on wmt11, what its rules add to back-off and to the main scenario."""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.translation import analysed, command, translated
from treeview.io import read_lines
from treeview.translate.metrics.bootstrap import difference, resampled_totals
from treeview.translate.metrics.surface import scores, statistics
from treeview.translate.scenario import parse_scenario

MAIN_WITH_TREELETS = """include translate
before transfer.tree_viterbi treelets.matching_rules
before transfer.tree_viterbi treelets.beam_search single_nodes=no
before transfer.tree_viterbi treelets.substitution"""
# Each scenario, and the one that it is compared with.
COMPARED = {
    "translate": ("include translate", ""),
    "translate with treelets": (MAIN_WITH_TREELETS, "translate"),
    "stsg by back-off alone": ("include stsg\nwithout treelets.matching_rules", ""),
    "stsg": ("include stsg", "stsg by back-off alone"),
}


def comparison(english: list[str], reference: list[str]) -> None:
    scenarios = [parse_scenario(text, source="en", target="cs_tst") for text, _ in COMPARED.values()]
    rows = [[translated(bundle, scenario) for scenario in scenarios] for bundle in map(analysed, english)]
    outputs = dict(zip(COMPARED, zip(*rows, strict=True), strict=True))
    resampled = resampled_totals([statistics(lines, reference) for lines in outputs.values()])
    found = {title: np.array([scores(row) for row in own]) for title, own in zip(outputs, resampled, strict=True)}
    for title, (_, baseline) in COMPARED.items():
        print("{}: BLEU {:.2f}, chrF {:.2f}".format(title, *found[title][0]))
        if baseline:
            changed = sum(one != other for one, other in zip(outputs[title], outputs[baseline], strict=True))
            gain = difference(found[title][:, 0], found[baseline][:, 0], changed)
            print("  {:+.2f} BLEU ({:+.2f} to {:+.2f}, p = {:.3f});".format(*gain), f"{changed} lines differ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--parts", nargs="+", choices=["command", "comparison"], default=["command", "comparison"])
    parser.add_argument("--every", type=int, default=1, help="compare on every so many lines")
    parser.add_argument("--jobs", default="2", help="for the command")
    arguments = parser.parse_args()
    test, development = (arguments.shared / "data" / "mt" / name for name in ("wmt12", "wmt11"))
    if "command" in arguments.parts:
        command(test / "source.en", read_lines(test / "reference.cs"), arguments.jobs, "stsg")
    if "comparison" in arguments.parts:
        comparison(*(read_lines(development / name)[:: arguments.every] for name in ("source.en", "reference.cs")))


if __name__ == "__main__":
    main()
