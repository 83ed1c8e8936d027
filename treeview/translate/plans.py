"""Chooses the scenario for a job from what a bundle has already. Existing trees are never replaced."""

from itertools import count
from typing import NamedTuple

from treeview.model import Bundle, Zone, ZoneName
from treeview.resources import language_name
from treeview.translate.scenario import Scenario, ScenarioError, load_scenario

SOURCE = ZoneName("en")
TARGET = ZoneName("cs", "tst")


class Plan(NamedTuple):
    scenario: Scenario
    source: ZoneName  # the English zone that holds, or will hold, the Prague trees
    target: ZoneName  # where the Czech sentence will be


def translation(bundle: Bundle) -> Plan:
    """Translate from the English t-tree, built first if it is missing, into a new zone."""
    analysis, source = _analysis(_main_zone(bundle, "en"))
    target = _free_target(bundle)
    return Plan(analysis + load_scenario("translate", source=source.label, target=target.label), source, target)


def post_editing(bundle: Bundle) -> Plan:
    """Fix the machine translation in (cs, tst), or else the Czech sentence.

    A bare sentence in (cs, tst) is fixed in place. Any other is copied to a new zone first.
    """
    analysis, source = _analysis(_main_zone(bundle, "en"))
    draft, target = bundle.zones.get(TARGET) or _main_zone(bundle, "cs"), TARGET
    if draft.trees or draft.name != TARGET:
        target = _free_target(bundle)
        analysis += load_scenario("copy-sentence", source=draft.name.label, target=target.label)
    return Plan(analysis + load_scenario("depfix", source=source.label, target=target.label), source, target)


def completion(bundle: Bundle) -> Scenario:
    """Add the missing layers of English and Czech, and their alignment. Empty if nothing is missing."""
    analyses = {
        zone.name: _analysis(zone)
        for zone in bundle.zones.values()
        if zone.name.language in ("en", "cs") and _has_words(zone) and not _is_derived(zone)
    }
    scenario = tuple(entry for analysis, _ in analyses.values() for entry in analysis)
    english = next((name for name in analyses if name.language == "en"), None)
    for name, (analysis, czech) in analyses.items():
        if english and name.language == "cs" and (analysis or analyses[english][0]):
            scenario += load_scenario("align", source=analyses[english][1].label, target=czech.label)
    return scenario


def is_universal(zone: Zone) -> bool:
    """Whether the zone's a-tree is a UD tree rather than a Prague one."""
    nodes = zone.trees["a"].nodes if "a" in zone.trees else ()
    return bool(nodes) and not any(node["afun"] for node in nodes)


def _analysis(zone: Zone) -> tuple[Scenario, ZoneName]:
    """The blocks that give a zone its t-tree, and the zone where that tree will be."""
    name = zone.name
    if "t" in zone.trees:
        return (), name
    if not is_universal(zone):
        return load_scenario("t-layer" if "a" in zone.trees else "analyse", zone=name.label), name
    derived = zone.bundle.zones.get(name.prague)
    if derived and "a" in derived.trees:
        return (() if "t" in derived.trees else load_scenario("t-layer", zone=name.prague.label)), name.prague
    return load_scenario("from-ud", source=name.label, zone=name.prague.label), name.prague


def _has_words(zone: Zone) -> bool:
    return bool(zone["sentence"].strip()) or any(zone.trees[layer].nodes for layer in "at" if layer in zone.trees)


def _is_derived(zone: Zone) -> bool:
    return zone.name.origin != zone.name and zone.name.origin in zone.bundle.zones


def _main_zone(bundle: Bundle, language: str) -> Zone:
    for zone in bundle.zones.values():
        if zone.name.language == language and _has_words(zone) and not _is_derived(zone):
            return zone
    raise ScenarioError(f"Sentence {bundle.index + 1} has no {language_name(language)} text")


def _free_target(bundle: Bundle) -> ZoneName:
    names = (ZoneName("cs", f"tst{number if number > 1 else ''}") for number in count(1))
    return next(name for name in names if name not in bundle.zones)
