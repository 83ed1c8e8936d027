"""`treeview translate` on a WMT test set: BLEU, chrF, speed and memory; what each model adds; formeme information."""

import argparse
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from math import log2
from pathlib import Path
from statistics import median

from treeview.io import read_lines
from treeview.model import Bundle, Document
from treeview.translate.metrics.surface import scores, statistics
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import Scenario, load_scenario, switched
from treeview.translate.training.pairs import aligned_pair

# What is taken away: blocks that are switched off, and parameters that are set to 0.
ABLATIONS = {
    "the lemma classifier": "lemma_candidates.maxent",
    "the formeme classifier": "formeme_candidates.maxent",
    "the static models": "lemma_candidates.static formeme_candidates.static",
    "the dictionary": "lemma_candidates.dictionary",
    "derivation": "lemma_candidates.derivation",
    "the valency reranker": "valency",
    "the tree model": "tree_viterbi.weight",
    "learned phrases and omissions": "merged_words added_words omissions.chance=1",
    "the verb-form classifier": "verb_forms",
    "the word-order classifier": "word_order",
}
TRANSLATE = load_scenario("translate", source="en", target="cs_tst")


def without(changes: str) -> Scenario:
    scenario = TRANSLATE
    for change in changes.split():
        name, _, setting = change.partition(".")
        key, _, value = setting.partition("=")
        scenario = switched(scenario, off=[f"transfer.{name}"] * (not key))
        own = [entry for entry in scenario if key and entry.name == f"transfer.{name}"]
        scenario = tuple(replace(e, parameters=((key, value or "0"),)) if e in own else e for e in scenario)
    return scenario


def analysed(english: str) -> Bundle:
    bundle = Document(history=False).add_bundle()
    bundle.add_zone("en", sentence=english)
    run_scenario(load_scenario("analyse", zone="en"), bundle)
    return bundle


def translated(bundle: Bundle, scenario: Scenario, history: bool = False) -> str:
    copy = Document.restore(bundle.snapshot(), history)
    run_scenario(scenario, copy, keep_going=True)
    return copy.zone("cs", "tst")["sentence"]


def run(*arguments: str | Path) -> tuple[list[str], float]:
    """The lines that a command writes, and how many it does in a second, start-up included."""
    with tempfile.TemporaryDirectory() as scratch:
        output, started = Path(scratch, "out.cs"), time.perf_counter()
        subprocess.run([sys.executable, "-m", "treeview", *arguments, "-o", output], check=True)
        lines = read_lines(output)
        return lines, len(lines) / (time.perf_counter() - started)


def command(source: Path, reference: list[str], jobs: str, scenario: str = "translate") -> None:
    lines, speed = run("translate", source, "--scenario", scenario, "--jobs", jobs)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print("BLEU {:.2f}, chrF {:.2f}".format(*scores(statistics(lines, reference))))
    print(f"{speed:.0f} lines a second with --jobs {jobs}, start-up included")
    print(f"{(used.ru_utime + used.ru_stime) / len(lines) * 1000:.0f} ms of CPU time a line")
    print(f"{used.ru_maxrss / 1024:.0f} MB in the largest process")


def rerun(english: list[str], reference: list[str]) -> None:
    """As the window does after an edit: from the English t-tree on, with history."""
    times = []
    for bundle in map(analysed, [line for line in english if len(line.split()) == 25][:50]):
        translated(bundle, TRANSLATE)
        started = time.process_time()
        translated(bundle, TRANSLATE, history=True)
        times.append((time.process_time() - started) * 1000)
    print(f"a rerun of 25 words: median {median(times):.0f} ms, at most {max(times):.0f} ms")


def ablations(english: list[str], reference: list[str]) -> None:
    scenarios = {"nothing": TRANSLATE} | {title: without(changes) for title, changes in ABLATIONS.items()}
    outputs = [[translated(bundle, scenario) for scenario in scenarios.values()] for bundle in map(analysed, english)]
    for title, lines in zip(scenarios, zip(*outputs, strict=True), strict=True):
        print("without {}: BLEU {:.2f}, chrF {:.2f}".format(title, *scores(statistics(lines, reference))))


def formemes(english: list[str], reference: list[str]) -> None:
    """A small sample inflates mutual information. By how much shows when the pairs are shuffled."""
    pairs = []
    for bundle, czech in zip(map(analysed, english), reference, strict=True):
        bundle.add_zone("cs", sentence=czech)
        pairs += [(left["formeme"], right["formeme"]) for left, right in aligned_pair(bundle).links.items()]
    lefts, rights = ([pair[side] for pair in pairs] for side in (0, 1))
    found, chance = information(lefts, rights), information(lefts, random.Random(0).sample(rights, len(rights)))
    print(f"mutual information of formemes: {found:.2f} bits in {len(pairs):,} pairs; shuffled, {chance:.2f}")


def information(lefts: list[str], rights: list[str]) -> float:
    total, left, right = len(lefts), Counter(lefts), Counter(rights)
    joint = Counter(zip(lefts, rights, strict=True))
    return sum(count / total * log2(count * total / left[a] / right[b]) for (a, b), count in joint.items())


def main() -> None:
    parts = {part.__name__: part for part in (rerun, ablations, formemes)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--set", default="wmt12")
    parser.add_argument("--parts", nargs="+", choices=["command", *parts], default=["command", "rerun"])
    parser.add_argument("--every", type=int, default=1, help="take every so many lines, except for the command")
    parser.add_argument("--jobs", default="2")
    arguments = parser.parse_args()
    folder = arguments.shared / "data" / "mt" / arguments.set
    english, reference = read_lines(folder / "source.en"), read_lines(folder / "reference.cs")
    for name in arguments.parts:
        if name == "command":
            command(folder / "source.en", reference, arguments.jobs)
        else:
            parts[name](english[:: arguments.every], reference[:: arguments.every])


if __name__ == "__main__":
    main()
