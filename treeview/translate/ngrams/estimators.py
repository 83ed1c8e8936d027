"""The Czech word and tag models as `treeview train` builds them."""

from treeview.translate.ngrams.czech import tag_token, word_token, written_words
from treeview.translate.ngrams.estimation import NgramEstimator
from treeview.translate.training.pairs import Pair


class WordEstimator(NgramEstimator):
    def __init__(self) -> None:
        super().__init__(order=4, most=2_600_000)

    @staticmethod
    def observe(pair: Pair) -> list[str]:
        return [word_token(form) for form, _ in written_words(pair.czech.trees["a"])]


class TagEstimator(NgramEstimator):
    def __init__(self) -> None:
        super().__init__(order=5, most=450_000)

    @staticmethod
    def observe(pair: Pair) -> list[str]:
        return [tag_token(form, node["tag"]) for form, node in written_words(pair.czech.trees["a"])]
