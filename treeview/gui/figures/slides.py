"""A run as a PDF of slides. The window does this in a task's process, so Qt is imported only when it is needed."""

import os
from collections.abc import Iterator
from pathlib import Path

from treeview.drawing.look import STYLES, Look
from treeview.drawing.style import GREY, LIGHT
from treeview.errors import TreeviewError
from treeview.gui.figures.request import one_of
from treeview.gui.figures.storyboard import UNITS, Story, Storyboard
from treeview.gui.startup import application
from treeview.io import atomic_output
from treeview.model import Bundle, Document
from treeview.parallel import Progress
from treeview.translate.batch import Setup, add_texts
from treeview.translate.debugging.timeline import Timeline
from treeview.translate.debugging.user_blocks import BlockFile, use_files
from treeview.translate.models import chosen_models
from treeview.translate.runner import problems, run_scenario


def slides_of(story: Story, files: tuple[BlockFile, ...]) -> Iterator[Progress | bytes]:
    """The PDF comes last. The caller writes it, so that cancelling leaves no file behind."""
    use_files(files)
    application(needs_display=False)
    from treeview.gui.figures.formats import pdf
    from treeview.gui.painting import measure

    board, made = Storyboard(story, measure), []
    for slide in board.slides():
        made.append(slide)
        yield Progress(board.position, len(story.timeline.steps))
    yield pdf(made, GREY if story.greyscale else LIGHT, story.title)


def run_to_slides(
    setup: Setup,
    sentence: Bundle | str | tuple[str, str],
    output: str | os.PathLike[str],
    each: str,
    style: str,
    greyscale: bool,
) -> list[str]:
    """A block that fails ends the run, and the slides say so."""
    check_name(output)
    each, look = one_of(each, UNITS, "unit"), Look(one_of(style, STYLES, "style"))
    start = _bundle(setup, sentence).snapshot()
    plan = setup.plan(copy := Document.restore(start, history=False))
    with atomic_output(output) as file:
        steps, failures = run_scenario(plan.scenario, copy, chosen_models(setup.choice))
        title, failed = setup.recipe.name[:1].upper() + setup.recipe.name[1:], problems(failures)
        story = Story(Timeline(start, plan, steps), title, each, look, greyscale, "; ".join(failed))
        file.writelines(part for part in slides_of(story, setup.files) if isinstance(part, bytes))
    return list(failed)


def check_name(output: str | os.PathLike[str]) -> None:
    if Path(output).suffix.lower() != ".pdf":
        raise TreeviewError(f"{output}: slides are a PDF file, so its name must end in .pdf")


def _bundle(setup: Setup, sentence: Bundle | str | tuple[str, str]) -> Bundle:
    if isinstance(sentence, Bundle):
        if sentence.error:
            raise TreeviewError(sentence.error)
        return sentence
    texts = [" ".join(text.split()) for text in ([sentence] if isinstance(sentence, str) else sentence)]
    if not all(texts):
        raise TreeviewError("The sentence is empty")
    add_texts(bundle := Document(history=False).add_bundle(), setup.recipe, *texts)
    return bundle
