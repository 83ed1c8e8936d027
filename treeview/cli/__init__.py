"""The `treeview` command. Each subcommand is a module with `add_arguments(parser)` and `run(arguments)`."""

import argparse
import atexit
import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from treeview import __version__
from treeview.cores import use_one_core
from treeview.errors import TreeviewError

READER_GONE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)  # `head`, say, has seen enough
COMMANDS = {
    "render": "draw one sentence of a file as a picture",
    "slides": "step through a scenario on one sentence, into a PDF",
    "edit": "set attributes, rehang, delete, split or join the nodes of one sentence",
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


def _command_in(words: list[str]) -> str:
    """Taken out of the words. A slip would otherwise open the window on a file that is not there."""
    first = words[0] if words else ""
    if first in COMMANDS:
        return words.pop(0)
    if first.isalpha() and not os.path.lexists(first):
        from difflib import get_close_matches

        hints = [f"did you mean {name}?" for name in get_close_matches(first, COMMANDS, 1)]
        print(f"treeview: {first} is no command and no file; {(hints or ['see treeview --help'])[0]}", file=sys.stderr)
        raise SystemExit(2)
    return ""


@contextmanager
def _workers(arguments: argparse.Namespace) -> Iterator[None]:
    """A user's blocks always run in other processes, so that this one is left to report a crash."""
    given = vars(arguments)
    if not (given.get("scheduler") or given.get("blocks")):
        yield
        return
    from treeview import parallel

    with parallel.cluster(given.get("scheduler") or ""), parallel.isolated(given.get("jobs", 1)):
        yield


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # the same bytes under every locale and on every system
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        parser = parser_for(name := _command_in(words))
        # Options may stand between the files. Only the plain parser respects `--`.
        arguments = parser.parse_args(words) if "--" in words else parser.parse_intermixed_args(words)
        use_one_core()
        # The last collection takes up to 0.1 s. Only a user's blocks need it, to close the files that they left open.
        if name and not vars(arguments).get("blocks"):
            atexit.register(gc.freeze)
        with _workers(arguments):
            status: int = arguments.run(arguments)
        print(end="", flush=True)  # here, where a closed pipe or a full disk can still be reported
    except TreeviewError as error:
        print(f"treeview: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        if error.errno not in READER_GONE:
            print(f"treeview: {error}", file=sys.stderr)
        if error.errno in (*READER_GONE, errno.ENOSPC):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit would fail again
        return 1
    except KeyboardInterrupt:
        return 130
    return status
