"""Treebank t-nodes beside the ones that our blocks build from the same a-trees."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from treeview.io import load
from treeview.model import Document, Node
from treeview.translate.analysis.functors import features, is_open_choice
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import load_scenario

# `pdt20-xdata` and `pdtc` only repeat documents of these.
PDT_FOLDERS = ("pdt20-sample", "pdt30", "pdt-mwe")


class Example(NamedTuple):
    gold: str
    rule: str  # empty if we have no node for the word
    features: list[str]  # empty where the classifier is not asked


def pdt_files(data: Path) -> list[Path]:
    return [path for folder in PDT_FOLDERS for path in sorted((data / "pml" / folder).glob("*.t.gz"))]


def czeng_files(data: Path) -> list[Path]:
    return sorted((data / "pml" / "czeng10").glob("*.treex.gz"))


def rebuilt(path: Path, language: str, without: str = "") -> Iterator[tuple[Node, Node | None]]:
    """Each of the file's t-nodes that has a word of its own, and our node for that word."""
    for original in load(path):
        bundle = Document.restore(original.snapshot(), history=False)
        [zone] = (zone for zone in bundle.zones.values() if zone.name.language == language)
        zone.remove_tree("t")
        scenario = tuple(entry for entry in load_scenario("t-layer", zone=zone.name.label) if entry.name != without)
        for failure in run_scenario(scenario, bundle).failures:
            raise RuntimeError(f"{path}, sentence {original.index + 1}: {failure.traceback}")
        ours = {node["a/lex.rf"]: node for node in zone.trees["t"].nodes}
        for node in original.zones[zone.name].trees["t"].nodes:
            if node["a/lex.rf"] and not node.flag("is_generated"):
                yield node, ours.get(node["a/lex.rf"])


def examples(path: Path) -> list[Example]:
    return [
        Example(gold["functor"], ours["functor"], features(ours) if is_open_choice(ours) else [])
        if ours
        else Example(gold["functor"], "", [])
        for gold, ours in rebuilt(path, "cs", without="analysis.learned_functors")
    ]
