"""The weights of the features. Tuned ones also say how far each system is to be trusted."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from treeview.errors import TreeviewError
from treeview.io.errors import blaming
from treeview.resources import MODELS
from treeview.translate.combine.features import feature_names
from treeview.translate.combine.lattice import Lattice
from treeview.translate.combine.traits import TRAITS
from treeview.translate.tuning.weights import read_weights

DECODER = "combine"
DEFAULT = MODELS / "combination" / "default.weights"
SYSTEM = "system "  # before a system's name, where it is a trait


class Weights(NamedTuple):
    systems: Sequence[str]  # those that it was tuned on; none for the default weights
    values: Sequence[float]

    @classmethod
    def of(cls, named: Mapping[str, float], systems: Sequence[str]) -> "Weights":
        return cls(systems, [named.get(name, 0) for name in _names(systems)])

    def named(self) -> dict[str, float]:
        return dict(zip(_names(self.systems), self.values, strict=True))

    def matched(self, names: Sequence[str]) -> Sequence[str]:
        """The given system that stands for each of ours: the one of the same name or, if no names agree, place."""
        if not self.systems or set(names) <= set(self.systems):
            return self.systems
        same = set(names) & set(self.systems)
        if len(names) == len(self.systems) and all(names.index(name) == self.systems.index(name) for name in same):
            return names
        raise TreeviewError(
            f"the weights were tuned on {', '.join(self.systems)}, but the systems are {', '.join(names)}; "
            "give files of those names, or as many files in that order"
        )

    def with_systems(self, lattice: Lattice, names: Sequence[str]) -> Lattice:
        """Being one of our systems is one more trait of an output."""
        ours, rows = self.matched(names), zip(lattice.outputs, lattice.traits, strict=True)
        return lattice._replace(traits=[(*row, *(output.system == name for name in ours)) for output, row in rows])


def load_weights(path: Path | None) -> Weights:
    """None for the default ones."""
    with blaming(path or DEFAULT):
        return _loaded(path or DEFAULT, (path or DEFAULT).stat().st_mtime_ns)


@lru_cache(8)
def _loaded(path: Path, _changed: int) -> Weights:
    named = read_weights(path, DECODER, feature_names())
    systems = list(dict.fromkeys(name.partition(f" by {SYSTEM}")[2] for name in named if f" by {SYSTEM}" in name))
    weights = Weights.of(named, systems)
    if unknown := [name for name in named if name not in weights.named()]:
        raise TreeviewError(f"{path}: there is no feature called {unknown[0]}")
    return weights


def _names(systems: Sequence[str]) -> list[str]:
    return feature_names([*TRAITS, *(SYSTEM + name for name in systems)])
