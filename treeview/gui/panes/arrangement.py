"""Which panes are shown and how they look, and how that is remembered between launches."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from treeview.drawing.columns import LAYERS, MAIN_LAYERS
from treeview.drawing.look import STYLES, Look, forms_of
from treeview.gui.documents.memory import remember
from treeview.io import settings
from treeview.model import ZoneName

ARRANGEMENT, LOOK = "arrangement", "look"
UNREADABLE = (KeyError, TypeError, ValueError, AttributeError)  # the files can be edited


@dataclass
class Arrangement:
    """Each document has its own, which starts as the one that the user last changed."""

    layers: dict[str, bool] = field(default_factory=dict)  # those that the user has turned on or off
    hidden_zones: set[ZoneName] = field(default_factory=set)
    maximized: tuple[ZoneName | None, str] | None = None  # a row has no zone, and a column no layer
    # These are not remembered:
    offered: set[str] = field(default_factory=lambda: set(MAIN_LAYERS))  # those met so far, so that buttons stay put
    prague: set[ZoneName] = field(default_factory=set)  # columns that show the Prague a-tree, not the UD one
    folded: set[str] = field(default_factory=set)
    is_passing: bool = False  # it was made for a lesson or a panel, so other documents do not follow it
    _remembered: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def recalled(cls) -> Self:
        made, stored = cls(), settings.recall(ARRANGEMENT)
        with suppress(*UNREADABLE):
            made.layers = {layer: bool(on) for layer, on in stored["layers"].items() if layer in LAYERS}
            made.hidden_zones = set(map(ZoneName.parse, stored["hidden"]))
            zone, layer = stored["maximized"]
            made.maximized = ZoneName.parse(zone) if zone else None, str(layer)
        made._remembered = made._lasting()
        return made

    def remember(self) -> None:
        if not self.is_passing and (lasting := self._lasting()) != self._remembered:
            self._remembered = lasting
            remember(ARRANGEMENT, lasting)

    def _lasting(self) -> dict[str, Any]:
        zone, layer = self.maximized or (None, "")
        return {
            "layers": dict(self.layers),
            "hidden": sorted(name.label for name in self.hidden_zones),
            "maximized": [zone.label if zone else "", layer] if self.maximized else None,
        }


def recall_look() -> Look:
    stored = settings.recall(LOOK)
    with suppress(*UNREADABLE):
        labels = {layer: tuple(tuple(map(str, line)) for line in lines) for layer, lines in stored["labels"].items()}
        forms = {layer: form for layer, form in stored["forms"].items() if form in forms_of(layer)}
        return Look(STYLES[STYLES.index(stored["style"])], labels, forms, bool(stored["all_alignment"]))
    return Look()


def remember_look(look: Look) -> None:
    remember(LOOK, asdict(look))
