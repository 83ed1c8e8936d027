"""Tells from a sentence's text in its file that it cannot match, which is far quicker than reading it."""

import re
from collections.abc import Iterable

from treeview.corpus.search.query import SENTENCE, NodeClause, Query, Relation, Test
from treeview.corpus.search.reading import COMPUTED
from treeview.io.conllu.store import ConlluStore
from treeview.io.pml.treex import TreexStore
from treeview.io.store import Store

VERBATIM = ("form", "lemma", "upos", "xpos", "tag", "deprel")  # CoNLL-U has these values letter for letter
ID, HEAD, DEPREL, COLUMNS = 0, 6, 7, 10
_RESPELLED = re.compile(r"""[\s&<>"'|\[]""")  # XML escapes these, or they join the members of a list


class Sieve:
    def __init__(self, query: Query) -> None:
        # An antecedent's values may be in another sentence.
        is_local = all(not isinstance(clause, Relation) or clause.kind != "coref" for clause in query.pattern)
        clauses = query.pattern if is_local else ()
        relations = [clause for clause in clauses if isinstance(clause, Relation)]
        nodes = (c for c in clauses if isinstance(c, NodeClause) and c.variable != SENTENCE)
        tests = [test for c in nodes if len(c.alternatives) == 1 for test in c.alternatives[0]]
        labels = [test for relation in relations for test in relation.label]
        self._in_conllu = _required([*(test for test in tests if test.key in VERBATIM), *labels])
        self._in_treex = [
            [text.encode(errors="surrogatepass") for text in texts]
            for texts in _required([*(test for test in tests if test.key not in COMPUTED), *labels])
            if not any(map(_RESPELLED.search, texts))
        ]
        orders = {(one.source, one.target) for one in relations if one.kind in ("<", "<<")}
        self._texts = [texts for test in tests if (texts := _texts(test))]
        # The labels of an edge, and whether its dependent must come first.
        self._directions = [
            (texts, is_first)
            for edge in relations
            for test in edge.label
            if edge.kind == "->" and test.key == "label" and (texts := _texts(test))
            for is_first, pair in ((True, (edge.target, edge.source)), (False, (edge.source, edge.target)))
            if pair in orders
        ]

    def passes(self, store: Store, position: int) -> bool:
        """A sentence that is damaged passes, if its words cannot be told or reading it would report the damage."""
        if isinstance(store, TreexStore) and self._in_treex:
            data = store.spelled_out(position)
            is_lacking = data and not all(any(text in data for text in texts) for texts in self._in_treex)
            return not (is_lacking and store.is_well_formed(position))
        if isinstance(store, ConlluStore) and self._in_conllu:
            spelled = "".join(store.spelling(position).values())
            return self._may_match(spelled) or not _is_legible(spelled)
        return True

    def _may_match(self, spelled: str) -> bool:
        return all(any(text in spelled for text in texts) for texts in self._in_conllu) and all(
            any(_may_point(spelled, label, is_first) for label in labels) for labels, is_first in self._directions
        )


def _is_legible(spelled: str) -> bool:
    """CoNLL-U in another encoding may have a word although its letters are not found."""
    try:
        return b"\t" in spelled.encode()
    except UnicodeEncodeError:
        return False


def _required(tests: Iterable[Test]) -> list[list[str]]:
    return list(filter(None, map(_texts, tests)))


def _texts(test: Test) -> list[str]:
    """One of which the value must be; none if the test allows others."""
    texts = [choice for choice in test.choices if isinstance(choice, str)]
    return texts if not test.negated and len(texts) == len(test.choices) else []


def _may_point(spelled: str, label: str, is_first: bool) -> bool:
    for line in (line for line in spelled.split("\n") if label in line and not line.startswith("#")):
        fields = line.split("\t")
        if len(fields) != COLUMNS or (label in fields and fields[DEPREL] != label):
            return True  # CoNLL-U Plus, perhaps
        if fields[DEPREL] == label:
            word, head = ((len(fields[at]), fields[at]) for at in (ID, HEAD))  # these sort as the numbers do
            if (word < head) == is_first:
                return True
    return False
