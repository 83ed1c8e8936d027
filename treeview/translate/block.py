"""Blocks: small named functions, whose docstring the window shows."""

from __future__ import annotations

import importlib
import inspect
import pkgutil
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from treeview.model import Explanation, Item, Step, Zone

if TYPE_CHECKING:
    from treeview.translate.models import Models

Function = TypeVar("Function", bound=Callable[..., None])


@dataclass(frozen=True)
class Block:
    name: str
    function: Callable[..., None]
    layer: str  # called on each node of this layer; if empty, once on the zone
    language: str  # left out of scenarios for other languages; empty for any

    @property
    def title(self) -> str:
        title = re.sub(r"\b([amt]) ", r"\1-", self.name.rpartition(".")[2].replace("_", " "))
        return title.capitalize().replace(" ud ", " UD ")

    @property
    def description(self) -> str:
        """Plain words; examples stand between asterisks."""
        return " ".join((inspect.getdoc(self.function) or "").split())


@dataclass(frozen=True)
class Run:
    """What a block is given. All else that it needs is in the bundle, so a scenario can resume at any block."""

    zone: Zone
    models: Models
    step: Step

    def explain(self, item: Item, reason: str) -> None:
        self.step.explanations.append(Explanation(item.id, reason))


_BLOCKS: dict[str, Block] = {}


def block(name: str, layer: str = "", language: str = "") -> Callable[[Function], Function]:
    """Register `function(node, run)`, or without a layer `function(zone, run)`. Parameters arrive as keywords."""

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
