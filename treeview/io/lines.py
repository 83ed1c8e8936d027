"""Text as a stream of lines, from files, pipes or standard input, in constant memory."""

import io
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import BinaryIO, NamedTuple

from isal import igzip

from treeview.errors import TreeviewError
from treeview.io.atomic import atomic_output
from treeview.io.errors import FileError, Malformed, Unpaired, blaming
from treeview.io.source import (
    BOM,
    GZIP,
    MAX_SENTENCE,
    MIB,
    OPENED_ELSEWHERE,
    PathLike,
    check_encoding,
    check_expansion,
    check_line_ends,
    check_size,
    decode,
    unpacking,
)

STANDARD = Path("-")


class Rows(NamedTuple):
    """Texts side by side."""

    lines: Iterator[tuple[str, ...]]
    total: int  # 0 if only pipes have them
    is_live: bool  # some come through a pipe, so the next may be long in coming


def is_pipe(path: Path) -> bool:
    """It can be read only once."""
    with blaming(path):
        return path == STANDARD or path.is_fifo()


def stream_lines(path: Path, is_lenient: bool = False) -> Iterator[str]:
    """The lines of a UTF-8 text, gzipped or not, empty ones too. Only a newline ends a line.

    Where a bad byte may cost only its own line, it comes as a surrogate.
    """
    with _opened(path) as (file, content):
        size = 0
        for number, line in enumerate(iter(partial(content.readline, MAX_SENTENCE + 1), b""), 1):
            if number == 1:
                check_encoding(path, line)
                check_line_ends(path, line)
                line = line.removeprefix(BOM.encode())
            if content is not file and (size := size + len(line)) > MAX_SENTENCE and file.seekable():
                check_expansion(path, size, file.tell())
            if len(line) > MAX_SENTENCE:
                raise FileError(path, number, f"the line is over the limit of {MAX_SENTENCE // MIB} MiB")
            if number == 1 and b"\0" in line:
                raise FileError(path, 1, "it has a zero byte, so it is not a UTF-8 text")
            if line:
                text = line.decode(errors="surrogateescape") if is_lenient else decode_line(path, number, line)
                yield text.removesuffix("\n").removesuffix("\r")


def decode_line(path: Path, number: int, line: bytes) -> str:
    try:
        return decode(line)
    except Malformed as fault:
        raise FileError(path, number, fault.cause) from fault


def read_lines(path: PathLike) -> list[str]:
    """All at once."""
    path, lines, size = Path(path), [], 0
    with blaming(path):
        check_size(path, path.stat().st_size if path.is_file() else 0)
    for line in stream_lines(path):
        check_size(path, size := size + len(line) + 1)
        lines.append(line)
    return lines


def read_side_by_side(paths: Sequence[Path]) -> list[list[str]]:
    """Texts that should pair up, less the blank lines by which some outlast the shortest."""
    texts = list(map(read_lines, paths))
    size = min(map(len, texts))
    return [lines if any(map(str.strip, lines[size:])) else lines[:size] for lines in texts]


def opening_bytes(path: Path) -> bytes:
    """Enough of a file to tell what it is."""
    with _opened(path) as (_, content):
        return content.read(MIB)


def side_by_side(paths: Sequence[Path], is_lenient: bool = False) -> Rows:
    """Files are read through once first, so that bad bytes and unequal lengths are refused before any work.

    Blank lines after the end of the shortest text do not count.
    """
    if paths.count(STANDARD) > 1:
        raise TreeviewError("only one of the texts can come from standard input")
    counts = [(path, *_count(stream_lines(path, is_lenient))) for path in paths if not is_pipe(path)]
    return Rows(_rows(paths, is_lenient), paired_length(counts), len(counts) < len(paths))


def paired_length(counts: Sequence[tuple[Path, int, int]]) -> int:
    """Of texts, each given with its number of lines and that of the last one that is not blank."""
    total = min((count for _, count, _ in counts), default=0)
    if any(filled > total for _, _, filled in counts):
        first, expected, _ = counts[0]
        path, count, _ = next(each for each in counts if each[1] != expected)
        other = first if first.name == path.name else first.name
        raise Unpaired(path, 0, f"it has {count} lines, but {other} has {expected}, so they cannot be paired")
    return total


def _count(lines: Iterator[str]) -> tuple[int, int]:
    """How many there are, and the number of the last that is not blank."""
    count = filled = 0
    for count, line in enumerate(lines, 1):
        filled = count if line.strip() else filled
    return count, filled


def file_or_stdout(path: Path | None) -> AbstractContextManager[BinaryIO]:
    return atomic_output(path) if path else nullcontext(sys.stdout.buffer)


def _rows(paths: Sequence[Path], is_lenient: bool) -> Iterator[tuple[str, ...]]:
    done = 0
    for row in zip_longest(*(stream_lines(path, is_lenient) for path in paths)):
        if None not in row:
            done += 1
            yield row
        elif longer := next((path for path, line in zip(paths, row, strict=True) if line and line.strip()), None):
            cause = f"it ends after {done} lines, but {longer} goes on, so they cannot be paired"
            raise Unpaired(paths[row.index(None)], 0, cause)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[BinaryIO, BinaryIO]]:
    """The file, and its content after unpacking."""
    with blaming(path), _file(path) as file:
        if not file.peek(len(GZIP)).startswith(GZIP):
            yield file, file
            return
        with unpacking(path), igzip.open(file) as content:  # type: ignore[no-untyped-call]
            yield file, content


def _file(path: Path) -> io.BufferedReader:
    if known := (OPENED_ELSEWHERE.get() or {}).get(path):
        return io.BufferedReader(io.BytesIO(known))
    if path == STANDARD:  # not sys.stdin itself: a thread that waits on it would abort the interpreter's exit
        if sys.stdin is None:
            raise FileError(path, 0, "there is no standard input")
        return open(sys.stdin.fileno(), "rb", closefd=False)
    if not stat.S_ISREG(path.stat().st_mode) and not path.is_fifo():
        raise FileError(path, 0, "this is not an ordinary file")
    return open(path, "rb")
