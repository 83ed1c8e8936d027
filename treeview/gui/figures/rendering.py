"""`treeview.render`. Qt is imported only once it is known to work."""

import os
from collections.abc import Iterable, Set
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from treeview.corpus.nearby import node_nearby
from treeview.corpus.teaching import EXERCISE
from treeview.drawing.columns import MAIN_LAYERS, columns, usual_layers
from treeview.drawing.figures import tikz
from treeview.drawing.figures.composing import compose
from treeview.drawing.figures.figure import Figure, automatic_roots
from treeview.drawing.page import Page
from treeview.drawing.style import Theme
from treeview.errors import TreeviewError
from treeview.gui.figures import request
from treeview.gui.startup import application
from treeview.io import atomic_output
from treeview.model import Bundle, Document, Node
from treeview.translate.completion import completion
from treeview.translate.runner import run_scenario

SUFFIXES = (".png", ".svg", ".pdf", ".tex", ".tikz")


def render(
    bundle: Bundle,
    output: str | os.PathLike[str],
    layers: str,
    style: str,
    form: str,
    alignment: bool,
    zones: str = "",
    panes: str = "",
    labels: str | Iterable[str] = (),
    highlight: str | Node | Iterable[str | Node] = (),
    counterparts: bool = False,
    coreference: bool = True,
    prague: bool = False,
    beside: bool = False,
    titles: bool = True,
    sentences: bool = True,
    greyscale: bool = False,
) -> list[str]:
    """Layers that the sentence lacks are computed on a copy, as in the window."""
    suffix_of(output)
    if bundle.error or not bundle.zones:
        raise TreeviewError(bundle.error or f"Sentence {bundle.index + 1} is empty")
    if panes and (layers or zones):
        raise TreeviewError("Choose either panes, or layers and zones")
    rows = request.layers_named(layers, panes) or usual_layers(bundle)
    application(needs_display=False)
    from treeview.gui.painting import measure

    copy = _completed(bundle, rows)
    if not (places := request.chosen_panes(copy, rows, zones, panes)):
        what = f"nothing on the layers asked for: {layers}" if layers else "no trees to draw"
        raise TreeviewError(f"Sentence {bundle.index + 1} has {what}")
    look = request.chosen_look(copy, rows, style, form, labels)
    figure = Figure(
        places,
        replace(look, all_alignment=alignment, coreference=coreference),
        automatic=automatic_roots(copy, bundle),
        prague={column.name for column in columns(copy) if prague},
        counterparts=counterparts,
        titles=titles,
        sentences=sentences,
        beside=beside,
        greyscale=greyscale,
    )
    figure = replace(figure, highlighted=set(request.chosen_nodes(figure.trees(copy), highlight)))
    caveat = save(compose(copy, figure, measure, cache(partial(node_nearby, bundle))), figure.theme, output)
    return [caveat] if caveat else []


def save(page: Page, theme: Theme, output: str | os.PathLike[str]) -> str:
    """In the format that the suffix names. Returns what the user must know to use the file, usually nothing."""
    from treeview.gui.figures.formats import encoded

    suffix = suffix_of(output)
    with atomic_output(output) as file:
        file.write(encoded(page, theme, suffix))
    return tikz.caveat(page) if suffix in (".tex", ".tikz") else ""


def suffix_of(output: str | os.PathLike[str]) -> str:
    if (suffix := Path(output).suffix.lower()) not in SUFFIXES:
        raise TreeviewError(f"{output}: a picture's name must end in {', '.join(SUFFIXES[:-1])} or {SUFFIXES[-1]}")
    return suffix


def _completed(bundle: Bundle, layers: Set[str]) -> Bundle:
    copy = Document.restore(bundle.snapshot(), history=False)
    is_wanted = not layers.isdisjoint(MAIN_LAYERS) and EXERCISE not in bundle
    if is_wanted and (failures := run_scenario(completion(bundle), copy).failures):
        raise TreeviewError(f"The missing layers of sentence {bundle.index + 1} cannot be made: {failures[0].message}")
    return copy
