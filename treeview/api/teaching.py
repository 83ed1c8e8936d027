"""The calls that make figures, slides and exercises."""

from __future__ import annotations

from treeview.api import TYPE_CHECKING

if TYPE_CHECKING:
    from os import PathLike
    from typing import Any

    from treeview.corpus.teaching.marking import Marking
    from treeview.corpus.teaching.setting import Made
    from treeview.io import StoredDocument
    from treeview.model import Bundle
    from treeview.translate.models import ModelChoice


def render(
    sentence: Bundle,
    output: str | PathLike[str],
    layers: str = "",
    style: str = "Treex",
    form: str = "tree",
    alignment: bool = False,
    **options: Any,
) -> list[str]:
    """Draw a sentence, such as `document[0]`, into a .png, .svg, .pdf, .tex or .tikz file. Needs no display.

    The `layers` are such as "a,p", the `style` "Treex" or "PDT", and the `form` "tree", "arcs" or "table".
    The options are those of `treeview render`: zones, panes, beside, prague, labels, highlight, counterparts,
    coreference, titles, sentences and greyscale. Returns what you must know to use the file, usually nothing.
    """
    from treeview.gui.figures import rendering
    from treeview.outputs import check_product, files_of

    check_product(output, files_of(sentence.document))
    return rendering.render(sentence, output, layers, style, form, alignment, **options)


def slides(
    scenario: str | PathLike[str],
    sentence: Bundle | str | tuple[str, str],
    output: str | PathLike[str],
    each: str = "stage",
    style: str = "Treex",
    greyscale: bool = False,
) -> list[str]:
    """Run a scenario on a sentence, a text, or a text and its draft, into a PDF. Returns what failed.

    There is a slide for `each` "stage", or for each "block" that changes something. The sentence stays as it is.
    """
    from treeview.gui.figures.slides import run_to_slides
    from treeview.outputs import check_product, files_of
    from treeview.translate.batch import setup_for

    setup = setup_for(scenario, "pair" if isinstance(sentence, tuple) else "english")
    check_product(output, [*setup.paths, *(() if isinstance(sentence, str | tuple) else files_of(sentence.document))])
    return run_to_slides(setup, sentence, output, each, style, greyscale)


def exercise(
    document: StoredDocument, output: str | PathLike[str], blank: str, models: ModelChoice | None = None, **options: str
) -> Made:
    """Blank any of "functor,formeme,head" into a Treex file for students, and write its key beside it.

    The options are those of `treeview exercise`: sentences, feedback, zone, layer and instructions.
    """
    from pathlib import Path

    from treeview.corpus.teaching.setting import Assignment, Made, set_exercise
    from treeview.translate.models import BUNDLED

    assignment = Assignment([kind.strip().removesuffix("s") for kind in blank.split(",")], **options)
    events = set_exercise(document, assignment, Path(output), models or BUNDLED)
    return next(event for event in events if isinstance(event, Made))


def mark(key: str | PathLike[str], folder: str | PathLike[str]) -> Marking:
    """Mark a folder of answers. The result has the tables `scores()` and `confusions()`, and can `save` them as CSV."""
    from pathlib import Path

    from treeview.corpus.teaching.marking import Marking, mark_folder

    return next(event for event in mark_folder(Path(key), Path(folder)) if isinstance(event, Marking))
