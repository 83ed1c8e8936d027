"""Scenarios: text files that list blocks in named stages.

from english                    what it starts from, which gives $source and $target their zones
include words zone=$source      another scenario, with values for its variables
[Transfer] $target              a stage and the zone that it works on
transfer.copy_tree source=en    a block and its parameters
off transfer.dates              a block that is listed, but switched off
after transfer.gender mine.x    a block beside one that is listed above, or included; also `before`
without transfer.dates          switches off one that is listed above
"""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from string import Template
from typing import NamedTuple, TypeAlias

from treeview.errors import TreeviewError
from treeview.io import read_lines
from treeview.model import ZoneName
from treeview.resources import SCENARIOS, language_name
from treeview.translate.block import Block, blocks

SUFFIX = ".scen"
STAGE = re.compile(r"\[([^\]]+)\]\s*([^\s#]+)\s*(?:#.*)?")
WORD = re.compile(r'(?:[^\s"]|"[^"]*")+|"')
VARIABLE = re.compile(r"\$\{?[a-z]\w*")
STARTS = {
    "english": "English text",
    "czech": "Czech text",
    "pair": "a translation and its source",
    "systems": "several Czech translations",
    "any": "any text",
}
CZECH_STARTS = ("czech", "systems")
MOST_LINES = 10_000  # with all that is included


class ScenarioError(TreeviewError):
    """A scenario cannot be read, or cannot start from what a sentence has."""


@dataclass(frozen=True)
class Entry:
    """A block at its place in a scenario."""

    stage: str
    zone: ZoneName
    name: str
    parameters: tuple[tuple[str, str], ...] = ()
    off: bool = False

    @property
    def block(self) -> Block:
        """A trace, or a run from before a reload, may name a block that is not there."""
        return blocks().get(self.name) or Block(self.name, _missing, "", "")

    @property
    def title(self) -> str:
        return self.block.title


def _missing(zone: object, run: object, **parameters: str) -> None:
    """This block is not loaded."""
    raise ScenarioError("this block is not loaded")


Scenario: TypeAlias = tuple[Entry, ...]


class Line(NamedTuple):
    place: str  # file:line
    text: str


class Recipe(NamedTuple):
    """A scenario file with all that it includes, before its variables have their zones."""

    name: str
    start: str  # one of STARTS, or empty if the file does not say
    is_analysed: bool  # the blocks that the source needs for its t-tree come first
    lines: tuple[Line, ...]
    is_bundled: bool = False
    path: str = ""

    def scenario(self, **zones: str) -> Scenario:
        return _entries(self.lines, tuple(zones.items()))

    def starting_from(self, start: str) -> "Recipe":
        """A file that uses $source or $target, but does not say what it starts from, follows the command."""
        uses_zones = any(re.search(r"\$\{?(source|target)", line.text) for line in self.lines)
        return self._replace(start=start) if uses_zones and not self.start else self


def open_scenario(name: str | os.PathLike[str]) -> Recipe:
    """A bundled scenario by its name, or a file by its path."""
    if recipe := bundled_scenarios().get(os.fspath(name)):
        return recipe
    path, known = _find(os.fspath(name), Path()), ", ".join(bundled_scenarios())
    if not path:
        raise ScenarioError(f"{name} is neither a file nor a bundled scenario ({known})")
    if path.parent == SCENARIOS and not _bundled(path).start:
        raise ScenarioError(f"{name} is only a part of other scenarios. These run by themselves: {known}")
    return _read(path)


def read_scenario(text: str, origin: str = "scenario", folder: Path = SCENARIOS) -> Recipe:
    """From text. Files that it includes are looked for in `folder`."""
    return _recipe(text.splitlines(), origin, folder, ())


@cache
def bundled_scenarios() -> dict[str, Recipe]:
    """Those that can be run by themselves. The others are parts of these."""
    paths = sorted(SCENARIOS.glob(f"*{SUFFIX}"))
    return {path.stem: _bundled(path) for path in paths if re.search(r"(?m)^from ", path.read_text("utf-8"))}


def load_scenario(name: str, **zones: str) -> Scenario:
    """A bundled scenario, given a zone label for each of its variables."""
    return _bundled(SCENARIOS / f"{name}{SUFFIX}").scenario(**zones)


def parse_scenario(text: str, origin: str = "scenario", **zones: str) -> Scenario:
    return read_scenario(text, origin).scenario(**zones)


def switched(scenario: Scenario, on: Collection[str] = (), off: Collection[str] = ()) -> Scenario:
    """The scenario with these blocks switched on, and those off."""
    return tuple(replace(e, off=e.name in off) if e.name in on or e.name in off else e for e in scenario)


def scenario_lines(scenario: Iterable[Entry], variables: Mapping[str, str]) -> Iterator[str]:
    """As a file has them. `variables` are written in place of the zone labels that they stand for."""
    heading = ""
    for entry in scenario:
        if heading != (heading := f"[{entry.stage}] {variables.get(entry.zone.label, entry.zone.label)}"):
            yield from ("", heading)
        parameters = parameter_text((name, variables.get(value, value)) for name, value in entry.parameters)
        yield f"{'off ' * entry.off}{entry.name} {parameters}".rstrip()


def parameter_text(parameters: Iterable[tuple[str, str]]) -> str:
    return " ".join(f'{name}="{value}"' if re.search(r"\s", value) else f"{name}={value}" for name, value in parameters)


def forget_scenarios() -> None:
    """For when blocks have been loaded anew, and may have other parameters."""
    _entries.cache_clear()


