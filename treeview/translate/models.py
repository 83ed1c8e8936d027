"""The trained models, each loaded when a block first asks for it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from treeview.errors import TreeviewError
from treeview.resources import MODELS, language_name

if TYPE_CHECKING:
    from treeview.translate.analysis.network import Analyser
    from treeview.translate.analysis.udpipe import Udpipe
    from treeview.translate.morphology.generator import Generator
    from treeview.translate.transfer.dictionary import Dictionary
    from treeview.translate.transfer.model import TransferModel
    from treeview.translate.transfer.tree_model import TreeModel


Model = TypeVar("Model")


class ModelChoice(NamedTuple):
    """The user's own models, by path. Where one is empty, the bundled model serves."""

    trained: str = ""  # a folder made by `treeview train`
    udpipe: tuple[tuple[str, str], ...] = ()  # a language and its UDPipe model, in place of the analyser
    morphodita: str = ""  # a MorphoDiTa dictionary, in place of the generator


BUNDLED = ModelChoice()
LANGUAGES = ("en", "cs")  # those that the bundled analyser knows


class Models:
    """Imports are local: the window lists blocks without paying for numpy and onnxruntime."""

    def __init__(self, choice: ModelChoice = BUNDLED) -> None:
        self.choice = choice

    def load(self, kind: Callable[[Path], Model], name: str) -> Model:
        """`kind(folder)`, made once. The folder is `name` among the user's trained models, or else among ours."""
        return cast(Model, _loaded(kind, self.choice.trained, name))

    def udpipe(self, language: str) -> Udpipe | None:
        """The user's model for a language, or None where the bundled analyser serves."""
        if path := dict(self.choice.udpipe).get(language):
            return _udpipe(Path(path))
        if language not in LANGUAGES:
            raise TreeviewError(f"{language_name(language)} needs a UDPipe model: ours knows only English and Czech")
        return None

    def tokenizer(self, language: str) -> Udpipe:
        return self.udpipe(language) or _bundled_tokenizer(language)

    @cached_property
    def analyser(self) -> Analyser:
        from treeview.translate.analysis.network import Analyser

        return self.load(Analyser, "analyser")

    @cached_property
    def generator(self) -> Generator:
        from treeview.translate.morphology.generator import Generator

        if self.choice.morphodita:
            from treeview.translate.morphology.morphodita import MorphoditaGenerator

            return MorphoditaGenerator(Path(self.choice.morphodita), MODELS / "generator")
        return self.load(Generator, "generator")

    @cached_property
    def transfer(self) -> TransferModel:
        from treeview.translate.transfer.model import TransferModel

        return self.load(TransferModel, "transfer")

    @cached_property
    def tree_model(self) -> TreeModel:
        from treeview.translate.transfer.tree_model import TreeModel

        return self.load(TreeModel, "tree")

    @cached_property
    def dictionary(self) -> Dictionary:
        from treeview.translate.transfer.dictionary import Dictionary

        return self.load(Dictionary, "dictionary")


@cache
def _loaded(kind: Callable[[Path], object], trained: str, name: str) -> object:
    return kind(Path(trained, name) if trained and Path(trained, name).is_dir() else MODELS / name)


@cache
def _udpipe(path: Path) -> Udpipe:
    from treeview.translate.analysis.udpipe import Udpipe

    return Udpipe(path)


@cache
def _bundled_tokenizer(language: str) -> Udpipe:
    from treeview.translate.analysis.udpipe import BundledTokenizer

    return BundledTokenizer(MODELS / "analyser" / f"{language}-tokenizer.udpipe", language)


@cache
def chosen_models(choice: ModelChoice) -> Models:
    return Models(choice)


def bundled_models() -> Models:
    return chosen_models(BUNDLED)


def warm_up() -> None:
    """Load everything now, so that the first sentence does not wait for it."""
    models = bundled_models()
    _ = models.tokenizer("en"), models.tokenizer("cs"), models.analyser, models.generator, models.transfer
