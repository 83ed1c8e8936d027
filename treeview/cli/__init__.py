"""The `treeview` command. Each subcommand is a module with `add_arguments(parser)` and `run(arguments)`."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from treeview import __version__, cluster
from treeview.cores import use_one_core
from treeview.errors import TreeviewError

COMMANDS = {
    "render": "draw one sentence of a file as a picture",
    "slides": "step through a scenario on one sentence, into a PDF",
    "search": "find sentences and patterns, count them, replace in them",
    "divergences": "count how aligned t-nodes differ",
    "diff": "compare two annotations of one text",
    "analyse": "add the missing layers to a text or a treebank",
    "align": "align the words of two texts",
    "translate": "translate English text into Czech",
    "depfix": "fix the grammar of Czech machine translation",
    "combine": "make one translation from those of several systems",
    "score": "score translations, or what switching a block off does",
    "train": "build your own models from a parallel treebank",
    "run": "run a scenario on every sentence of a file",
    "blocks": "list the blocks, or print a scenario",
    "check": "list what is wrong in CoNLL-U, Treex or other PML files",
    "unlikely": "list the improbable values of aligned t-nodes, with suggestions",
    "test": "replay a folder of saved test cases",
    "exercise": "blank functors, formemes or heads into a file for students",
    "mark": "score a folder of answers to an exercise",
    "convert": "save a file under another name or in another format",
    "desktop": "add Treeview to the applications menu",
}


def parser_for(name: str) -> argparse.ArgumentParser:
    """Without a name, that of the window."""
    command = importlib.import_module(f"treeview.cli.{name or 'window'}")
    listing = "".join(f"\n  {other:<13}{summary}" for other, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog=f"treeview {name}".strip(),
        description=command.__doc__,
        epilog=None if name else f"commands (see treeview COMMAND --help):{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"treeview {__version__}")
    parser.set_defaults(run=command.run)
    command.add_arguments(parser)
    return parser


def _cluster(address: str | None) -> AbstractContextManager[None]:
    return cluster(address) if address else nullcontext()


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    arguments = parser_for(words.pop(0) if words and words[0] in COMMANDS else "").parse_args(words)
    use_one_core()
    try:
        with _cluster(vars(arguments).get("scheduler")):
            status: int = arguments.run(arguments)
    except TreeviewError as error:
        print(f"treeview: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit would fail again
        return 1
    except KeyboardInterrupt:
        return 130
    return status
