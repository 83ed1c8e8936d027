"""Chooses the scenario for a job from what a bundle has already. Existing trees are never replaced."""

from itertools import count
from typing import NamedTuple

from treeview.model import Bundle, Zone, ZoneName
from treeview.resources import language_name
from treeview.translate.completion import analysis_of, main_zones
from treeview.translate.scenario import Scenario, ScenarioError, load_scenario

SOURCE = ZoneName("en")
TARGET = ZoneName("cs", "tst")


class Plan(NamedTuple):
    scenario: Scenario
    source: ZoneName  # the English zone that holds, or will hold, the Prague trees
    target: ZoneName  # where the Czech sentence will be


def translation(bundle: Bundle) -> Plan:
    """Translate from the English t-tree, built first if it is missing, into a new zone."""
    analysis, source = analysis_of(_main_zone(bundle, "en"))
    target = _free_target(bundle)
    return Plan(analysis + load_scenario("translate", source=source.label, target=target.label), source, target)


def post_editing(bundle: Bundle) -> Plan:
    """Fix the machine translation in (cs, tst), or else the Czech sentence.

    A bare sentence in (cs, tst) is fixed in place. Any other is copied to a new zone first.
    """
    analysis, source = analysis_of(_main_zone(bundle, "en"))
    draft, target = bundle.zones.get(TARGET) or _main_zone(bundle, "cs"), TARGET
    if draft.trees or draft.name != TARGET:
        target = _free_target(bundle)
        analysis += load_scenario("copy-sentence", source=draft.name.label, target=target.label)
    return Plan(analysis + load_scenario("depfix", source=source.label, target=target.label), source, target)


def _main_zone(bundle: Bundle, language: str) -> Zone:
    for zone in main_zones(bundle):
        if zone.name.language == language:
            return zone
    raise ScenarioError(f"Sentence {bundle.index + 1} has no {language_name(language)} text")


def _free_target(bundle: Bundle) -> ZoneName:
    names = (ZoneName("cs", f"tst{number if number > 1 else ''}") for number in count(1))
    return next(name for name in names if name not in bundle.zones)
