"""What can go wrong with a file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from treeview.errors import TreeviewError


class FileError(TreeviewError):
    """A file cannot be read or written. `line` counts from 1, and is 0 where no line is to blame."""

    def __init__(self, file: Path, line: int, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file, self.line, self.cause = file, line, cause

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}" if self.line else f"{self.file}: {self.cause}"


class ChangedOnDisk(FileError):
    """Saving would overwrite what another program wrote."""


class Unpaired(FileError):
    """Files that were named together are not translations of one another, sentence for sentence."""


class WouldLose(TreeviewError):
    """The format cannot carry all of the document, so nothing was written."""

    def __init__(self, format: str, losses: Sequence[str]) -> None:
        super().__init__(format, losses)
        self.format, self.losses = format, losses

    def __str__(self) -> str:
        return f"{self.format} cannot carry:" + "".join(f"\n  {loss}" for loss in self.losses)


class Cancelled(TreeviewError):
    """For a progress callback to raise. The files stay as they were."""


class Malformed(Exception):
    """A fault in one sentence, at a line counted from its first as 0. Whoever knows the file makes it a FileError."""

    def __init__(self, line: int, cause: str) -> None:
        self.line, self.cause = line, cause


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(path, 0, error.strerror or str(error)) from error
