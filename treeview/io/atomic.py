"""Writing files so that a failure or a kill leaves the old one or the new one, whole."""

import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

from isal import igzip

from treeview.io.errors import FileError, blaming
from treeview.io.source import PathLike, is_gzip_name


class Replacement:
    """A hidden file beside the target, which takes the target's place once it is complete."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.target = Path(os.path.realpath(path))  # a symlink stays, and the file behind it is replaced
        self.temporary = self.target.with_name(f".{self.target.name[:40]}.{uuid.uuid4().hex[:8]}.part")

    @contextmanager
    def writing(self, pack: bool) -> Iterator[BinaryIO]:
        with blaming(self.path):
            status = self.target.stat() if self.target.exists() else None
            if status and not self.target.is_file():
                raise FileError(self.path, 0, "this is not an ordinary file")
            # Renaming would get round the file's own permissions.
            if status and not (status.st_mode & 0o222 and os.access(self.target, os.W_OK)):
                raise FileError(self.path, 0, "the file is read-only")
            with open(self.temporary, "xb") as file:
                if status:
                    self._inherit(status)
                if pack:
                    with igzip.IGzipFile("", "wb", 2, file, mtime=0) as packed:  # type: ignore[no-untyped-call]
                        yield cast(BinaryIO, packed)
                else:
                    yield file
                file.flush()
                os.fsync(file.fileno())

    def commit(self) -> None:
        with blaming(self.path):
            os.replace(self.temporary, self.target)

    def discard(self) -> None:
        with suppress(OSError):
            self.temporary.unlink()

    def _inherit(self, status: os.stat_result) -> None:
        if sys.platform != "win32":
            with suppress(OSError):  # the group is ours to give; the owner only for the superuser
                os.chown(self.temporary, -1, status.st_gid)
                os.chown(self.temporary, status.st_uid, -1)
        shutil.copymode(self.target, self.temporary)


@contextmanager
def atomic_output(path: PathLike) -> Iterator[BinaryIO]:
    """A binary file, gzipped if its name says so, that appears only if the block ends without an error."""
    path = Path(path)
    with blaming(path):
        if path.is_char_device() or path.is_fifo():  # such as /dev/stdout, which must not be replaced
            with open(path, "wb") as stream:
                yield stream
            return
    replacement = Replacement(path)
    try:
        with replacement.writing(is_gzip_name(path)) as file:
            yield file
        replacement.commit()
    finally:
        replacement.discard()
