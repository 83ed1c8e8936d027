"""The trained models, each loaded when a block first asks for it."""

from __future__ import annotations

from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from treeview.resources import MODELS

if TYPE_CHECKING:
    from treeview.translate.analysis.network import Analyser
    from treeview.translate.analysis.tokenizer import Tokenizer
    from treeview.translate.morphology.generator import Generator
    from treeview.translate.transfer.tables import TransferModel


class Models:
    """Imports are local: the window lists blocks without paying for numpy and onnxruntime."""

    def __init__(self, folder: Path = MODELS) -> None:
        self.folder = folder

    @cached_property
    def tokenizer(self) -> Tokenizer:
        from treeview.translate.analysis.tokenizer import Tokenizer

        return Tokenizer(self.folder / "analyser")

    @cached_property
    def analyser(self) -> Analyser:
        from treeview.translate.analysis.network import Analyser

        return Analyser(self.folder / "analyser")

    @cached_property
    def generator(self) -> Generator:
        from treeview.translate.morphology.generator import Generator

        return Generator(self.folder / "generator")

    @cached_property
    def transfer(self) -> TransferModel:
        from treeview.translate.transfer.tables import TransferModel

        return TransferModel(self.folder / "transfer")


@cache
def bundled_models() -> Models:
    return Models()


def warm_up() -> None:
    """Load everything now, so that the first sentence does not wait for it."""
    models = bundled_models()
    _ = models.tokenizer, models.analyser, models.generator, models.transfer
