"""Chooses the scenario for a job from what a bundle has already. Existing trees are never replaced."""

from itertools import count
from typing import NamedTuple

from treeview.model import Bundle, Document, Zone, ZoneName
from treeview.resources import language_name
from treeview.translate.completion import analysis_of, completion, main_zones
from treeview.translate.phrases.middle import SELECTOR
from treeview.translate.scenario import (
    CZECH_STARTS,
    Recipe,
    Scenario,
    ScenarioError,
    load_scenario,
    open_scenario,
    scenario_lines,
)

SOURCE = ZoneName("en")
TARGET = ZoneName("cs", "tst")


class Plan(NamedTuple):
    scenario: Scenario
    source: ZoneName  # the zone that holds, or will hold, the Prague trees of the input
    target: ZoneName  # where the output sentence will be
    recipe: Recipe | None = None
    analysis: Scenario = ()  # the first blocks, which the recipe does not list: they depend on what the sentence has

    def sentence(self, bundle: Bundle) -> str:
        """The output, as far as the run has got."""
        return bundle.zones[self.target]["sentence"] if self.target in bundle.zones else ""

    def text(self) -> str:
        """As a scenario file. The analysis is written out only if it was changed."""
        start, scenario, source = self.recipe.start if self.recipe else "", self.scenario, self.source
        if scenario[: len(self.analysis)] == self.analysis:
            scenario = scenario[len(self.analysis) :]
            opening = start + " text" * bool(self.recipe and not self.recipe.is_analysed)
        else:
            scenario = tuple(entry for entry in scenario if entry.name != "analysis.copy_sentence")
            opening, source = "" if start == "any" else f"{start} text", source.origin
        variables = {source.label: "$source", self.target.label: "$target"} if opening else {}
        variables |= {self.target.label + SELECTOR: "${target}" + SELECTOR} if opening else {}
        lines = [f"from {opening}"] * bool(opening) + list(scenario_lines(scenario, variables))
        return "\n".join(lines).lstrip() + "\n"


def plan(recipe: Recipe, bundle: Bundle) -> Plan:
    """Give a scenario its zones, by what it says that it starts from, and put the analysis that it needs before it.

    The output goes into a new zone. Only a bare sentence in (cs, tst), as half of a pair, is worked on in place.
    """
    if recipe.start in ("", "any"):
        return _in_place(recipe, bundle)
    zone = _main_zone(bundle, "cs" if recipe.start in CZECH_STARTS else "en")
    analysis, source = analysis_of(zone) if recipe.is_analysed else ((), zone.name)
    target = _free_target(bundle)
    if recipe.start == "pair":
        draft = bundle.zones.get(TARGET) or _main_zone(bundle, "cs")
        if draft.trees or draft.name != TARGET:
            analysis += load_scenario("copy-sentence", source=draft.name.label, target=target.label)
        else:
            target = TARGET
    return Plan(analysis + recipe.scenario(source=source.label, target=target.label), source, target, recipe, analysis)


def sample(recipe: Recipe) -> Plan:
    """The plan for plain text, to check or to list a scenario with no sentence at hand."""
    bundle = Document().add_bundle()
    for name in (SOURCE, TARGET if recipe.start == "pair" else ZoneName("cs")):
        bundle.add_zone(*name, sentence="…")
    return plan(recipe, bundle)


def translation(bundle: Bundle) -> Plan:
    """Translate from the English t-tree, built first if it is missing, into a new zone."""
    return plan(open_scenario("translate"), bundle)


def post_editing(bundle: Bundle) -> Plan:
    """Fix the machine translation in (cs, tst), or else the Czech sentence."""
    return plan(open_scenario("depfix"), bundle)


def _in_place(recipe: Recipe, bundle: Bundle) -> Plan:
    """$source is the sentence's first zone, English if there is one, and $target its last."""
    zones = main_zones(bundle)
    if not zones:
        raise ScenarioError(f"Sentence {bundle.index + 1} has no text")
    zones.sort(key=lambda zone: zone.name.language != "en")
    languages = {zone.name.language for zone in zones}
    analysis = completion(bundle, languages, align=True) if recipe.start and recipe.is_analysed else ()
    source, target = (analysis_of(zone)[1] if analysis else zone.name for zone in (zones[0], zones[-1]))
    own = recipe.scenario(source=source.label, target=target.label)
    return Plan(analysis + own, source, own[-1].zone if own else target, recipe, analysis)


def _main_zone(bundle: Bundle, language: str) -> Zone:
    for zone in main_zones(bundle):
        if zone.name.language == language:
            return zone
    raise ScenarioError(f"Sentence {bundle.index + 1} has no {language_name(language)} text")


def _free_target(bundle: Bundle) -> ZoneName:
    names = (ZoneName("cs", f"tst{number if number > 1 else ''}") for number in count(1))
    return next(name for name in names if name not in bundle.zones)
