"""What Depfix gains on each system of the WMT test sets, how often it changes the references, and how fast it is."""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from treeview.io import read_lines
from treeview.model import Document
from treeview.parallel import ordered_map
from treeview.translate import batch, plans
from treeview.translate.depfix import reports
from treeview.translate.depfix.lines import FixedLine, fix_bundle, new_bundle
from treeview.translate.depfix.review import Review
from treeview.translate.runner import run_scenario

REFERENCE = "reference"


def fixed(given: tuple[int, Sequence[str]], setup: batch.Setup) -> list[FixedLine]:
    """Every translation of one sentence. The source is analysed once, and so is a draft that several systems gave."""
    number, (source, reference, *drafts) = given
    bundle = new_bundle(batch.Line(number, source, None), setup)
    run_scenario(plans.sample(setup.recipe).analysis, bundle)
    english, lines = bundle.snapshot(), {draft: FixedLine(number, source, draft, reference, draft) for draft in drafts}
    for draft, line in lines.items():
        if draft.strip():
            bundle = Document.restore(english, history=False)
            bundle.add_zone(*plans.TARGET, sentence=draft)
            fix_bundle(bundle, line, setup.plan(bundle), setup)
        line.score_ahead()
        line.words, line.english_words = (), ()  # they are the bulk of the memory
    return [lines[draft] for draft in drafts]


def measure(folder: Path, arguments: argparse.Namespace) -> None:
    paths = {path.stem: path for path in (*sorted(folder.glob("systems/*.cs")), folder / "reference.cs")}
    names = [name for name in paths if name in (arguments.systems or paths)]
    texts = map(read_lines, (folder / "source.en", paths[REFERENCE], *map(paths.__getitem__, names)))
    given = list(enumerate(zip(*texts, strict=True), 1))[:: arguments.every]
    setup = batch.setup_for("depfix", "pair")._replace(on=tuple(arguments.on), off=tuple(arguments.off))
    reviews = [Review(decisions={}) for _ in names]
    for lines in ordered_map(partial(fixed, setup=setup), given, arguments.jobs):
        for review, line in zip(reviews, lines, strict=True):
            review.add(line)
    for name, review in zip(names, reviews, strict=True):
        before, after = review.scores()
        changed = sum(line.fixed != line.draft for line in review.lines) / len(review.lines)
        gains = f"BLEU {before.bleu:.2f} {after.bleu - before.bleu:+.2f}, chrF {after.chrf - before.chrf:+.2f}; "
        failed = sum(bool(line.problems) for line in review.lines)
        print(f"{folder.name} {name}: {gains * (name != REFERENCE)}{changed:.1%} changed, {failed} failed", flush=True)
        if arguments.rules:
            print(reports.as_tsv(map(reports.score_cells, review.scoreboard())).decode(), flush=True)


def speed(folder: Path, jobs: int) -> None:
    """Of the command, start-up included. No process takes more memory than the largest, which bounds their sum."""
    source = folder / "source.en"
    with tempfile.TemporaryDirectory() as scratch:
        command = ["depfix", source, folder / "systems" / "online-b.cs", "-o", Path(scratch, "out"), f"--jobs={jobs}"]
        started = time.perf_counter()
        subprocess.run([sys.executable, "-m", "treeview", *map(str, command)], check=True)
        rate = len(read_lines(source)) / (time.perf_counter() - started)
    largest = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"{rate:.0f} pairs a second with {jobs} jobs; under {largest * (jobs + 1):.0f} MB, {largest:.0f} a process")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--sets", nargs="*", default=["wmt12", "wmt13", "wmt23"])
    parser.add_argument("--systems", nargs="*", help=f"default: all, and the {REFERENCE}")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth line")
    parser.add_argument("--rules", action="store_true", help="print the scoreboards too")
    parser.add_argument("--on", action="append", default=[], metavar="BLOCK")
    parser.add_argument("--off", action="append", default=[], metavar="BLOCK")
    parser.add_argument("--speed", action="store_true", help="time the command instead")
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    data = arguments.shared / "data" / "mt"
    if arguments.speed:
        speed(data / "wmt12", arguments.jobs)
        return
    for name in arguments.sets:
        measure(data / name, arguments)


if __name__ == "__main__":
    main()
