"""`treeview.render`. Qt is imported only once it is known to work."""

import os
from functools import cache, partial
from pathlib import Path

from treeview.corpus.nearby import node_nearby
from treeview.drawing.columns import LAYERS, MAIN_LAYERS, columns, usual_layers
from treeview.drawing.look import FORMS, STYLES, Look, Setup, forms_of
from treeview.drawing.marks import Marks
from treeview.drawing.page import page
from treeview.errors import TreeviewError
from treeview.gui.startup import application
from treeview.model import Bundle, Document
from treeview.translate.analysis.universal import is_marked
from treeview.translate.completion import completion
from treeview.translate.runner import run_scenario


def render(bundle: Bundle, output: str | os.PathLike[str], layers: str, style: str, form: str, alignment: bool) -> None:
    """Draw a sentence as a PNG picture. Layers that it lacks are computed on a copy, as in the window."""
    if Path(output).suffix.lower() != ".png":
        raise TreeviewError(f"{output}: the picture is a PNG file, so its name must end in .png")
    if bundle.error or not bundle.zones:
        raise TreeviewError(bundle.error or f"Sentence {bundle.index + 1} is empty")
    rows = set(layers.replace(",", " ").split()) or usual_layers(bundle)
    if unknown := sorted(rows - LAYERS.keys()) if layers else ():
        raise TreeviewError(f"There is no layer {unknown[0]}; choose from {', '.join(LAYERS)}")
    for value, choices in ((style, STYLES), (form, FORMS)):
        if value not in choices:
            raise TreeviewError(f"{value} is not one of {', '.join(choices)}")
    application(needs_display=False)
    from treeview.gui import export
    from treeview.gui.painting import measure

    copy = Document.restore(bundle.snapshot(), history=False)
    if not rows.isdisjoint(MAIN_LAYERS) and (failures := run_scenario(completion(bundle), copy).failures):
        raise TreeviewError(f"The missing layers of sentence {bundle.index + 1} cannot be made: {failures[0].message}")
    if layers and not any(column.tree(layer) for column in columns(copy) for layer in rows):
        raise TreeviewError(f"Sentence {bundle.index + 1} has nothing on the layers asked for: {layers}")
    forms = {layer: form for layer in rows if form in forms_of(layer)}
    setup = Setup(measure, Look(style, {}, forms, alignment), elsewhere=cache(partial(node_nearby, bundle)))
    automatic = {tree for tree in copy.trees() if is_marked(tree) or not bundle.find(tree.root.id)}
    export.write(export.draw(page(columns(copy), rows, setup, Marks(), automatic)), Path(output))
