"""BLEU, chrF and speed of `treeview translate` and `treeview depfix` on a WMT test set."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sacrebleu import BLEU, CHRF

from treeview.io import read_lines


def run(*arguments: str | Path) -> tuple[list[str], float]:
    """The lines that the command writes, and how many it does in a second, start-up included."""
    with tempfile.TemporaryDirectory() as scratch:
        output, started = Path(scratch, "out.cs"), time.perf_counter()
        subprocess.run([sys.executable, "-m", "treeview", *arguments, "-o", output], check=True)
        lines = read_lines(output)
        return lines, len(lines) / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--set", default="wmt12")
    parser.add_argument("--systems", nargs="*", default=["online-b"], help="the outputs to post-edit")
    arguments = parser.parse_args()
    folder = arguments.shared / "data" / "mt" / arguments.set
    source, reference = folder / "source.en", read_lines(folder / "reference.cs")
    metrics = BLEU(references=[reference]), CHRF(references=[reference])

    def scores(lines: list[str]) -> str:
        return "BLEU {:.2f}, chrF {:.2f}".format(*(metric.corpus_score(lines, None).score for metric in metrics))

    lines, speed = run("translate", source)
    print(f"translate: {scores(lines)}; {speed:.0f} lines a second", flush=True)
    for draft in (*(folder / "systems" / f"{name}.cs" for name in arguments.systems), folder / "reference.cs"):
        before, (after, speed) = read_lines(draft), run("depfix", source, draft)
        changed = sum(map(str.__ne__, before, after)) / len(before)
        print(f"depfix {draft.stem}: {scores(before)} → {scores(after)}; {changed:.1%} changed; {speed:.0f} a second")


if __name__ == "__main__":
    main()
