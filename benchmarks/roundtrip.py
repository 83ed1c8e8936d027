"""BLEU of Czech that was analysed to the t-layer and generated again, and the commonest differences."""

import argparse
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path

from sacrebleu import BLEU

import treeview
from benchmarks.translation import run
from treeview.io import read_lines
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import load_scenario

TOKENIZE = BLEU().tokenizer


def differences(original: str, generated: str) -> list[str]:
    before, after = (TOKENIZE(line).split() for line in (original, generated))
    return [
        f"{' '.join(before[start:end]) or '∅'} → {' '.join(after[first:last]) or '∅'}"
        for kind, start, end, first, last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        if kind != "equal"
    ]


def treebank_score(paths: list[Path]) -> float:
    """BLEU of the sentences generated from a treebank's own t-trees."""
    scenario, originals, generated = load_scenario("roundtrip", source="cs", target="cs_tst"), [], []
    for bundle in (bundle for path in paths for bundle in treeview.load(path)):
        originals.append(bundle.zone("cs")["sentence"] or bundle.tree("cs", "a").text())
        if failures := run_scenario(scenario, bundle).failures:
            raise RuntimeError(failures[0].traceback)
        generated.append(bundle.zone("cs", "tst")["sentence"])
    return float(BLEU().corpus_score(generated, [originals]).score)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--set", default="wmt12")
    parser.add_argument("--jobs", default="2")
    parser.add_argument("--confusions", type=int, default=20, help="how many to print")
    arguments = parser.parse_args()
    path = arguments.shared / "data" / "mt" / arguments.set / "reference.cs"
    originals = read_lines(path)
    lines, speed = run("translate", path, "--scenario", "roundtrip", "--jobs", arguments.jobs)
    found = list(map(differences, originals, lines))
    score, exact = BLEU().corpus_score(lines, [originals]).score, found.count([]) / len(found)
    print(f"{arguments.set}: BLEU {score:.2f}; {exact:.1%} of lines word for word; {speed:.0f} lines a second")
    for pattern in ("czeng10/*.treex.gz", "pdt20-sample/*.t.gz"):
        print(f"t-trees of {pattern}: BLEU {treebank_score(sorted(arguments.shared.glob(f'data/pml/{pattern}'))):.1f}")
    for difference, count in Counter(item for line in found for item in line).most_common(arguments.confusions):
        print(f"  {count:4} {difference}")


if __name__ == "__main__":
    main()