def _find(name: str, folder: Path) -> Path | None:
    if re.fullmatch(r"[\w-]+", name) and (SCENARIOS / f"{name}{SUFFIX}").is_file():
        return SCENARIOS / f"{name}{SUFFIX}"
    return next(filter(os.path.isfile, (folder / name, folder / f"{name}{SUFFIX}")), None)


@cache
def _bundled(path: Path) -> Recipe:
    return _read(path)._replace(is_bundled=True)


def _read(path: Path, within: tuple[Path, ...] = ()) -> Recipe:
    if path.resolve() in within:
        raise ScenarioError(f"{path.name} includes itself")
    origin = path.name if path.parent == SCENARIOS else str(path)
    return _recipe(read_lines(path), origin, path.parent, (*within, path.resolve()))._replace(
        name=path.stem, path=str(path.resolve())
    )


def _recipe(texts: Iterable[str], origin: str, folder: Path, within: tuple[Path, ...]) -> Recipe:
    start: list[str] = []
    lines: list[Line] = []
    heading: list[Line] = []
    for number, text in enumerate(map(str.strip, texts), 1):
        line = Line(f"{origin}:{number}", text)
        try:
            first, *rest = ["["] if text.startswith("[") else _words(text) or [""]
            if first == "from":
                if start or lines or not rest or rest[0].lower() not in STARTS or rest[1:] not in ([], ["text"]):
                    raise ValueError(f"“from” comes once, before all else, with one of {', '.join(STARTS)}")
                start = rest
            elif first == "include" and rest:
                if not (path := _find(rest[0], folder)):
                    raise ValueError(f"there is no scenario {rest[0]} to include")
                values, included = dict(_parameters(rest[1:])), _read(path, within)
                if included.start and not (start or lines):
                    start = [included.start] + ["text"] * (not included.is_analysed)
                lines += [Line(place, Template(own).safe_substitute(values)) for place, own in included.lines]
                lines += heading
            elif first:
                heading = [line] if first == "[" else heading
                lines.append(line)
            if len(lines) > MOST_LINES:
                raise ValueError(f"a scenario may have {MOST_LINES:,} lines, with all that it includes")
        except (ValueError, ScenarioError) as error:
            raise ScenarioError(f"{line.place}: {error}") from None
    return Recipe(origin, "".join(start[:1]).lower(), len(start) < 2, tuple(lines))


@lru_cache(maxsize=256)
def _entries(lines: tuple[Line, ...], variables: tuple[tuple[str, str], ...]) -> Scenario:
    entries: list[Entry] = []
    stage, zone, zones = "", None, dict(variables)
    for place, text in lines:
        try:
            if text.startswith("["):
                if not (heading := STAGE.fullmatch(text)):
                    raise ValueError("a stage is written as its name and its zone, such as “[Transfer] $target”")
                zone = ZoneName.parse(_filled(heading[2], zones))
                stage = Template(heading[1]).safe_substitute(language=language_name(zone.language))
                continue
            words, place_of_entry = _words(text), (stage, zone, len(entries))
            if words[0] == "without" and len(words) == 2:
                _listed(words[1], entries)
                entries = list(switched(tuple(entries), off=words[1:]))
                continue
            if words[0] in ("before", "after") and len(words) > 2:
                at = _listed(words[1], entries)
                words, place_of_entry = words[2:], (entries[at].stage, entries[at].zone, at + (words[0] == "after"))
            _add(entries, *place_of_entry, words, zones)
        except ValueError as error:
            raise ScenarioError(f"{place}: {error}") from None
    return tuple(entries)


def _add(
    entries: list[Entry], stage: str, zone: ZoneName | None, at: int, words: list[str], zones: Mapping[str, str]
) -> None:
    is_off = words[0] == "off" and len(words) > 1
    name, *arguments = words[is_off:]
    block = _block(name)
    if zone is None:
        raise ValueError("a stage such as “[Transfer] cs_tst” must come before the first block")
    parameters = tuple((key, _filled(value, zones)) for key, value in _parameters(arguments))
    block.arguments(parameters)
    if block.language in ("", zone.language):
        entries.insert(at, Entry(stage, zone, name, parameters, is_off))


def _listed(name: str, entries: list[Entry]) -> int:
    if name not in (names := [entry.name for entry in entries]):
        raise ValueError(f"{_block(name).name} is not among the blocks above this line")
    return names.index(name)


def _block(name: str) -> Block:
    if name not in blocks():
        similar = get_close_matches(name, blocks(), 1, 0.8)
        hint = f"did you mean {similar[0]}?" if similar else "if it is your own, load its Python file first"
        raise ValueError(f"there is no block called {name}; {hint}")
    return blocks()[name]


def _filled(text: str, zones: Mapping[str, str]) -> str:
    filled = Template(text).safe_substitute(zones)
    if variable := VARIABLE.search(filled):
        raise ValueError(f"{variable[0]} has no value; a line such as “from english” gives $source and $target theirs")
    return filled


def _words(text: str) -> list[str]:
    """Up to a comment. Double quotes keep spaces, and a # inside a word stays: lemma=#PersPron."""
    words = []
    for word in WORD.findall(text):
        if word.startswith("#"):
            break
        if word == '"':
            raise ValueError("a quotation mark is not closed")
        words.append(word.replace('"', ""))
    return words


def _parameters(arguments: list[str]) -> list[tuple[str, str]]:
    if not all("=" in argument for argument in arguments):
        raise ValueError("parameters are written name=value")
    return [(name, value) for name, _, value in (argument.partition("=") for argument in arguments)]
