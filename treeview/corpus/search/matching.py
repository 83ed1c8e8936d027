"""Finds the matches of a query in one sentence, by backtracking along its relations."""

import operator
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from treeview.corpus.search.query import (
    ANY,
    SENTENCE,
    Clause,
    Comparison,
    Distance,
    NodeClause,
    Query,
    Relation,
    ends,
    variables_of,
)
from treeview.corpus.search.reading import judge, judge_any, reader, sentence_values
from treeview.corpus.search.relations import steps
from treeview.model import Bundle, Node

Match: TypeAlias = dict[str, Node]
Check: TypeAlias = Callable[[Match, Bundle], bool]
Filter: TypeAlias = Callable[[Iterable[Node]], Iterable[Node]]
COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
    "<>": operator.ne,
}


class Stage(NamedTuple):
    """Binds one variable."""

    variable: str
    candidates: Callable[[Match, Bundle], Iterable[Node]]
    filters: list[Filter]
    checks: list[Check]


class Matcher:
    def __init__(self, query: Query) -> None:
        self._pattern = _Plan(query.pattern, ())
        self._conditions = [(wanted, _Plan(clauses, query.variables)) for wanted, clauses in query.conditions]

    def matches(self, bundle: Bundle) -> Iterator[Match]:
        for match in self._pattern.extend({}, bundle):
            if all(plan.can_extend(match, bundle) == wanted for wanted, plan in self._conditions):
                yield dict(match)


class _Plan:
    def __init__(self, clauses: Sequence[Clause], given: Collection[str]) -> None:
        self._waiting, self._bound = list(clauses), set(given)
        # As in Grew, the technical root can be a governor. It is nothing else.
        self._governors = {c.source for c in clauses if isinstance(c, Relation) and c.kind in ("->", "enhanced")}
        self._checks = self._ready_checks()
        self._stages: list[Stage] = []
        while free := [name for name in variables_of(tuple(clauses)) if name not in self._bound]:
            self._stages.append(self._next_stage(free))

    def can_extend(self, match: Match, bundle: Bundle) -> bool:
        return next(self.extend(dict(match), bundle), None) is not None

    def extend(self, match: Match, bundle: Bundle) -> Iterator[Match]:
        if all(check(match, bundle) for check in self._checks):
            yield from self._bind(0, match, bundle)

    def _bind(self, depth: int, match: Match, bundle: Bundle) -> Iterator[Match]:
        if depth == len(self._stages):
            yield match
            return
        variable, candidates, filters, checks = self._stages[depth]
        nodes = candidates(match, bundle)
        for keep in filters:
            nodes = keep(nodes)
        # Different variables are different nodes, unless a name ends in $.
        taken = () if variable.endswith("$") else [node for name, node in match.items() if not name.endswith("$")]
        for node in nodes:
            if node not in taken:
                match[variable] = node
                if all(check(match, bundle) for check in checks):
                    yield from self._bind(depth + 1, match, bundle)
        match.pop(variable, None)

    def _next_stage(self, free: list[str]) -> Stage:
        relations = [clause for clause in self._waiting if isinstance(clause, Relation)]
        leading = [r for r in relations if len(ends(r)) == 2 and len(self._bound.intersection(ends(r))) == 1]
        if relation := min(leading, key=lambda one: one.kind == "<<", default=None):
            self._waiting.remove(relation)
            is_forward = relation.source in self._bound
            known, variable = relation[:2] if is_forward else relation[1::-1]
            step = steps(relation)[0 if is_forward else 1]
            candidates: Callable[[Match, Bundle], Iterable[Node]] = lambda match, _: step(match[known])  # noqa: E731
        else:
            variable = self._best_start(free, relations)
            candidates = _every_node_and_root if variable in self._governors else _every_node
        own = [clause for clause in self._waiting if isinstance(clause, NodeClause) and clause.variable == variable]
        self._waiting = [clause for clause in self._waiting if not any(clause is other for other in own)]
        filters = [keep for clause in own for keep in _filters(clause)]
        if relation and variable not in self._governors:
            filters.append(lambda nodes: [node for node in nodes if not node.is_root])
        self._bound.add(variable)
        return Stage(variable, candidates, filters, self._ready_checks())

    def _best_start(self, free: list[str], relations: list[Relation]) -> str:
        """The most narrowly described node, but not on an antecedent's side, which may be in another sentence."""
        beyond = {relation.target for relation in relations if relation.kind == "coref"}
        for _ in relations:
            beyond.update(*(ends(r) for r in relations if r.kind != "coref" and not beyond.isdisjoint(ends(r))))
        tested = [c for c in self._waiting if isinstance(c, NodeClause)]
        return max(
            free,
            key=lambda name: (
                name not in beyond,
                sum(bool(test.choices) for c in tested if c.variable == name for test in c.alternatives[0]),
            ),
        )

    def _ready_checks(self) -> list[Check]:
        ready = [clause for clause in self._waiting if self._bound.issuperset(ends(clause))]
        self._waiting = [clause for clause in self._waiting if not self._bound.issuperset(ends(clause))]
        return list(map(_check, ready))


def _every_node(match: Match, bundle: Bundle) -> list[Node]:
    return [node for tree in bundle.trees() for node in tree.nodes]


def _every_node_and_root(match: Match, bundle: Bundle) -> list[Node]:
    return [node for tree in bundle.trees() for node in (tree.root, *tree.nodes)]


def _filters(clause: NodeClause) -> list[Filter]:
    def keeping(read: Callable[[Node], str], holds: Callable[[str], bool]) -> Filter:
        return lambda nodes: [node for node in nodes if holds(read(node))]

    alternatives = [[(reader(test.key), judge(test)) for test in tests] for tests in clause.alternatives]
    if len(alternatives) == 1:
        return [keeping(*test) for test in alternatives[0]]
    return [lambda nodes: [n for n in nodes if any(all(holds(read(n)) for read, holds in one) for one in alternatives)]]


def _check(clause: Clause) -> Check:
    if isinstance(clause, Relation):
        return _relation_check(clause)
    if isinstance(clause, Comparison):
        return lambda match, _: _compares(clause, match)
    if isinstance(clause, Distance):
        return lambda match, _: _is_apart(clause, match[clause.left], match[clause.right])
    if clause.variable == SENTENCE:
        tests = [(test.key, judge_any(test)) for test in clause.alternatives[0]]
        return lambda _, bundle: all(holds(sentence_values(bundle, key)) for key, holds in tests)
    filters = _filters(clause)
    return lambda match, _: all(any(keep([match[clause.variable]])) for keep in filters)


def _relation_check(relation: Relation) -> Check:
    source, target, (forward, backward) = relation.source, relation.target, steps(relation)
    if ANY in (source, target):
        known, step = (target, backward) if source == ANY else (source, forward)
        return lambda match, _: any(step(match[known]))
    if relation.kind == "<<":
        return lambda match, _: match[source].tree is match[target].tree and match[source].precedes(match[target])
    if relation.kind == "coref":
        return lambda match, _: match[target] in forward(match[source])
    return lambda match, _: match[source] in backward(match[target])


def _compares(comparison: Comparison, match: Match) -> bool:
    """Both must have the attribute, as in Grew."""
    left, right = (reader(key)(match[name]) if name in match else "" for name, key in (comparison[:2], comparison[2:4]))
    return bool(left and right) and (left == right) != comparison.negated


def _is_apart(distance: Distance, left: Node, right: Node) -> bool:
    words = right.ord - left.ord if distance.is_signed else abs(right.ord - left.ord)
    return left.tree is right.tree and bool(COMPARE[distance.operator](words, distance.words))
