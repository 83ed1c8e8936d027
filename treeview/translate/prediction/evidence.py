"""What the classifiers are told about aligned t-nodes. Training and prediction tell them the same."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from treeview.model import Node
from treeview.translate.formeme import formeme
from treeview.translate.prediction.attributes import ATTRIBUTES, Values, values_of
from treeview.translate.syntax import aux, effective_children, effective_parent, lex
from treeview.translate.transfer.maxent import MOST_FEATURES, encode
from treeview.translate.transfer.questions import ROOT, Question

OWN_FACTS = 3  # the first features and clues; they alone are about the node itself
CHAINED = MOST_FEATURES - len(ATTRIBUTES)  # from here on, the features are the values that were decided earlier
NO_STATE = np.zeros(0)


class Evidence(NamedTuple):
    """A row for each node."""

    records: np.ndarray
    given: list[Values]  # the aligned node's
    own: list[Values]

    @classmethod
    def of(cls, links: Sequence[tuple[Node, Node]]) -> "Evidence":
        """Each link is a node and its aligned node."""
        given = [values_of(aligned) for _, aligned in links]
        questions = [_question(*link, values) for link, values in zip(links, given, strict=True)]
        return cls(encode(questions), given, [values_of(node) for node, _ in links])

    def without_lemmas(self, rows: np.ndarray | slice = slice(None)) -> "Evidence":
        """Those rows tell of nothing but the aligned node."""
        records = self.records.copy()
        records["features"][rows, :OWN_FACTS] = records["clues"][rows, :OWN_FACTS] = 0
        return self._replace(records=records)


def headword(key: str, given: Values) -> str:
    """Each value of the aligned node has its own classifier. The bare key names the one for rare values."""
    return f"{key} for {given.get(key) or 'a bare ' + given.get('gram/sempos', '').partition('.')[0]}"


def answer(key: str, value: str) -> str:
    return f"{key}={value}"


def as_features(decided: Iterable[tuple[str, str]]) -> list[int]:
    return [crc32(f"own {key}={value}".encode()) if value else 0 for key, value in decided]


def _question(node: Node, aligned: Node, given: Values) -> Question:
    lemma, parent = node["t_lemma"].lower(), effective_parent(aligned)
    clues = [f"own lemma={lemma}", f"own ending={lemma[-3:]}", f"own parent={_lemma(effective_parent(node))}"]
    clues += [f"lemma={_lemma(aligned)}", f"parent={_lemma(parent)}", f"tag={lex(aligned)['tag'][:5]}"]
    clues += [f"as={aligned['formeme']} {aligned['functor']}", f"under={parent['formeme']} {aligned.precedes(parent)}"]
    features = clues + [answer(*item) for item in given.items()]
    features += [f"ending={_lemma(aligned)[-3:]}", f"capital={aligned['t_lemma'][:1].isupper()}"]
    features += [f"parent {key}={parent[key]}" for key in ("functor", "gram/sempos", "gram/tense", "gram/diathesis")]
    features += [f"with={word['form'].lower()}" for word in aux(aligned)]
    for child in effective_children(aligned):
        features.append(f"child={child['formeme']}")
        features += [f"child lemma={_lemma(child)}"] * (formeme(child).pos != "n")
    return Question("", features[:CHAINED], clues, NO_STATE)


def _lemma(node: Node) -> str:
    return ROOT if node.is_root else node["t_lemma"].lower()
