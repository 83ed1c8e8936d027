"""Tells from a sentence's CoNLL-U text that it cannot match, which is far quicker than reading it."""

from treeview.corpus.search.query import SENTENCE, NodeClause, Query, Relation, Test

VERBATIM = ("form", "lemma", "upos", "xpos", "tag", "deprel")  # the file has these values letter for letter
ID, HEAD, DEPREL, COLUMNS = 0, 6, 7, 10


class Sieve:
    def __init__(self, query: Query) -> None:
        relations = [clause for clause in query.pattern if isinstance(clause, Relation)]
        nodes = (c for c in query.pattern if isinstance(c, NodeClause) and c.variable != SENTENCE)
        tests = [test for c in nodes if len(c.alternatives) == 1 for test in c.alternatives[0] if test.key in VERBATIM]
        tests += [test for relation in relations for test in relation.label]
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
        # An antecedent's values may be in another sentence.
        self.is_useful = bool(self._texts) and all(one.kind != "coref" for one in relations)

    def passes(self, spelled: str) -> bool:
        return all(any(text in spelled for text in texts) for texts in self._texts) and all(
            any(_may_point(spelled, label, is_first) for label in labels) for labels, is_first in self._directions
        )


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
