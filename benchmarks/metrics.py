"""Each metric's rank correlation (Spearman) with the judges' system scores in WMT 2010 to 2012.

SemPOS needs every output analysed, so by default it is computed on a seeded sample of the lines.
"""

import argparse
import random
from pathlib import Path

from scipy.stats import spearmanr

from treeview.cores import usable_cores
from treeview.io import read_lines
from treeview.translate.metrics.evaluation import Options, Texts, evaluate, final, read_texts


def correlations(texts: Texts, judged: dict[str, float], options: Options) -> str:
    evaluation = final(evaluate(texts, options))
    for problem in evaluation.problems:
        print(problem)
    found = {
        metric: spearmanr([evaluation.scores(name)[metric].value for name in judged], list(judged.values())).statistic
        for metric in evaluation.metrics
    }
    return ", ".join(f"{metric} {value:.2f}" for metric, value in found.items())


def sampled(texts: Texts, size: int, seed: int) -> Texts:
    chosen = sorted(random.Random(seed).sample(range(len(texts.reference)), size))
    systems = {name: [lines[at] for at in chosen] for name, lines in texts.systems.items()}
    return Texts([texts.reference[at] for at in chosen], systems)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--sets", nargs="+", default=["wmt10", "wmt11", "wmt12"])
    parser.add_argument("--sample", type=int, default=1000, help="lines of each set (default: %(default)s)")
    parser.add_argument("--all", action="store_true", help="compute SemPOS on all the lines")
    parser.add_argument("--seed", type=int, default=1, help="of the sample (default: %(default)s)")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    arguments = parser.parse_args()
    for name in arguments.sets:
        folder = arguments.shared / "data" / "mt" / name
        judged = {system: float(score) for system, score in map(str.split, read_lines(folder / "human-system.tsv"))}
        texts = read_texts(folder / "reference.cs", [folder / "systems" / f"{system}.cs" for system in judged])
        size, options = len(texts.reference), Options(jobs=arguments.jobs)
        is_whole = arguments.all or arguments.sample >= size
        found = correlations(texts, judged, options._replace(surface=not is_whole))
        print(f"{name}, {len(judged)} systems, all {size:,} lines: {found}", flush=True)
        if not is_whole:
            found = correlations(sampled(texts, arguments.sample, arguments.seed), judged, options)
            print(f"{name}, {arguments.sample:,} lines (seed {arguments.seed}): {found}", flush=True)


if __name__ == "__main__":
    main()
