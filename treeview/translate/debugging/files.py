"""A scenario from files to a file: `treeview run`."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import BinaryIO

from treeview.errors import TreeviewError
from treeview.io import StoredDocument, atomic_output, load, treex_writer
from treeview.io.batches import are_plain_texts, copies, text_sentences
from treeview.io.conversion import format_by_suffix, format_of, new_sentence
from treeview.io.lines import file_or_stdout, side_by_side
from treeview.io.source import suffix
from treeview.io.spool import Spool, packed, unpacked
from treeview.io.store import PML, TEXT, TREEX, Draft
from treeview.model import Bundle, Step
from treeview.outputs import check_apart, check_product, files_of
from treeview.parallel import Progress
from treeview.translate.batch import Setup
from treeview.translate.debugging.documents import Done, run_on_copy
from treeview.translate.jobs import Events, Job, Note


def scenario_job(
    paths: Sequence[Path], output: Path | None, setup: Setup, language: str, trace: BinaryIO | None, overwrite: bool
) -> Job:
    """The output gets the trees or, if it is a text or there is none, the output sentences.

    With `overwrite`, the lower layers of a PDT set may replace files too, which the user has not named.
    """
    if output and not output.parent.is_dir():
        raise TreeviewError(f"{output}: there is no folder {output.parent}")
    document, is_live = None, False
    if are_plain_texts(paths):
        rows = side_by_side(paths, is_lenient=True)
        sentences = text_sentences(paths, rows, language)
        total, is_live = rows.total, rows.is_live
    else:
        document = load(*paths, language=language)
        sentences, total = copies(document), len(document)

    def report(done: Done) -> Events:
        if trace:
            trace.write(done.result.trace)
        yield from (Note(f"{paths[0]}: {problem}", is_failure=True) for problem in done.problems())
        yield Progress(done.position + 1, total)

    def write_texts(results: Iterator[Done]) -> Events:
        yield from map(Note, () if document is None else document.notes)
        with file_or_stdout(output) as file:
            for done in results:
                file.write(done.result.text.replace("\n", " ").encode() + b"\n")
                yield from report(done)

    def write_trees(output: Path, format: str, results: Iterator[Done]) -> Events:
        draft = Draft()
        with treex_writer(output) if format == TREEX else atomic_output(output) as file:
            for done in results:
                file.write(new_sentence(unpacked(done.packed), format, draft))
                yield from report(done)
        yield from _losses(output, draft.losses())

    def splice(document: StoredDocument, output: Path, results: Iterator[Done]) -> Events:
        yield from map(Note, document.notes)
        with closing(Spool(output)) as edited:
            for done in results:
                if done.packed:
                    edited.add(done.position, done.packed)
                yield from report(done)
            yield from _losses(output, document.export_spooled(output, edited, overwrite))

    # A name that cannot be written is refused before the work, not after it.
    if not output or _is_text(output, paths[0] if document is None else None):
        check_product(output, [*paths, *files_of(document)])
        return Job(partial(run_on_copy, setup, _nothing), sentences, write_texts, is_live)
    if document is None:
        write = partial(write_trees, output, format_of(output))
        return Job(partial(run_on_copy, setup, _whole), sentences, write, is_live)
    if document.format != PML and not output.is_dir():
        format_of(output)
    check_apart([output], paths if paths[1:] else [])  # one file can be changed in place
    return Job(partial(run_on_copy, setup, _if_changed), sentences, partial(splice, document, output))


def _is_text(output: Path, text: Path | None) -> bool:
    """By its name, or because it is named like the text that it comes from."""
    format = format_by_suffix(output)
    return format == TEXT if format else text is not None and suffix(output) == suffix(text)


def _losses(output: Path, losses: list[str]) -> Events:
    if losses:
        yield Note("\n  ".join([f"{output} was written without:", *losses]))


def _nothing(bundle: Bundle, steps: list[Step]) -> bytes:
    return b""


def _whole(bundle: Bundle, steps: list[Step]) -> bytes:
    return packed(bundle.snapshot())


def _if_changed(bundle: Bundle, steps: list[Step]) -> bytes:
    return _whole(bundle, steps) if any(step.changes for step in steps) else b""
