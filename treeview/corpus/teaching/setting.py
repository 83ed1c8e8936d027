"""Making an exercise and its key from some sentences of a document."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from treeview.corpus.teaching import EXERCISE
from treeview.corpus.teaching.blanking import blank_out, copy_tree
from treeview.corpus.teaching.sheets import (
    FORMEME,
    HEAD,
    KINDS,
    LEVELS,
    NONE,
    Blank,
    ExerciseError,
    Sheet,
    answer,
    solution,
)
from treeview.io import Portable, StoredDocument, treex_bundle, treex_writer
from treeview.io.conversion import format_by_suffix
from treeview.io.store import TREEX
from treeview.model import Bundle, Document, Tree, ZoneName
from treeview.outputs import check_apart, files_of
from treeview.parallel import Progress
from treeview.resources import language_name
from treeview.translate.analysis.universal import is_marked
from treeview.translate.completion import completion, main_zones
from treeview.translate.models import BUNDLED, ModelChoice, chosen_models
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import Scenario, load_scenario

_PART = re.compile(r"([0-9]{1,9})(?:[-–]([0-9]{1,9})|:([0-9]{1,9}(?:\+[0-9]{1,9})*))?")


class Assignment(NamedTuple):
    kinds: Sequence[str]
    sentences: str = ""  # such as "1-5, 8:2+4", where 8:2+4 is the second and fourth node of sentence 8; empty for all
    feedback: str = NONE
    zone: str = ""  # by default the first
    layer: str = ""  # by default the t-layer, unless only heads are blanked and the file has none
    instructions: str = ""


class Made(NamedTuple):
    exercise: Path
    key: Path
    sentences: int
    blanks: int
    is_automatic: bool

    def __str__(self) -> str:
        counts = (
            f"{self.blanks} blank{'s' * (self.blanks != 1)} in {self.sentences} sentence{'s' * (self.sentences != 1)}"
        )
        warning = "\nThe answers were computed automatically and may be wrong. Read the key first." * self.is_automatic
        return f"{self.exercise.name} has {counts}. Hand it out, and keep {self.key.name} for marking.{warning}"


def chosen_nodes(sentences: str, length: int) -> dict[int, set[int]]:
    """The positions of the chosen nodes by the index of their sentence. No positions mean every node."""
    chosen: dict[int, set[int]] = {}
    for part in re.sub(r"\s*([-–:+])\s*", r"\1", sentences).replace(",", " ").split() or [f"1-{length}"]:
        if not (match := _PART.fullmatch(part)):
            raise ExerciseError(f"“{part}” names no sentences. Write 3, or 1-5, or 8:2+4 for two nodes of sentence 8.")
        first, last = int(match[1]), int(match[2] or match[1])
        if not 1 <= first <= last <= length:
            raise ExerciseError(f"“{part}” is not within the document’s sentences, 1-{length}.")
        for index in range(first - 1, last):
            is_whole = not match[3] or chosen.get(index) == set()
            chosen[index] = set() if is_whole else {*chosen.get(index, ()), *map(int, match[3].split("+"))}
    return chosen


def key_beside(exercise: Path) -> Path:
    return exercise.with_name(f"{title_of(exercise)}.key.treex")


def title_of(path: Path) -> str:
    return re.sub(r"(?i)\.treex(\.gz)?$", "", path.name)


def set_exercise(
    source: StoredDocument | Portable, assignment: Assignment, path: Path, models: ModelChoice = BUNDLED
) -> Iterator[Progress | Made]:
    """Write the exercise and, beside it, its key. Layers that the document lacks are computed."""
    document = source.open() if isinstance(source, Portable) else source
    _check(document, assignment, path)
    chosen, keys = chosen_nodes(assignment.sentences, len(document)), Document(history=False)
    blanks, is_automatic = [], False
    for done, (index, positions) in enumerate(chosen.items()):
        yield Progress(done, len(chosen))
        tree = _tree(document[index], assignment, models)
        is_automatic |= is_marked(tree)
        key = keys.add_bundle()
        blanks.append(_blanks(copy_tree(tree, key), assignment.kinds, positions, index))
        others = (zone for zone in main_zones(document[index]) if zone.name.language != tree.language)
        translations = [
            f"{language_name(zone.name.language)}: {zone['sentence']}" for zone in others if zone["sentence"]
        ]
        key["note"] = " ".join([assignment.instructions, *translations[:1]]).strip()
    if missing := [kind for kind in assignment.kinds if all(one.kind != kind for some in blanks for one in some)]:
        raise ExerciseError(f"The chosen nodes have no {missing[0]}s to blank.")
    _write(keys, blanks, assignment.feedback, path)
    yield Made(path, key_beside(path), len(keys), sum(map(len, blanks)), is_automatic)


def _check(document: StoredDocument, assignment: Assignment, path: Path) -> None:
    kinds, key = set(assignment.kinds), key_beside(path)
    if not len(document):
        raise ExerciseError("The document has no sentences.")
    if not kinds or not kinds <= {*KINDS}:
        raise ExerciseError("Choose what to blank: functor, formeme or head.")
    if assignment.feedback not in LEVELS:
        raise ExerciseError(f"The feedback is one of: {', '.join(LEVELS)}.")
    if assignment.layer not in ("", "t") and (assignment.layer, kinds) != ("a", {HEAD}):
        raise ExerciseError("Functors and formemes are on the t-layer. On the a-layer, only heads can be blanked.")
    if format_by_suffix(path) != TREEX:
        raise ExerciseError(f"{path}: the name of an exercise must end in .treex")
    check_apart([path, key], files_of(document))
    if key.exists() and not path.exists():
        raise ExerciseError(f"{key} is there already, and may be needed for marking. Give the exercise another name.")


def _tree(original: Bundle, assignment: Assignment, models: ModelChoice) -> Tree:
    if original.error:
        raise ExerciseError(f"Sentence {original.index + 1} cannot be read: {original.error}")
    bundle = Document.restore(original.snapshot(), history=False)
    zones = [zone.name for zone in main_zones(bundle)]
    name = ZoneName.parse(assignment.zone) if assignment.zone else next(iter(zones), ZoneName(""))
    if name.origin not in zones:
        has = ", ".join(zone.label for zone in zones) or "none"
        raise ExerciseError(f"Sentence {original.index + 1} has no zone “{name.label}”. It has: {has}.")

    def find(layer: str) -> Tree | None:
        places = (bundle.zones.get(place) for place in (name, name.origin.prague))
        return next((zone.trees[layer] for zone in places if zone and layer in zone.trees), None)

    def run(scenario: Scenario) -> None:
        if failures := run_scenario(scenario, bundle, chosen_models(models)).failures:
            raise ExerciseError(f"Sentence {original.index + 1} cannot be analysed: {failures[0].message}")

    layer = assignment.layer or ("t" if set(assignment.kinds) != {HEAD} or find("t") else "a")
    if not find(layer):
        run(completion(bundle, [name.language]))
    if not (tree := find(layer)):
        raise ExerciseError(f"Sentence {original.index + 1} has no {layer}-tree.")
    if FORMEME in assignment.kinds and "a" in tree.zone.trees and not any(node[FORMEME] for node in tree.nodes):
        whole = load_scenario("t-layer", zone=tree.zone.name.label)  # PDT has no formemes
        run(tuple(entry for entry in whole if entry.name.endswith("_formemes")))
        tree.root["is_automatic"] = "1"
    return tree


def _blanks(tree: Tree, kinds: Sequence[str], positions: set[int], index: int) -> list[Blank]:
    if beyond := positions - {node.ord for node in tree.nodes}:
        raise ExerciseError(f"Sentence {index + 1} has no node {min(beyond)}: its tree has {len(tree.nodes)}.")
    nodes = [node for node in tree.nodes if node.ord in positions or not positions]
    return [Blank(node.id, kind) for node in nodes for kind in KINDS if kind in kinds and answer(node, kind)]


def _write(keys: Document, blanks: list[list[Blank]], feedback: str, path: Path) -> None:
    # From nothing that is hidden. So setting the same work again gives a key that fits the copies handed out.
    words = [[node["form"] or node["t_lemma"] for node in tree.nodes] for key in keys for tree in key.trees()]
    exercise = hashlib.sha256(ascii((words, blanks)).encode()).hexdigest()[:16]
    with treex_writer(path) as handout, treex_writer(key_beside(path)) as kept:
        for key, own in zip(keys, blanks, strict=True):
            sheet, copy = Sheet(exercise, title_of(path), feedback, own, []), Document.restore(key.snapshot(), False)
            solutions = [solution(key.node(node), kind) for node, kind in own] if feedback != NONE else []
            blank_out(copy, own)
            copy[EXERCISE], key[EXERCISE] = (
                sheet._replace(solutions=solutions).text(),
                sheet._replace(is_key=True).text(),
            )
            handout.write(treex_bundle(copy))
            kept.write(treex_bundle(key))
