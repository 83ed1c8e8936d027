"""BLEU of Czech that was analysed to the t-layer and generated again, and the commonest differences."""

import argparse
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path

from sacrebleu import BLEU

from benchmarks.translation import run
from treeview.io import read_lines


TOKENIZE = BLEU().tokenizer


def differences(original: str, generated: str) -> list[str]:
    before, after = (TOKENIZE(line).split() for line in (original, generated))
    return [
        f"{' '.join(before[start:end]) or '∅'} → {' '.join(after[first:last]) or '∅'}"
        for kind, start, end, first, last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        if kind != "equal"
    ]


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
    for difference, count in Counter(item for line in found for item in line).most_common(arguments.confusions):
        print(f"  {count:4} {difference}")


if __name__ == "__main__":
    main()
