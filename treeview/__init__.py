"""Prague-style parallel treebanks: viewing, editing, transfer and post-editing."""

from __future__ import annotations

TYPE_CHECKING = False  # importing typing would cost more than all the rest of `import treeview`
if TYPE_CHECKING:
    from collections.abc import Iterable
    from os import PathLike

    from treeview.io import StoredDocument
    from treeview.model import Bundle


def load(*paths: str | PathLike[str], language: str = "") -> StoredDocument:
    """Open a file, a folder or a file list. Several CoNLL-U or text files are one parallel document."""
    from treeview import io

    return io.load(*paths, language=language)


def render(sentence: Bundle, output: str | PathLike[str], layers: str = "") -> None:
    """Draw a sentence, such as `document[0]`, as a PNG picture, or only its `layers` ("a,p"). Needs no display."""
    from treeview.gui import rendering

    rendering.render(sentence, output, layers)


def translate_lines(english: Iterable[str], jobs: int = 1) -> list[str]:
    """A Czech sentence for each English one. With several jobs, guard the script with `if __name__ == ...`."""
    from treeview.translate import batch

    return batch.texts(batch.paired(english), jobs)


def depfix_lines(english: Iterable[str], drafts: Iterable[str], jobs: int = 1) -> list[str]:
    """Each Czech machine translation, fixed with the help of its English source."""
    from treeview.translate import batch

    return batch.texts(batch.paired(english, drafts), jobs)
