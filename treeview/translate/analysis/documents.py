"""Analysis of whole files, on several cores: `treeview analyse`."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from treeview.errors import TreeviewError
from treeview.io import FileError, StoredDocument, atomic_output, load, treex_bundle, treex_writer
from treeview.io.conllu.reader import EMPTY
from treeview.io.conllu.store import write_conllu
from treeview.io.conversion import format_by_suffix
from treeview.io.languages import UNKNOWN
from treeview.io.store import CONLLU, TEXT, TREEX, Draft, Sentence, ZoneData
from treeview.model import Bundle, Document, Row, Snapshot, Step, Value, Zone, ZoneName
from treeview.parallel import Progress, ordered_map
from treeview.translate.analysis.texts import segment, tidy
from treeview.translate.completion import completion, is_universal, main_zones, ud_completion
from treeview.translate.models import BUNDLED, ModelChoice, chosen_models
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import Scenario

WORD_KEYS = ("form", "lemma", "tag", "no_space_after")


class Note(NamedTuple):
    text: str
    is_failure: bool = False


class Analysed(NamedTuple):
    position: int
    steps: list[Step]  # for the original document, if the output is spliced into it
    content: bytes  # or else the sentence as it is written
    failures: list[str]


def everything_missing(bundle: Bundle) -> Scenario:
    return completion(bundle, {name.language for name in bundle.zones}, align=True)


def analyse_files(
    paths: Sequence[Path],
    output: Path,
    language: str = "",
    lines: bool = False,
    jobs: int = 1,
    choice: ModelChoice = BUNDLED,
) -> Iterator[Progress | Note]:
    """A sentence that fails keeps what it had, and is reported. The output appears when this is exhausted."""
    format = format_by_suffix(output)
    if format not in (TREEX, CONLLU):
        raise FileError(output, 0, "the name must end in .treex or .conllu, with or without .gz")
    document = load(*paths, language=language)
    yield from map(Note, document.notes)
    is_text = document.format == TEXT and not (len(document) and document[0].trees())
    _check_languages(document, is_text, choice)
    is_spliced = not is_text and (format == TREEX or document.format == CONLLU)
    if not is_spliced and output.exists() and any(map(output.samefile, paths)):
        raise FileError(output, 0, "the output would replace the input")
    total = len(document)
    if is_text and not lines:
        sentences, total = _running_text(document, choice), 0
    elif is_text:
        sentences = (_tidied(bundle) for bundle in _readable(document))
    elif is_spliced:
        sentences = (bundle.snapshot() for bundle in document)
    else:
        sentences = (_as_ud(bundle) for bundle in _readable(document))
        yield Note(f"{output} gets only UD trees; other layers and links stay in {paths[0]}")
    results = ordered_map(partial(_analyse, format=format, is_spliced=is_spliced, choice=choice), sentences, jobs)
    if is_spliced:
        document.journal.history = False
        for result in results:
            for step in result.steps:
                document.journal.apply(step)
            yield from (Note(error, is_failure=True) for error in document[result.position].error.splitlines())
            yield from _report(result, paths[0], total)
        yield from (Note(f"{output} was written without {loss}") for loss in document.export(output))
        return
    with treex_writer(output) if format == TREEX else atomic_output(output) as file:
        for result in results:
            file.write(result.content)
            yield from _report(result, paths[0], total)


def _check_languages(document: StoredDocument, is_text: bool, choice: ModelChoice) -> None:
    for name in document[0].zones if len(document) else ():
        if name.language == UNKNOWN and UNKNOWN not in dict(choice.udpipe):
            raise FileError(document.paths[0], 0, "its language is not known; give it, as in --lang cs")
        if is_text:
            chosen_models(choice).tokenizer(name.language)


def _readable(document: StoredDocument) -> Iterator[Bundle]:
    """A fresh file has no place for a sentence that cannot be read."""
    for bundle in document:
        if bundle.error:
            raise TreeviewError(bundle.error)
        yield bundle


def _running_text(document: StoredDocument, choice: ModelChoice) -> Iterator[Snapshot]:
    if len(document.paths) > 1:
        raise TreeviewError("Parallel texts need a sentence a line, and --lines to say so")
    for name in document[0].zones if len(document) else ():
        lines = (bundle.zones[name]["sentence"] for bundle in _readable(document))
        for position, (text, opens) in enumerate(segment(lines, name.language, choice)):
            marks: dict[str, Value] = {"starts_paragraph": "1"} if opens else {}
            yield Snapshot(position, f"s{position + 1}", {}, {name: ({"sentence": text, **marks}, {})})


def _tidied(bundle: Bundle) -> Snapshot:
    zones: dict[ZoneName, ZoneData] = {
        name: ({"sentence": text} if (text := tidy(zone["sentence"])) else {}, {})
        for name, zone in bundle.zones.items()
    }
    return Snapshot(bundle.index, bundle.id, {}, zones)


def _as_ud(bundle: Bundle) -> Snapshot:
    return Snapshot(bundle.index, bundle.id, {}, {zone.name: _zone_as_ud(zone) for zone in main_zones(bundle)})


def _zone_as_ud(zone: Zone) -> ZoneData:
    """A UD tree as it is; of a Prague tree, just the words, to be parsed anew."""
    if is_universal(zone):
        return dict(zone.attributes), {layer: zone.trees[layer].rows() for layer in ("a", EMPTY) if layer in zone.trees}
    tree = zone.trees.get("a")
    words = [node for node in tree.nodes if node["form"].strip()] if tree else []
    if not (tree and words):
        return {"sentence": tidy(zone["sentence"])}, {}
    # The text must be the words with their spacing, which a treebank's own sentence need not be.
    text = "".join(tidy(node["form"]) + ("" if node.flag("no_space_after") else " ") for node in words).strip()
    rows: list[Row] = [(tree.root.id, 0, {})]
    rows += [(node.id, 0, {key: tidy(node[key]) for key in WORD_KEYS if key in node}) for node in words]
    return {"sentence": text}, {"a": rows}


def _analyse(snapshot: Snapshot, format: str, is_spliced: bool, choice: ModelChoice) -> Analysed:
    bundle = Document.restore(snapshot, history=False)
    scenario = everything_missing(bundle) if format == TREEX else ud_completion(bundle)
    steps, failed = run_scenario(scenario, bundle, chosen_models(choice))
    failures = [f"{failure.message} (in {failure.block})" for failure in failed]
    if failed:  # half-built trees would pass for finished ones
        bundle, steps = Document.restore(snapshot, history=False), []
    if is_spliced:
        return Analysed(snapshot.position, steps, b"", failures)
    return Analysed(snapshot.position, [], treex_bundle(bundle) if format == TREEX else _conllu(bundle), failures)


def _conllu(bundle: Bundle) -> bytes:
    for zone in bundle.zones.values():
        if "a" in zone.trees and "sent_id" not in (root := zone.trees["a"].root):
            own = root.attributes.get("comments", ())
            opening = ("# newpar",) if zone.flag("starts_paragraph") else ()
            root["comments"] = (*opening, "# sent_id = ", "# text = ", *(() if isinstance(own, str) else own))
            root["sent_id"] = "-".join(bundle.id.split()) if len(bundle.zones) == 1 else ""
    return b"".join(write_conllu([(Sentence(bundle.snapshot()), {})], Draft()))


def _report(result: Analysed, path: Path, total: int) -> Iterator[Progress | Note]:
    yield from (Note(f"{path}: sentence {result.position + 1}: {why}", is_failure=True) for why in result.failures)
    yield Progress(result.position + 1, total, "Analysing")
