"""Reads the choices of `treeview render` and `treeview.render`, which are words, into a figure."""

from collections.abc import Iterable, Iterator, Mapping, Set

from treeview.drawing import labels
from treeview.drawing.columns import LAYERS, columns
from treeview.drawing.figures.figure import Place, every_pane
from treeview.drawing.look import FORMS, STYLES, Lines, Look, forms_of
from treeview.errors import TreeviewError
from treeview.model import Bundle, Node, Tree, ZoneName


def listed(text: str) -> list[str]:
    return text.replace(",", " ").split()


def one_of(value: str, choices: Iterable[str], kind: str) -> str:
    if value not in (choices := list(choices)):
        raise TreeviewError(f"There is no {kind} {value}; choose from {', '.join(choices)}")
    return value


def layers_named(layers: str, panes: str) -> set[str]:
    named = [*listed(layers), *(pane.rpartition(":")[2] for pane in listed(panes))]
    return {one_of(layer, LAYERS, "layer") for layer in named}


def chosen_panes(bundle: Bundle, layers: Set[str], zones: str, panes: str) -> set[Place]:
    """These layers of these zones, or of all. Panes that are named, such as "en:a", stand for both."""
    names = [column.name.label for column in columns(bundle)]
    every = {f"{place.zone.label}:{place.layer}": place for place, _ in every_pane(bundle)}
    if panes:
        return {every[one_of(pane, every, "pane")] for pane in listed(panes)}
    wanted = {ZoneName.parse(one_of(zone, names, "zone")) for zone in listed(zones) or names}
    return {place for place in every.values() if place.zone in wanted and place.layer in layers}


def chosen_look(bundle: Bundle, layers: Set[str], style: str, form: str, label_lines: str | Iterable[str]) -> Look:
    """A form, or lines such as "word,functor+formeme", may start with "t=" to hold for one layer only."""
    forms: dict[str, str] = {}
    lines: dict[str, Lines] = {}
    for given in listed(form):
        own, value = _for_layers(given, layers)
        choices = forms_of(own[0]) if "=" in given else FORMS
        forms |= {layer: value for layer in own if one_of(value, choices, "form") in forms_of(layer)}
    for given in filter(None, [label_lines] if isinstance(label_lines, str) else label_lines):
        own, value = _for_layers(given, layers)
        lines |= dict.fromkeys(own, _lines(value, bundle, own))
    return Look(one_of(style, STYLES, "style"), lines, forms)


def chosen_nodes(trees: Mapping[Place, Tree], wanted: str | Node | Iterable[str | Node]) -> Iterator[str]:
    """Each is a node, an id, a word or a place in word order; the last two may start with "en:", "t:" or "en:t:"."""
    for one in filter(None, [wanted] if isinstance(wanted, str | Node) else wanted):
        text = one.id if isinstance(one, Node) else one
        found = [node.id for place, tree in trees.items() for node in tree.nodes if _is_called(node, place, text)]
        if not found:
            raise TreeviewError(f"There is no node {text} to highlight in the panes that are drawn")
        yield from found


def _is_called(node: Node, place: Place, text: str) -> bool:
    zone, layer = place.zone.label, place.layer
    names = (node.id, labels.name(node), str(node.ord))
    return any(text == start + name for start in ("", f"{zone}:", f"{layer}:", f"{zone}:{layer}:") for name in names)


def _for_layers(given: str, layers: Set[str]) -> tuple[list[str], str]:
    layer, _, value = given.rpartition("=")
    return [one_of(layer, LAYERS, "layer")] if layer else sorted(layers), value


def _lines(text: str, bundle: Bundle, layers: list[str]) -> Lines:
    offered = (field for layer in layers for field in labels.offered(layer, bundle))
    known = list(dict.fromkeys([*offered, "form", "t_lemma", "functor"]))
    return tuple(tuple(one_of(field.strip(), known, "label") for field in line.split("+")) for line in text.split(","))
