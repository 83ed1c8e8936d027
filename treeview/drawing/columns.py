"""Arranges a bundle as a table: a column for each language version, a row for each layer."""

from collections.abc import Iterable
from typing import NamedTuple

from treeview.drawing.roles import word
from treeview.model import Bundle, Tree, Zone, ZoneName
from treeview.resources import language_name
from treeview.translate.phrases.middle import is_middle

LAYERS = {
    "m": "m-layer: words",
    "a": "a-layer: surface syntax",
    "t": "t-layer: deep syntax",
    "p": "p-layer: phrase structure",
    "n": "n-layer: named entities",
    "u": "u-layer: uniform meaning",
    "empty": "Empty nodes",
}
MAIN_LAYERS = ("m", "a", "t")
SELECTORS = {"src": "source", "ref": "reference", "tst": "translation"}


class Column(NamedTuple):
    name: ZoneName
    zone: Zone | None  # None until a block makes it
    derived: Zone | None  # the Prague trees made from the zone's UD tree

    @property
    def has_two_a_trees(self) -> bool:
        return all(zone and "a" in zone.trees for zone in (self.zone, self.derived)) and not self._has_bare_words

    @property
    def _has_bare_words(self) -> bool:
        """Aligned text and PDT's m-layer have words, but no syntax of their own to show."""
        words = self.zone.trees["a"].nodes if self.zone and "a" in self.zone.trees else ()
        return bool(words) and all(word.parent.is_root and not word["deprel"] for word in words)

    @property
    def sentence(self) -> str:
        return sentence_of(self.zone) if self.zone else ""

    @property
    def title(self) -> str:
        """With the id that CoNLL-U gives the sentence."""
        words = self.tree("m")
        return zone_title(self.name) + (f" · {words.root['sent_id']}" if words and words.root["sent_id"] else "")

    def tree(self, layer: str, prague: bool = False) -> Tree | None:
        """What a row shows. The m-layer is a view of the a-tree."""
        is_derived_first = layer == "a" and (prague or self._has_bare_words)
        zones = (self.derived, self.zone) if is_derived_first else (self.zone, self.derived)
        layer = "a" if layer == "m" else layer
        return next((zone.trees[layer] for zone in zones if zone and layer in zone.trees), None)


def columns(bundle: Bundle, expected: Iterable[ZoneName] = ()) -> list[Column]:
    """English first, and machine translations last. Zones that are `expected` get a column before they exist."""
    zones = bundle.zones
    names = dict.fromkeys(name.origin if name.origin in zones else name for name in (*zones, *expected))
    ordered = sorted(names, key=lambda name: (name.language != "en", name.selector.startswith("tst")))
    return [Column(name, zones.get(name), zones.get(name.prague)) for name in ordered]


def zone_title(name: ZoneName) -> str:
    if is_middle(name):
        return "Middle language: Czech lemmas"
    language, role = language_name(name.language), SELECTORS.get(name.selector.rstrip("0123456789"))
    if not name.selector:
        return language
    return f"{language}, {role} ({name.selector})" if role else f"{language} ({name.selector})"


def short_title(name: ZoneName) -> str:
    if is_middle(name):
        return "Middle"
    return language_name(name.language) + (f" ({name.selector})" if name.selector else "")


def usual_layers(bundle: Bundle, in_run: bool = False) -> set[str]:
    """The rows to show unless the user chooses: further layers only where the file has no a-tree or t-tree."""
    if in_run and any(map(is_middle, bundle.zones)):
        return {"m"}  # translation by phrases uses no trees
    own = {tree.layer for tree in bundle.trees()}
    return {*MAIN_LAYERS, *(own if own.isdisjoint(MAIN_LAYERS) else ())}


def sentence_of(zone: Zone) -> str:
    if zone["sentence"] or "a" in zone.trees:
        return zone["sentence"] or zone.trees["a"].text()
    return " ".join(filter(None, map(word, zone.trees["p"].nodes))) if "p" in zone.trees else ""
