"""A file's bytes as they were opened. They never change: every save splices the edits into them."""

import hashlib
import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

from isal import igzip, isal_zlib

from treeview.io.errors import FileError, Malformed, blaming

PathLike: TypeAlias = str | os.PathLike[str]
Span: TypeAlias = tuple[int, int]

MIB = 1 << 20
MAX_FILE = 4096 * MIB
MAX_SENTENCE = 16 * MIB
MAX_EXPANSION = 250  # real treebanks unpack to under 40 times their size
BOM = "\ufeff"
GZIP = b"\x1f\x8b"
# While a document of another process is reopened: its files, with their bytes if the disk no longer has them.
OPENED_ELSEWHERE: ContextVar[dict[Path, bytes] | None] = ContextVar("opened_elsewhere", default=None)


class Source:
    """A gzipped file is unpacked as far as someone asks, so that its first sentence need not wait for the rest."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_fixed = False  # referred to by an absolute path, so it does not move with the document
        self._stamp = (0, 0)
        with blaming(path):
            self.raw = (OPENED_ELSEWHERE.get() or {}).get(path) or self._read()
        self.packed = self.raw.startswith(GZIP)
        self.data: bytes | bytearray = bytearray() if self.packed else self.raw
        self._input = io.BytesIO(self.raw)
        self._stream = igzip.open(self._input) if self.packed else None  # type: ignore[no-untyped-call]
        self._counted = (0, 1)
        self.reach(MIB)
        check_encoding(path, self.data)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.raw).hexdigest()

    @cached_property
    def newline(self) -> str:
        end = self.data.find(b"\n")
        return "\r\n" if end > 0 and self.data[end - 1] == ord("\r") else "\n"

    @property
    def is_current(self) -> bool:
        """Whether the file has been neither saved nor changed since."""
        try:
            status = self.path.stat()
        except OSError:
            return False
        return (status.st_mtime_ns, status.st_size) == self._stamp

    def more(self) -> bool:
        """Unpack another block; False at the end."""
        if self._stream is None:
            return False
        with unpacking(self.path):
            block = self._stream.read(MIB)
        self.data += block
        check_size(self.path, len(self.data))
        check_expansion(self.path, len(self.data), self._input.tell())
        if not block:
            self._stream = None
        return bool(block)

    def reach(self, offset: int) -> None:
        while len(self.data) < offset and self.more():
            pass

    def whole(self) -> bytes | bytearray:
        self.reach(MAX_FILE + 1)
        return self.data

    def fraction(self, offset: int) -> float:
        """About how much of the file lies before an offset."""
        return self._input.tell() / len(self.raw) if self._stream else offset / max(len(self.data), 1)

    def line(self, offset: int) -> int:
        # Counting on from the last answer keeps a file full of broken sentences linear.
        start, line = self._counted
        line += self.data.count(b"\n", start, offset) - self.data.count(b"\n", offset, start)
        self._counted = (offset, line)
        return line

    def error(self, offset: int, fault: Malformed) -> FileError:
        return FileError(self.path, self.line(offset) + fault.line, fault.cause)

    def sentence(self, span: Span) -> bytes:
        start, end = span
        if end - start > MAX_SENTENCE:
            raise FileError(self.path, self.line(start), f"the sentence is over the limit of {MAX_SENTENCE // MIB} MiB")
        return bytes(self.data[start:end])

    def _read(self) -> bytes:
        status = self.path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FileError(self.path, 0, "this is not an ordinary file")
        check_size(self.path, status.st_size)
        self._stamp = status.st_mtime_ns, status.st_size
        return self.path.read_bytes()


@contextmanager
def unpacking(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, isal_zlib.error) as error:  # type: ignore[misc]
        raise FileError(path, 0, f"the gzip data is damaged or cut short ({error})") from error


def check_size(path: Path, size: int) -> None:
    if size > MAX_FILE:
        raise FileError(path, 0, f"the file is over the limit of {MAX_FILE // MIB} MiB")


def check_expansion(path: Path, size: int, packed_size: int) -> None:
    if size > max(MAX_SENTENCE, MAX_EXPANSION * packed_size):
        raise FileError(path, 0, f"it unpacks to over {MAX_EXPANSION} times its size, which is the limit")


def check_encoding(path: Path, start: bytes | bytearray) -> None:
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise FileError(path, 1, "the file is in UTF-16; save it as UTF-8")


def check_line_ends(path: Path, start: bytes | bytearray) -> None:
    if b"\r" in start[:MIB].rstrip() and b"\n" not in start[:MIB]:
        raise FileError(path, 1, "its lines end in CR alone; save it with LF or CRLF")


def decode(data: bytes | bytearray, encoding: str = "utf-8") -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        cause = f"byte 0x{data[error.start]:02X} is not valid {encoding.upper()}"
        raise Malformed(data.count(b"\n", 0, error.start), cause) from error


def is_gzip_name(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def suffix(path: Path) -> str:
    """The suffix that names the format: `.treex` for X.TREEX.gz."""
    return (path.with_suffix("") if is_gzip_name(path) else path).suffix.lower()
