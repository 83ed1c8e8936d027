"""Which blocks would add the layers that a sentence lacks. Existing trees are never replaced."""

from collections.abc import Collection

from treeview.model import Bundle, Zone, ZoneName
from treeview.translate.models import LANGUAGES
from treeview.translate.phrases.middle import is_middle
from treeview.translate.scenario import Scenario, load_scenario


def completion(bundle: Bundle, languages: Collection[str] = LANGUAGES, align: bool = False) -> Scenario:
    """The missing layers, and their alignment; with `align`, also that of trees which were there. Often empty."""
    zones = [zone for zone in main_zones(bundle) if zone.name.language in languages]
    analyses = [analysis_of(zone) for zone in zones]
    scenario: Scenario = ()
    for zone, (analysis, place) in zip(zones, analyses, strict=True):
        scenario += analysis
        for name in dict.fromkeys((zone.name, place)) if analysis else ():
            had = bundle.zones[name].trees if name in bundle.zones else {}
            if layers := ",".join(layer for layer in ("at" if name == place else "a") if layer not in had):
                scenario += load_scenario("mark", zone=name.label, layers=layers)
    firsts = {place.language: (analysis, place) for analysis, place in reversed(analyses)}
    for analysis, place in analyses:
        # A Czech sentence is linked to the English one, and a further version also to the first.
        for language in ("en", "cs") if place.language == "cs" else ():
            other_analysis, other = firsts.get(language, ((), place))
            if other != place and (align or analysis or other_analysis):
                scenario += load_scenario("align", source=other.label, target=place.label)
    return scenario


def analysis_of(zone: Zone) -> tuple[Scenario, ZoneName]:
    """The blocks that give a zone its t-tree, and the zone where that tree will be."""
    name, is_prague = zone.name, zone.name.language in LANGUAGES
    if "t" in zone.trees:
        return (), name
    if "a" in zone.trees and not is_universal(zone):
        return load_scenario("t-layer", zone=name.label) if is_prague else (), name
    if "a" not in zone.trees and is_prague:
        return load_scenario("analyse", zone=name.label), name
    derived = zone.bundle.zones.get(name.prague)
    if derived and "a" in derived.trees:
        rest = load_scenario("t-layer" if is_prague else "neutral-t-layer", zone=name.prague.label)
        return () if "t" in derived.trees else rest, name.prague
    copy = load_scenario("from-ud" if is_prague else "from-any-ud", source=name.label, zone=name.prague.label)
    return copy if "a" in zone.trees else load_scenario("text-to-ud", zone=name.label) + copy, name.prague


def ud_completion(bundle: Bundle) -> Scenario:
    """Parse bare text, and fill in the columns that UD trees lack. Prague trees are left alone."""
    scenario: Scenario = ()
    for zone in main_zones(bundle):
        if "a" not in zone.trees:
            scenario += load_scenario("text-to-ud", zone=zone.name.label)
        elif is_universal(zone) and not all(_has(zone, key) for key in ("lemma", "upos", "deprel")):
            scenario += load_scenario("ud", zone=zone.name.label)
        else:
            continue
        scenario += load_scenario("mark", zone=zone.name.label, layers="a")
    return scenario


def is_universal(zone: Zone) -> bool:
    """Whether the zone's a-tree is a UD tree rather than a Prague one."""
    return "a" in zone.trees and bool(zone.trees["a"].nodes) and not _has(zone, "afun")


def main_zones(bundle: Bundle) -> list[Zone]:
    """Those that have words, and are neither derived from another nor a translation's middle language."""
    return [
        zone
        for zone in bundle.zones.values()
        if (zone.name.origin == zone.name or zone.name.origin not in bundle.zones)
        and not is_middle(zone.name)
        and (zone["sentence"].strip() or any(zone.trees[layer].nodes for layer in "at" if layer in zone.trees))
    ]


def _has(zone: Zone, key: str) -> bool:
    return any(node[key] for node in zone.trees["a"].nodes)
