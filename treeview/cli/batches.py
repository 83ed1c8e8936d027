"""What the batch commands share: one input or folders of them, progress, messages and the exit status."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from treeview.cli.inputs import check_texts
from treeview.cli.progress import followed, tell
from treeview.errors import TreeviewError
from treeview.io.conversion import format_by_suffix
from treeview.translate.jobs import Events, Job
from treeview.translate.models import ModelChoice


def perform(
    arguments: argparse.Namespace,
    inputs: Sequence[Path],
    job_for: Callable[[Sequence[Path], Path | None], Job],
    options: object,
    choice: ModelChoice,
    weights: Path | None = None,
    namesake: int = 0,
    treebanks: bool = False,
    named: Callable[[Path], Path] = Path,
) -> int:
    """`options` is all that decides the results besides the inputs and the models, which are `choice` and `weights`.

    In a folder, an output takes the name of the input numbered `namesake`, as `named` or --suffix changes it.
    """
    output, status = arguments.output, 0
    check_texts(() if treebanks else inputs)
    if _is_file_by_file(inputs, output, treebanks):
        from treeview.translate.folders import fingerprint, run_folder
        from treeview.translate.pairing import folder_tasks

        if vars(arguments).get("trace"):
            raise TreeviewError("--trace goes with one output, not with a folder of them")
        ending = arguments.suffix and f".{arguments.suffix.removeprefix('.')}"
        tasks = folder_tasks(
            inputs, output, namesake, treebanks, (lambda name: Path(f"{name}{ending}")) if ending else named
        )
        models = filter(None, [choice.trained, choice.morphodita, *dict(choice.udpipe).values(), weights])
        settings = fingerprint((arguments.run.__module__, options), map(Path, models))
        events: Events = run_folder(tasks, output, settings, job_for, arguments.jobs)
    elif arguments.suffix:
        raise TreeviewError("--suffix goes with a folder as input and a folder as output")
    else:
        events = job_for(inputs, output).run(arguments.jobs)
    told = set()  # every file of a folder may miss the same lexicon
    for note in followed(events if output else _flushing(events), prints=not output):
        if note.is_failure:
            tell(note.text)
            status = 1
        elif note not in told:
            tell(f"treeview: {note.text}")
            told.add(note)
    return status


def _is_file_by_file(inputs: Sequence[Path], output: Path | None, treebanks: bool) -> bool:
    """A folder of treebank files can also be one document, which goes into one file or back where it came from."""
    if not any(path.is_dir() for path in inputs):
        return False
    is_to_folder = output is not None and (output.is_dir() or not (output.exists() or format_by_suffix(output)))
    if treebanks and len(inputs) == 1 and not (output and is_to_folder and output.resolve() != inputs[0].resolve()):
        return False
    if not (is_to_folder and all(path.is_dir() for path in inputs)):
        raise TreeviewError("with a folder as input, every input must be a folder, and -o must name one too")
    return True


def _flushing(events: Events) -> Events:
    for event in events:
        sys.stdout.flush()
        yield event
