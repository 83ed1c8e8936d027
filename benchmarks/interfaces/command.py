"""Each job as a command line, with the way to read its proof from what it prints."""

import json
import os
import re
from collections.abc import Callable
from typing import NamedTuple

from benchmarks.interfaces.features import EDITED, REPLACED_KEY, REPLACEMENT, SCHEDULER, SWITCHED, TO_REPLACE, Feature
from benchmarks.interfaces.inputs import (
    ANSWERS,
    BLOCKS,
    CASES,
    DRAFT,
    FAULTY,
    KEY,
    REFERENCE,
    SCENARIO,
    SOURCE,
    SYSTEMS,
)
from benchmarks.interfaces.proofs import NEW_LEMMA


class Command(NamedTuple):
    words: list[str]
    read: Callable[[str], object] = str
    finds_faults: bool = False  # so that its status may be 1


def command(feature: Feature, size: int) -> Command | None:
    file, given, out = feature.file, feature.given, ["-o", feature.output]
    scoring = ["score", "--ref", REFERENCE, "--json"]
    running = ["run", SCENARIO, file, "--blocks", BLOCKS, *out]
    return {
        "help": Command(["--help"], lambda text: "translate" in text),
        "edit": Command(["edit", file, "--sentence", str(EDITED + 1), "--set", given, f"lemma={NEW_LEMMA}", *out]),
        "convert": Command(["convert", file, feature.output]),
        "check": Command(["check", file], _lines, finds_faults=True),
        "words": Command(["search", given, file, "--count"], int),
        "search": Command(["search", given, file, "--count"], int),
        "replace": Command(["search", TO_REPLACE, file, "--set", f"{REPLACED_KEY}={REPLACEMENT}", *out]),
        "divergences": Command(["divergences", file], _total),
        "diff": Command(["diff", file, FAULTY], lambda text: len(re.findall(r"(?m)^\d", text)), finds_faults=True),
        "render": Command(["render", file, "--sentence", str(size), *out]),
        "slides": Command(["slides", "translate", SOURCE, *out]),
        "exercise": Command(["exercise", file, "--blank", "functor", "--zone", "en", *out]),
        "mark": Command(["mark", KEY, ANSWERS, *out]),
        "analyse": Command(["analyse", SOURCE, REFERENCE, "--lines", *out]),
        "align": Command(["align", SOURCE, REFERENCE, *out]),
        "unlikely": Command(["unlikely", file], _lines),
        "translate": Command(["translate", SOURCE, "--scenario", given, *out]),
        "depfix": Command(["depfix", SOURCE, DRAFT, *out]),
        "review": Command(["depfix", SOURCE, DRAFT, "-o", "out.cs", "--firings", "out.tsv"], _firings),
        "combine": Command(["combine", *SYSTEMS, *out]),
        "tune": Command(["combine", *SYSTEMS, "--tune", REFERENCE, *out]),
        "score": Command([*scoring, *SYSTEMS[:2]], _sum_of_scores),
        "switch": Command([*scoring, "--source", SOURCE, "--surface", "--off", SWITCHED], _sum_of_scores, True),
        "run": Command(running),
        "cluster": Command([*running, "--scheduler", os.environ.get(SCHEDULER, "")]),
        "test": Command(["test", CASES], lambda text: text.splitlines()[-1], finds_faults=True),
        "train": Command(["train", file, *out]),
        "blocks": Command(["blocks", "--blocks", BLOCKS], lambda text: "mine.capitals" in text),
        "desktop": Command(["desktop"]),
    }.get(feature.job)


def _lines(text: str) -> int:
    return text.count("\n")


def _total(text: str) -> int:
    return sum(int(line.split()[0]) for line in text.splitlines())


def _firings(_: str) -> int:
    with open("out.tsv", encoding="utf-8") as table:
        return len(table.readlines()) - 1


def _sum_of_scores(text: str) -> float:
    systems = json.loads(text)["systems"].values()
    return round(float(sum(one["value"] for system in systems for one in system.values() if isinstance(one, dict))), 2)
