"""Scenarios: text files that list blocks in named stages.

include words zone=$source      another scenario, with values for its variables
[Transfer] $target              a stage and the zone that it works on
transfer.copy_tree source=en    a block and its parameters
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from string import Template
from typing import TypeAlias

from treeview.errors import TreeviewError
from treeview.model import ZoneName
from treeview.resources import SCENARIOS, language_name
from treeview.translate.block import Block, blocks

STAGE = re.compile(r"\[(.+)\]\s+(\S.*)")


class ScenarioError(TreeviewError):
    """A scenario cannot be read, or cannot start from what a sentence has."""


@dataclass(frozen=True)
class Entry:
    """A block at its place in a scenario."""

    stage: str
    zone: ZoneName
    name: str
    parameters: tuple[tuple[str, str], ...] = ()

    @property
    def block(self) -> Block:
        return blocks()[self.name]


Scenario: TypeAlias = tuple[Entry, ...]


@cache
def load_scenario(name: str, **zones: str) -> Scenario:
    """A bundled scenario, given a zone label for each of its variables."""
    return parse_scenario((SCENARIOS / f"{name}.scen").read_text("utf-8"), name, **zones)


def parse_scenario(text: str, origin: str = "scenario", **zones: str) -> Scenario:
    return tuple(_entries(text, origin, zones))


def _entries(text: str, origin: str, zones: dict[str, str]) -> Iterator[Entry]:
    stage, zone = "", None
    for number, raw in enumerate(text.splitlines(), 1):
        line, place = raw.partition("#")[0].strip(), f"{origin}:{number}"
        if not line:
            continue
        if heading := STAGE.fullmatch(line):
            zone = ZoneName.parse(Template(heading[2]).safe_substitute(zones))
            stage = Template(heading[1]).safe_substitute(language=language_name(zone.language))
            continue
        name, *arguments = line.split()
        if name == "include" and arguments:
            yield from load_scenario(arguments[0], **_parameters(arguments[1:], zones, place))
        elif name not in blocks():
            raise ScenarioError(f"{place}: there is no block called {name}")
        elif zone is None:
            raise ScenarioError(f"{place}: a stage such as “[Transfer] cs_tst” must come before the first block")
        elif blocks()[name].language in ("", zone.language):
            yield Entry(stage, zone, name, tuple(_parameters(arguments, zones, place).items()))


def _parameters(arguments: list[str], zones: dict[str, str], place: str) -> dict[str, str]:
    if not all("=" in argument for argument in arguments):
        raise ScenarioError(f"{place}: parameters are written name=value")
    return {key: Template(value).safe_substitute(zones) for key, value in (a.split("=", 1) for a in arguments)}
