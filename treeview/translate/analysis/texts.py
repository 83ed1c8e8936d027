"""Parallel texts into word links."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from treeview.errors import TreeviewError
from treeview.io import Portable, atomic_output
from treeview.io.lines import file_or_stdout, side_by_side
from treeview.model import Document, Snapshot, Zone
from treeview.outputs import check_product
from treeview.parallel import Progress, ordered_map
from treeview.translate.analysis.alignment import word_links
from treeview.translate.analysis.segmenting import tidy
from treeview.translate.completion import main_zones
from treeview.translate.jobs import Events, Job
from treeview.translate.models import BUNDLED, LANGUAGES, ModelChoice, chosen_models
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import parse_scenario


def aligned_lines(
    source: Sequence[str],
    target: Sequence[str],
    language: str = "en,cs",
    tokenized: bool = False,
    jobs: int = 1,
    choice: ModelChoice = BUNDLED,
) -> Iterator[list[tuple[int, int]]]:
    """The links of each pair of lines, by the positions of words from 0."""
    if len(source) != len(target):
        raise TreeviewError(f"The first text has {len(source)} lines and the second {len(target)}; they must match")
    return ordered_map(_aligning(language, tokenized, choice), enumerate(zip(source, target, strict=True)), jobs)


def alignment_job(
    paths: Sequence[Path], output: Path | None, language: str, tokenized: bool, choice: ModelChoice
) -> Job:
    """The same from two files, into Pharaoh format."""
    rows = side_by_side(paths)
    check_product(output, paths)

    def write(results: Iterator[list[tuple[int, int]]]) -> Events:
        with file_or_stdout(output) as file:
            for done, links in enumerate(results, 1):
                file.write(f"{pharaoh(links)}\n".encode())
                yield Progress(done, rows.total)

    return Job(_aligning(language, tokenized, choice), enumerate(rows.lines), write, rows.is_live)


def _aligning(
    language: str, tokenized: bool, choice: ModelChoice
) -> Callable[[tuple[int, tuple[str, str]]], list[tuple[int, int]]]:
    first, _, second = language.partition(",")
    return partial(_line_links, languages=(first, second or first), tokenized=tokenized, choice=choice)


def _line_links(
    line: tuple[int, tuple[str, str]], languages: tuple[str, str], tokenized: bool, choice: ModelChoice
) -> list[tuple[int, int]]:
    bundle, zones = Document.restore(Snapshot(line[0], "s", {}, {}), history=False), []
    for selector, language, text in zip("ab", languages, line[1], strict=True):
        zones.append(bundle.add_zone(language, selector, sentence=tidy(text)))
        if tokenized:
            root = zones[-1].add_tree("a").root
            for form in filter(None, text.replace("\t", " ").split(" ")):
                root.add_child({"form": form})
    return _links(zones[0], zones[1], choice)


def export_links(portable: Portable, path: Path, jobs: int, choice: ModelChoice) -> Iterator[Progress]:
    """From the English words, or else the first zone's, to those of the next zone."""
    snapshots = (bundle.snapshot() for bundle in portable.bundles())
    with atomic_output(path) as file:
        for done, links in enumerate(ordered_map(partial(_bundle_links, choice=choice), snapshots, jobs), 1):
            file.write(f"{pharaoh(links)}\n".encode())
            yield Progress(done, portable.length)


def _bundle_links(snapshot: Snapshot, choice: ModelChoice) -> list[tuple[int, int]]:
    bundle = Document.restore(snapshot, history=False)
    zones = sorted(main_zones(bundle), key=lambda zone: zone.name.language != "en")[:2]
    return _links(zones[0], zones[1], choice) if len(zones) == 2 else []


def _links(left: Zone, right: Zone, choice: ModelChoice) -> list[tuple[int, int]]:
    """Those that the words have or, if they have none, new ones."""
    models, is_one_language = chosen_models(choice), left.name.language == right.name.language
    if not is_one_language and {left.name.language, right.name.language} != set(LANGUAGES):
        raise TreeviewError("Words can be aligned between English and Czech, or between two texts in one language")
    for zone in (left, right):
        # Two versions in one language are compared by their lemmas too.
        blocks = ["analysis.tokenize"] * ("a" not in zone.trees) + ["analysis.universal_tags"] * is_one_language
        scenario = parse_scenario("\n".join([f"[Words] {zone.name.label}", *blocks]))
        for failure in run_scenario(scenario, zone.bundle, models).failures:
            raise TreeviewError(f"Line {zone.bundle.index + 1}: {failure.message}")
    source, target = left.trees["a"], right.trees["a"]
    pairs = [(node, other) for node in source.nodes for other in node.aligned() if other.tree is target]
    if source.nodes and target.nodes and not pairs:
        pairs = [link[:2] for link in word_links(source, target, models)]
    return sorted((node.ord - 1, other.ord - 1) for node, other in pairs)


def pharaoh(links: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"{left}-{right}" for left, right in links)
