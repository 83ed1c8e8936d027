"""Edited sentences kept on disk until they are written, so that a batch need not hold them in memory."""

import pickle
import tempfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO

from treeview.io.errors import blaming
from treeview.model import Snapshot


def packed(snapshot: Snapshot) -> bytes:
    """For a worker to send. It is only ever unpacked by the run that asked for it."""
    return zlib.compress(pickle.dumps(snapshot), 1)


def unpacked(content: bytes) -> Snapshot:
    snapshot: Snapshot = pickle.loads(zlib.decompress(content))
    return snapshot


class Spooled:
    __slots__ = "_file", "_length", "_offset"

    def __init__(self, file: IO[bytes], content: bytes) -> None:
        self._file, self._offset, self._length = file, file.seek(0, 2), len(content)
        file.write(content)

    def __len__(self) -> int:
        return self._length

    def __bytes__(self) -> bytes:
        self._file.seek(self._offset)
        return self._file.read(self._length)


class Spool(Mapping[int, Snapshot]):
    """Sentences by position. Its nameless file lies where the output will, since the temporary folder may be in RAM."""

    def __init__(self, output: Path) -> None:
        self._output = output
        self._sentences: dict[int, Spooled] = {}
        with blaming(output):
            self._file = tempfile.TemporaryFile(dir=output if output.is_dir() else output.parent)  # noqa: SIM115

    def __getitem__(self, position: int) -> Snapshot:
        return unpacked(bytes(self._sentences[position]))

    def __contains__(self, position: object) -> bool:
        return position in self._sentences

    def __iter__(self) -> Iterator[int]:
        return iter(self._sentences)

    def __len__(self) -> int:
        return len(self._sentences)

    def add(self, position: int, sentence: bytes) -> None:
        """A `packed` one."""
        self._sentences[position] = self.keep(sentence)

    def keep(self, content: bytes) -> Spooled:
        with blaming(self._output):
            return Spooled(self._file, content)

    def close(self) -> None:
        self._file.close()
