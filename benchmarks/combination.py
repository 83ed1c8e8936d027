"""What `treeview combine` gains over the best of its inputs, with the default weights, and how fast it is."""

import argparse
from pathlib import Path

from sacrebleu import BLEU, CHRF

from benchmarks.translation import run
from treeview.cli.options import add_jobs
from treeview.io import read_lines

POST_EDITS = ("cu-depfix",)  # of another system in the set


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--sets", nargs="+", default=["wmt12", "wmt13"])
    parser.add_argument("--systems", type=int, default=5, help="how many of the best to combine")
    parser.add_argument("--depfix", action="store_true", help="let Depfix follow")
    add_jobs(parser)
    arguments = parser.parse_args()
    for name in arguments.sets:
        folder = arguments.shared / "data" / "mt" / name
        references = [read_lines(folder / "reference.cs")]
        bleu, chrf = BLEU(references=references), CHRF(references=references)
        paths = [path for path in sorted((folder / "systems").iterdir()) if path.stem not in POST_EDITS]
        own = {path: bleu.corpus_score(read_lines(path), None).score for path in paths if "-combo" not in path.stem}
        best = sorted(own, key=own.__getitem__, reverse=True)[: arguments.systems]
        options = ["--source", folder / "source.en", "--depfix"] * arguments.depfix
        lines, speed = run("combine", *sorted(best), *options, "--jobs", str(arguments.jobs))
        score = bleu.corpus_score(lines, None)
        before, after = (chrf.corpus_score(text, None).score for text in (read_lines(best[0]), lines))
        print(f"{name}: " + ", ".join(f"{path.stem} {own[path]:.2f}" for path in best))
        print(f"  combined: {score.score - own[best[0]]:+.2f}, {score}")
        print(f"  chrF {before:.2f} → {after:.2f}; {speed:.0f} lines a second", flush=True)


if __name__ == "__main__":
    main()
