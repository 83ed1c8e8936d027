"""Lists the unlikely values of a document's aligned t-nodes."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from treeview.corpus.teaching import EXERCISE
from treeview.errors import TreeviewError
from treeview.io import Portable
from treeview.io.batches import copies
from treeview.io.store import Sentence
from treeview.model import Document
from treeview.parallel import Progress, ordered_map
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


class Examined(NamedTuple):
    findings: list[Finding]
    nodes: int
    error: str


def unlikely_values(portable: Portable, choice: ModelChoice, jobs: int = 1) -> Iterator[Finding | Progress | Total]:
    values, nodes, unread = 0, 0, []
    for done, one in enumerate(ordered_map(partial(_examine, choice), copies(portable.bundles()), jobs), 1):
        values, nodes = values + len(one.findings), nodes + one.nodes
        unread += [one.error] if one.error else []
        yield from one.findings
        yield Progress(done, portable.length)
    yield Total(values, nodes, unread)


def _examine(choice: ModelChoice, sentence: Sentence) -> Examined:
    snapshot, error = sentence
    bundle = Document.restore(snapshot, history=False)
    if EXERCISE in bundle:
        raise TreeviewError("No value is predicted in an exercise, since that would give answers away.")
    links, findings = aligned_nodes(bundle), []
    for advice in advise(bundle, chosen_models(choice)) if links else ():
        if advice.is_unlikely:
            node = bundle.node(advice.node)
            lemmas = node["t_lemma"], links[node]["t_lemma"]
            findings.append(Finding(bundle.index, node.tree.zone.name.label, *lemmas, advice))
    return Examined(findings, len(links), error)
