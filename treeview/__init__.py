"""Prague-style parallel treebanks: viewing, editing, transfer and post-editing."""

from __future__ import annotations

TYPE_CHECKING = False  # importing typing would cost more than all the rest of `import treeview`
if TYPE_CHECKING:
    from os import PathLike

    from treeview.io import StoredDocument


def load(*paths: str | PathLike[str], language: str = "") -> StoredDocument:
    """Open a file, a folder or a file list. Several CoNLL-U or text files are one parallel document."""
    from treeview import io

    return io.load(*paths, language=language)
