"""A parsed query, as plain data."""

import re
from typing import NamedTuple, TypeAlias

from treeview.errors import TreeviewError

ANY = "*"  # in place of a variable at one end of an edge
SENTENCE = "meta"  # in place of a variable, for what is said of the sentence
LINKS = {
    "effective": "from an effective parent to its effective child",
    "lex": "from a t-node to its content word",
    "aux": "from a t-node to a function word",
    "coref": "from a node to its antecedent",
    "align": "between aligned nodes, in either direction",
    "source": "from a translated t-node to the node that it translates",
}

Choice: TypeAlias = str | re.Pattern[str]


class QueryError(TreeviewError):
    """`line` and `column` count from 1."""

    def __init__(self, cause: str, line: int, column: int) -> None:
        super().__init__(cause, line, column)
        self.cause, self.line, self.column = cause, line, column

    def __str__(self) -> str:
        return f"{f'line {self.line}, ' * (self.line > 1)}column {self.column}: {self.cause}"


class Test(NamedTuple):
    """With no choices, it asks whether the attribute is there. `Case<>Nom` needs a case, as in Grew."""

    key: str
    choices: tuple[Choice, ...] = ()
    negated: bool = False


class NodeClause(NamedTuple):
    variable: str
    alternatives: tuple[tuple[Test, ...], ...]


class Relation(NamedTuple):
    source: str
    target: str
    kind: str  # "->", "->>", "<", "<<", "enhanced", or one of LINKS
    label: tuple[Test, ...] = ()  # on the keys "label", "1" and "2"


class Comparison(NamedTuple):
    left: str
    left_key: str
    right: str
    right_key: str
    negated: bool


class Distance(NamedTuple):
    left: str
    right: str
    is_signed: bool
    operator: str
    words: int


Clause: TypeAlias = NodeClause | Relation | Comparison | Distance


class Query(NamedTuple):
    pattern: tuple[Clause, ...] = ()
    conditions: tuple[tuple[bool, tuple[Clause, ...]], ...] = ()  # each `with` (True) and `without` (False)
    edges: tuple[tuple[str, str], ...] = ()  # the name of an edge, and the variable of its dependent
    words: str = ""  # if it is no pattern at all

    @property
    def variables(self) -> list[str]:
        return variables_of(self.pattern)


def ends(clause: Clause) -> list[str]:
    """The variables that a clause speaks of."""
    if isinstance(clause, NodeClause):
        names = [clause.variable]
    else:
        names = [clause.source, clause.target] if isinstance(clause, Relation) else [clause.left, clause.right]
    return [name for name in names if name not in (ANY, SENTENCE)]


def variables_of(clauses: tuple[Clause, ...]) -> list[str]:
    return list(dict.fromkeys(name for clause in clauses for name in ends(clause)))
