"""What a check finds."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from treeview.io import FileError


class Place(NamedTuple):
    """Where a sentence stands."""

    sentence: int  # in the document
    position: int  # in its files; for a new sentence, that of the nearest one before it
    is_new: bool


class Problem(NamedTuple):
    rule: str  # a short name, the same for all problems of a kind
    message: str
    file: Path | None = None  # None in a document that was never saved
    line: int = 0  # in the file as it was opened; 0 where no line is to blame
    is_warning: bool = False
    sentence: int | None = None  # from 0; None for a problem of the whole file
    node: str = ""
    is_local: bool = True  # False if it takes other sentences to see it, as with a repeated id

    @classmethod
    def of(cls, rule: str, error: FileError) -> "Problem":
        return cls(rule, error.cause, error.file, error.line)

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file or f"sentence {(self.sentence or 0) + 1}"
        return f"{place}: {'warning' if self.is_warning else 'error'}: {self.message} [{self.rule}]"


def tally(problems: Iterable[Problem]) -> str:
    counts = Counter("warning" if problem.is_warning else "error" for problem in problems)
    return ", ".join(
        f"{counts[kind] or 'no'} {kind}{'' if counts[kind] == 1 else 's'}" for kind in ("error", "warning")
    )


def quoted(value: str) -> str:
    """For a message: short, and with nothing that a terminal would obey or hide."""
    shown = "".join(each if each.isprintable() else repr(each)[1:-1] for each in value[:60])
    return f"“{shown}{'…' if value[60:] else ''}”"
