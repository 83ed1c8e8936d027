"""Blocks: small named functions, whose docstring the window shows."""

from __future__ import annotations

import importlib
import inspect
import pkgutil
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from treeview.model import Explanation, Item, Step, Zone

if TYPE_CHECKING:
    from treeview.translate.models import Models

Function = TypeVar("Function", bound=Callable[..., None])
ANSWERS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
KINDS = {bool: "yes or no", int: "a whole number", float: "a number"}


class Parameter(NamedTuple):
    """A block's keyword argument. Its type is that of its default; without a default it is text, and required."""

    name: str
    default: object

    @property
    def is_required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @property
    def default_text(self) -> str:
        if isinstance(self.default, bool):
            return "yes" if self.default else "no"
        return "" if self.is_required or self.default is None else str(self.default)

    def read(self, text: str) -> object:
        kind = type(self.default)
        try:
            return ANSWERS[text.lower()] if kind is bool else kind(text) if kind in KINDS else text  # type: ignore[call-arg]
        except (KeyError, ValueError):
            raise ValueError(f"{self.name} must be {KINDS[kind]}, not “{text}”") from None


@dataclass(frozen=True)
class Block:
    name: str
    function: Callable[..., None]
    layer: str  # called on each node of this layer; if empty, once on the zone
    language: str  # left out of scenarios for other languages; empty for any

    @property
    def title(self) -> str:
        title = re.sub(r"\b([amt]) ", r"\1-", self.name.rpartition(".")[2].replace("_", " "))
        return title.capitalize().replace(" ud ", " UD ").replace("viterbi", "Viterbi")

    @property
    def description(self) -> str:
        """Plain words; examples stand between asterisks."""
        return " ".join((inspect.getdoc(self.function) or "").split())

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        declared = list(inspect.signature(self.function).parameters.values())[2:]
        named = (one for one in declared if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD))
        return {one.name: Parameter(one.name, one.default) for one in named}

    def arguments(self, given: Iterable[tuple[str, str]]) -> dict[str, object]:
        """A scenario's parameters, each in its own type. Raises ValueError."""
        values = {}
        for name, text in given:
            if name not in self.parameters:
                has = f"it has {', '.join(self.parameters)}" if self.parameters else "it has none"
                raise ValueError(f"{self.name} has no parameter {name}; {has}")
            values[name] = self.parameters[name].read(text)
        for name, parameter in self.parameters.items():
            if parameter.is_required and name not in values:
                raise ValueError(f"{self.name} needs the parameter {name}")
        return values


@dataclass(frozen=True)
class Run:
    """What a block is given. All else that it needs is in the bundle, so a scenario can resume at any block."""

    zone: Zone
    models: Models
    step: Step

    def explain(self, item: Item, reason: str) -> None:
        """Say in plain words why the block does what it does to a node."""
        self.step.explanations.append(Explanation(item.id, reason))


_BLOCKS: dict[str, Block] = {}


def block(name: str, layer: str = "", language: str = "") -> Callable[[Function], Function]:
    """Register `function(node, run)`, or without a layer `function(zone, run)`. Parameters arrive as keywords."""

    if not isinstance(name, str) or not re.fullmatch(r"[\w.-]+", name):
        raise TypeError('a block needs a name without spaces, as in @block("mine.tidy", layer="t")')

    def register(function: Function) -> Function:
        _BLOCKS[name] = Block(name, function, layer, language)
        return function

    return register


@cache
def blocks() -> dict[str, Block]:
    """Every block by name. A package names its `BLOCK_MODULES`, which import no model, so listing is quick."""
    for _, name, is_package in pkgutil.iter_modules([str(Path(__file__).parent)], f"{__package__}."):
        for module in getattr(importlib.import_module(name), "BLOCK_MODULES", ()) if is_package else ():
            importlib.import_module(f"{name}.{module}")
    return _BLOCKS
