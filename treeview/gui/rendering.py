"""`treeview.render`. Qt is imported only once it is known to work."""

import os
from pathlib import Path

from treeview.drawing.columns import LAYERS, MAIN_LAYERS, columns, usual_layers
from treeview.errors import TreeviewError
from treeview.gui.startup import application
from treeview.model import Bundle, Document
from treeview.translate.completion import completion
from treeview.translate.runner import run_scenario


def render(bundle: Bundle, output: str | os.PathLike[str], layers: str = "") -> None:
    """Draw a sentence as a PNG picture. Layers that it lacks are computed on a copy, as in the window."""
    if Path(output).suffix.lower() != ".png":
        raise TreeviewError(f"{output}: the picture is a PNG file, so its name must end in .png")
    if bundle.error or not bundle.zones:
        raise TreeviewError(bundle.error or f"Sentence {bundle.index + 1} is empty")
    rows = set(layers.replace(",", " ").split()) or usual_layers(bundle)
    if unknown := sorted(rows - LAYERS.keys()) if layers else ():
        raise TreeviewError(f"There is no layer {unknown[0]}; choose from {', '.join(LAYERS)}")
    application(needs_display=False)
    from treeview.gui import export

    copy = Document.restore(bundle.snapshot(), history=False)
    if not rows.isdisjoint(MAIN_LAYERS) and (failures := run_scenario(completion(bundle), copy).failures):
        raise TreeviewError(f"The missing layers of sentence {bundle.index + 1} cannot be made: {failures[0].message}")
    if layers and not any(column.tree(layer) for column in columns(copy) for layer in rows):
        raise TreeviewError(f"Sentence {bundle.index + 1} has nothing on the layers asked for: {layers}")
    export.write(export.draw(copy, bundle, rows), Path(output))
