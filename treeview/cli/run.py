"""Run a scenario on every sentence of a treebank or a text.

examples:
  treeview run analysis news.en -o news.treex.gz
  treeview run translate en_pud.conllu -o translated.treex.gz --trace changes.jsonl
  treeview run mine.scen news.en machine.cs --blocks mine.py -o fixed.cs
"""

import argparse
import sys
from pathlib import Path

from treeview.cli.inputs import FILES, add_language, print_notes
from treeview.cli.options import add_jobs, add_models
from treeview.cli.scenarios import SCENARIO, add_debugging, chosen_setup, trace_output
from treeview.errors import TreeviewError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", metavar="SCENARIO", help=SCENARIO)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=FILES)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="OUT",
        help="a treebank file for the trees, or .txt or .cs for the output sentences (default: print those)",
    )
    add_language(parser)
    add_jobs(parser)
    add_debugging(parser)
    add_models(parser)


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from treeview.io import atomic_output, load
    from treeview.io.conversion import format_by_suffix, format_of
    from treeview.io.store import PML, TEXT
    from treeview.translate.debugging.documents import each_sentence

    setup, output = chosen_setup(arguments), arguments.output
    document = load(*arguments.files, language=arguments.language)
    print_notes(document.notes)
    is_text = not output or format_by_suffix(output) == TEXT
    if output and is_text and document.home.owns(output):
        raise TreeviewError(f"{output}: the output would replace the source")
    if output and not output.parent.is_dir():
        raise TreeviewError(f"{output}: there is no folder {output.parent}")
    if not is_text and document.format != PML and not output.is_dir():
        format_of(output)  # a name that cannot be written is refused before the work, not after it
    document.journal.history, status, texts = False, 0, []
    with trace_output(arguments, arguments.files) as trace:
        results = each_sentence(setup, document, arguments.jobs)
        for done in tqdm(results, total=len(document), unit=" sentences", leave=False, disable=None):
            texts.append(" ".join(done.result.text.split("\n")) + "\n")
            if not is_text:
                document.journal.apply(done.step())
            if trace:
                trace.write(done.result.trace)
            for problem in done.problems():
                tqdm.write(f"{arguments.files[0]}: {problem}", file=sys.stderr)
                status = 1
    if not output:
        sys.stdout.buffer.write("".join(texts).encode())
    elif is_text:
        with atomic_output(output) as file:
            file.write("".join(texts).encode())
    elif losses := document.export(output):
        print(f"treeview: {output} was written without:", *losses, sep="\n  ", file=sys.stderr)
    return status
