"""Analysis of whole files, on several cores: `treeview analyse`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from treeview.errors import TreeviewError
from treeview.io import FileError, StoredDocument, load, treex_bundle, treex_writer
from treeview.io.batches import are_plain_texts, text_sentences
from treeview.io.conllu.reader import EMPTY
from treeview.io.conllu.store import write_conllu
from treeview.io.conversion import format_by_suffix
from treeview.io.languages import UNKNOWN, zone_names
from treeview.io.lines import file_or_stdout, side_by_side
from treeview.io.spool import Spool, packed
from treeview.io.store import CONLLU, TREEX, Draft, Sentence, ZoneData
from treeview.model import Bundle, Document, Row, Snapshot, Value, Zone, ZoneName
from treeview.model.values import as_text
from treeview.outputs import check_apart, files_of
from treeview.parallel import Progress
from treeview.translate.analysis.segmenting import segment, tidy
from treeview.translate.completion import completion, is_universal, main_zones, ud_completion
from treeview.translate.jobs import Events, Job, Note
from treeview.translate.models import BUNDLED, ModelChoice, chosen_models
from treeview.translate.runner import problems, run_scenario
from treeview.translate.scenario import Scenario

WORD_KEYS = ("form", "lemma", "tag", "no_space_after")


class Analysed(NamedTuple):
    position: int
    content: bytes  # the sentence as it is written; or packed, and only if changed, to be spliced into its file
    failures: tuple[str, ...]


def everything_missing(bundle: Bundle) -> Scenario:
    return completion(bundle, {name.language for name in bundle.zones}, align=True)


def analyse_files(
    paths: Sequence[Path],
    output: Path,
    language: str = "",
    lines: bool = False,
    jobs: int = 1,
    choice: ModelChoice = BUNDLED,
) -> Events:
    """A sentence that fails keeps what it had, and is reported. The output appears when this is exhausted."""
    yield from analysis_job(paths, output, language, lines, choice).run(jobs)


def analysis_job(paths: Sequence[Path], output: Path | None, language: str, lines: bool, choice: ModelChoice) -> Job:
    """With no output, it prints CoNLL-U."""
    format = format_by_suffix(output) if output else CONLLU
    if output and format not in (TREEX, CONLLU):
        raise FileError(output, 0, "the name must end in .treex or .conllu, with or without .gz")
    work = partial(_analyse, format=format, choice=choice)
    if are_plain_texts(paths):
        rows, names = side_by_side(paths), zone_names(paths, language)
        if len(paths) > 1 and not lines:
            raise TreeviewError("Parallel texts need a sentence a line, and --lines to say so")
        check_apart([output], paths)
        for name in names if rows.total or rows.is_live else ():
            _check_language(name, paths[0], choice)
            chosen_models(choice).tokenizer(name.language)
        given = (sentence.snapshot for sentence in text_sentences(paths, rows, language))
        sentences = map(_tidied, given) if lines else _running_text(given, names[0], choice)
        write = partial(_write_afresh, paths[0], output, format, rows.total if lines else 0, [])
        return Job(work, sentences, write, rows.is_live and lines)  # the tokenizer must stay in one thread
    document = load(*paths, language=language)
    for name in document[0].zones if len(document) else ():
        _check_language(name, document.paths[0], choice)
    if output and (format == TREEX or document.format == CONLLU):
        check_apart([output], paths if paths[1:] else [])  # one file can be analysed in place
        snapshots = (bundle.snapshot() for bundle in document)
        return Job(partial(work, is_spliced=True), snapshots, partial(_splice, paths[0], document, output))
    check_apart([output], [*paths, *files_of(document)])
    notes = [*document.notes, f"{output or 'the output'} gets only UD trees; other layers and links stay in {paths[0]}"]
    write = partial(_write_afresh, paths[0], output, format, len(document), notes)
    return Job(work, map(_as_ud, _readable(document)), write)


def _write_afresh(
    path: Path, output: Path | None, format: str, total: int, notes: list[str], results: Iterator[Analysed]
) -> Events:
    yield from map(Note, notes)
    with treex_writer(output) if output and format == TREEX else file_or_stdout(output) as file:
        for result in results:
            file.write(result.content)
            yield from _report(result, path, total)


def _splice(path: Path, document: StoredDocument, output: Path, results: Iterator[Analysed]) -> Events:
    yield from map(Note, document.notes)
    with closing(Spool(output)) as edited:
        for result in results:
            if result.content:
                edited.add(result.position, result.content)
            yield from (Note(error, is_failure=True) for error in document[result.position].error.splitlines())
            yield from _report(result, path, len(document))
        yield from (Note(f"{output} was written without {loss}") for loss in document.export_spooled(output, edited))


def _check_language(name: ZoneName, path: Path, choice: ModelChoice) -> None:
    if name.language == UNKNOWN and UNKNOWN not in dict(choice.udpipe):
        raise FileError(path, 0, "its language is not known; give it, as in --lang cs")


def _readable(document: StoredDocument) -> Iterator[Bundle]:
    """A fresh file has no place for a sentence that cannot be read."""
    for bundle in document:
        if bundle.error:
            raise TreeviewError(bundle.error)
        yield bundle


def _running_text(given: Iterable[Snapshot], name: ZoneName, choice: ModelChoice) -> Iterator[Snapshot]:
    lines = (as_text(line.zones[name][0].get("sentence", "")) for line in given)
    for position, (text, opens) in enumerate(segment(lines, name.language, choice)):
        marks: dict[str, Value] = {"starts_paragraph": "1"} if opens else {}
        yield Snapshot(position, f"s{position + 1}", {}, {name: ({"sentence": text, **marks}, {})})


def _tidied(line: Snapshot) -> Snapshot:
    texts = {name: tidy(as_text(attributes.get("sentence", ""))) for name, (attributes, _) in line.zones.items()}
    return line._replace(zones={name: ({"sentence": text} if text else {}, {}) for name, text in texts.items()})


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


def _analyse(snapshot: Snapshot, format: str, choice: ModelChoice, is_spliced: bool = False) -> Analysed:
    bundle = Document.restore(snapshot, history=False)
    scenario = everything_missing(bundle) if format == TREEX else ud_completion(bundle)
    steps, failed = run_scenario(scenario, bundle, chosen_models(choice))
    failures = problems(failed)
    if failed:  # half-built trees would pass for finished ones
        bundle, steps = Document.restore(snapshot, history=False), []
    if is_spliced:
        is_changed = any(step.changes for step in steps)
        return Analysed(snapshot.position, packed(bundle.snapshot()) if is_changed else b"", failures)
    return Analysed(snapshot.position, treex_bundle(bundle) if format == TREEX else _conllu(bundle), failures)


def _conllu(bundle: Bundle) -> bytes:
    for zone in bundle.zones.values():
        if "a" in zone.trees and "sent_id" not in (root := zone.trees["a"].root):
            own = root.attributes.get("comments", ())
            opening = ("# newpar",) if zone.flag("starts_paragraph") else ()
            root["comments"] = (*opening, "# sent_id = ", "# text = ", *(() if isinstance(own, str) else own))
            root["sent_id"] = "-".join(bundle.id.split()) if len(bundle.zones) == 1 else ""
    return b"".join(write_conllu([(Sentence(bundle.snapshot()), {})], Draft()))


def _report(result: Analysed, path: Path, total: int) -> Events:
    yield from (Note(f"{path}: sentence {result.position + 1}: {why}", is_failure=True) for why in result.failures)
    yield Progress(result.position + 1, total, "Analysing")
