"""Lists the unlikely values of a document's aligned t-nodes."""

from collections.abc import Iterator
from typing import NamedTuple

from treeview.corpus.teaching import EXERCISE
from treeview.errors import TreeviewError
from treeview.io import Portable
from treeview.parallel import Progress
from treeview.translate.models import ModelChoice, chosen_models
from treeview.translate.prediction.advice import Advice, advise
from treeview.translate.prediction.attributes import aligned_nodes


class Finding(NamedTuple):
    sentence: int  # from 0
    zone: str
    lemma: str
    aligned_lemma: str
    advice: Advice


class Total(NamedTuple):
    values: int
    nodes: int
    unread: list[str]  # what is wrong with each sentence that could not be read

    @property
    def message(self) -> str:
        unread = f" Sentences that cannot be read: {len(self.unread):,}." * bool(self.unread)
        if not self.nodes:
            return f"There are no aligned English and Czech t-trees.{unread}"
        return f"{self.values:,} unlikely value{'s' * (self.values != 1)} in {self.nodes:,} aligned t-nodes.{unread}"


def unlikely_values(portable: Portable, choice: ModelChoice) -> Iterator[Finding | Progress | Total]:
    values, nodes, unread = 0, 0, []
    for bundle in portable.bundles():
        if EXERCISE in bundle:
            raise TreeviewError("No value is predicted in an exercise, since that would give answers away.")
        unread += [bundle.error] if bundle.error else []
        links = aligned_nodes(bundle)
        nodes += len(links)
        for advice in advise(bundle, chosen_models(choice)) if links else ():
            if advice.is_unlikely:
                values, node = values + 1, bundle.node(advice.node)
                yield Finding(bundle.index, node.tree.zone.name.label, node["t_lemma"], links[node]["t_lemma"], advice)
        yield Progress(bundle.index + 1, portable.length)
    yield Total(values, nodes, unread)
