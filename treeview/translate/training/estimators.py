"""The models that `treeview train` builds, each by the name of its folder."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Protocol

from treeview.parallel import Progress
from treeview.translate.depfix.valency_model import ValencyEstimator
from treeview.translate.ngrams.estimators import TagEstimator, WordEstimator
from treeview.translate.phrases.estimator import TwoStepEstimator
from treeview.translate.prediction.estimator import AttributeEstimator
from treeview.translate.training.pairs import Pair
from treeview.translate.training.transfer_model import TransferEstimator
from treeview.translate.training.tree_model import TreeEstimator
from treeview.translate.treelets.estimator import TreeletEstimator


class Estimator(Protocol):
    @staticmethod
    def observe(pair: Pair) -> Any:
        """What one pair teaches, as plain data. This runs in other processes."""

    def add(self, observed: Any, weight: float) -> None:
        """Take in one observation. Memory must not grow with the corpus: see `Tally`."""

    def write(self, folder: Path) -> Iterator[Progress]:
        """Write the model into a folder that exists."""


ESTIMATORS: dict[str, type[Estimator]] = {
    "transfer": TransferEstimator,
    "tree": TreeEstimator,
    "treelets": TreeletEstimator,
    "two-step": TwoStepEstimator,
    "word-ngrams": WordEstimator,
    "tag-ngrams": TagEstimator,
    "valency": ValencyEstimator,
    "attributes": AttributeEstimator,
}
