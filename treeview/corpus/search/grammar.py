"""From the text of a query to a `Query`, or to an error at its column."""

import re
from functools import cache
from typing import TypeAlias

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from treeview.corpus.search.query import (
    ANY,
    LINKS,
    SENTENCE,
    Choice,
    Clause,
    Comparison,
    Distance,
    NodeClause,
    Query,
    QueryError,
    Relation,
    Test,
    variables_of,
)

GRAMMAR = r"""
start: (block | global)+
block: KIND "{" (clause ";"*)* "}"
global: "global" "{" (test ";"?)* "}"
?clause: NAME features ("|" features)*                 -> node
       | [NAME ":"] end (ARROW | "-[" label "]->") end  -> edge
       | NAME (ORDER | DOMINATES) NAME                  -> order
       | NAME "." KEY (EQUAL | UNEQUAL) choices         -> value
       | "!" NAME "." KEY                               -> lacking
       | NAME "(" NAME "," NAME ")" COMPARE INTEGER     -> distance
?end: NAME | STAR
features: "[" (test ("," test)*)? "]"
?test: WORD (EQUAL | UNEQUAL) choices -> equation
     | WORD                           -> present
     | "!" WORD                       -> absent
?label: choices | "^" choices -> other | LINK | part ("," part)* -> parts
?part: WORD (EQUAL | UNEQUAL) choices -> equation
     | "!" WORD                       -> absent
choices: choice ("|" choice)*
?choice: WORD | STRING | REGEX | SLASHED

KIND: "pattern" | "without" | "with"
NAME: /[^\W\d]\w*\$?/
KEY: /[\w\/]+/
WORD: /[^\s\[\]{},;|="<>!^%@\/][^\s\[\]{},;|="<>%]*/
STRING: /"(?:[^"\\]|\\.)*"/
REGEX.2: /re"(?:[^"\\]|\\.)*"/
SLASHED: /\/(?:[^\/\\\n]|\\.)+\/i?/
LINK: /@\w+/
INTEGER: /-?[0-9]{1,9}/
STAR: "*"
ARROW: "->"
DOMINATES.2: "->>"
EQUAL: "="
UNEQUAL: "<>"
ORDER: /<<|>>|<|>/
COMPARE: /<=|>=|<>|<|>|=/
%ignore /\s+|%[^\n]*/
"""
STRUCTURAL = re.compile(r"\s*(?:%.*\n\s*)*(?:pattern|without|with|global)\s*\{|.*[{}]", re.S)
MAX_CHARACTERS, MAX_VARIABLES = 20_000, 30
EXPECTED = {
    "KIND": "pattern, with or without",
    "NAME": "a variable",
    "KEY": "an attribute",
    "WORD": "an attribute or value",
    "INTEGER": "a number",
    "ORDER": "“<<”",
    "COMPARE": "“=”",
}
Branch: TypeAlias = Tree[Token]


def parse_query(text: str) -> Query:
    """Text with no braces is plain words."""
    if len(text) > MAX_CHARACTERS:
        raise QueryError(f"a query may have {MAX_CHARACTERS:,} characters", 1, MAX_CHARACTERS + 1)
    if not text.strip():
        raise QueryError("type some words, or a pattern such as pattern { X [lemma=dog] }", 1, 1)
    if not STRUCTURAL.match(text):
        return Query(words=text.strip())
    try:
        return _Reader(_parser().parse(text)).query
    except UnexpectedInput as error:
        raise _explained(error, text) from None


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr")


def _explained(error: UnexpectedInput, text: str) -> QueryError:
    is_cut = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    at = len(text.rstrip()) if is_cut else error.pos_in_stream or 0
    signs = {t.name: f"“{t.pattern.value}”" for t in _parser().terminals if t.pattern.type == "str"} | EXPECTED
    names = getattr(error, "accepts", None) or getattr(error, "allowed", ())
    wanted = sorted({signs[name] for name in names if name in signs})
    found = "the query ends too soon" if is_cut else f"“{text[at:].split()[0][:20]}” cannot come here"
    cause = f"{found}; expected {' or '.join(wanted)}" if wanted else found
    return QueryError(cause, text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at))


def _fault(token: Token, cause: str) -> QueryError:
    return QueryError(cause, token.line or 1, token.column or 1)


class _Reader:
    def __init__(self, tree: Branch) -> None:
        clauses = [child for block in tree.find_data("block") for child in _branches(block)]
        self._edges = {
            str(clause.children[0]): str(clause.children[-1])
            for clause in clauses
            if clause.data == "edge" and clause.children[0]
        }
        declaring = (clause for clause in clauses if clause.data in ("node", "edge", "order"))
        self._names = {str(token) for clause in declaring for token in _tokens(clause) if token.type == "NAME"}
        pattern: list[Clause] = []
        conditions = []
        for block in _branches(tree):
            if block.data == "global":
                pattern.append(NodeClause(SENTENCE, (tuple(map(self._test, _branches(block))),)))
            elif block.children[0] == "pattern":
                pattern += map(self._clause, _branches(block))
            else:
                conditions.append((block.children[0] == "with", tuple(map(self._clause, _branches(block)))))
        if len(variables_of((*pattern, *(clause for _, own in conditions for clause in own)))) > MAX_VARIABLES:
            raise QueryError(f"a query may have {MAX_VARIABLES} variables", 1, 1)
        self.query = Query(tuple(pattern), tuple(conditions), tuple(self._edges.items()))

    def _clause(self, clause: Branch) -> Clause:
        tokens, branches = _tokens(clause), _branches(clause)
        if clause.data == "node":
            return NodeClause(str(tokens[0]), tuple(tuple(map(self._test, _branches(own))) for own in branches))
        if clause.data == "edge":
            return self._edge(clause)
        if clause.data == "order":
            left, operator, right = map(str, tokens)
            if operator in (">", ">>"):
                return Relation(right, left, "<" * len(operator))
            return Relation(left, right, operator)
        if clause.data == "distance":
            if tokens[0] not in ("delta", "length"):
                raise _fault(tokens[0], "the distances are delta(X, Y) and length(X, Y)")
            left, right = self._known(tokens[1]), self._known(tokens[2])
            return Distance(left, right, tokens[0] == "delta", str(tokens[3]), int(tokens[4]))
        variable, key = self._known(tokens[0]), str(tokens[1])
        if clause.data == "lacking":
            return NodeClause(variable, ((Test(key, negated=True),),))
        other, *more = _tokens(branches[0])
        name, dot, other_key = other.partition(".")
        if other.type == "WORD" and dot and not more and name in self._names:
            return Comparison(variable, key, self._edges.get(name, name), other_key, tokens[2] == "<>")
        return NodeClause(variable, ((Test(key, _choices(branches[0]), tokens[2] == "<>"),),))

    def _known(self, name: Token) -> str:
        if name != SENTENCE and name not in self._names:
            raise _fault(name, f"no node or edge is called {name}; declare it, as in {name} []")
        return self._edges.get(name, str(name))

    def _edge(self, clause: Branch) -> Relation:
        _, left, label, right = clause.children
        source, target = str(left), str(right)
        if source == target == ANY:
            raise _fault(_tokens(clause)[0], "one end of an edge must be a variable")
        if isinstance(label, Token):
            if label.type == "LINK" and label[1:] not in LINKS:
                raise _fault(label, f"there is no link {label}; choose from {', '.join(f'@{one}' for one in LINKS)}")
            return Relation(source, target, label.removeprefix("@"))
        if label.data == "parts":
            return Relation(source, target, "->", tuple(map(self._test, _branches(label))))
        choices = _choices(_branches(label)[0] if label.data == "other" else label)
        plain = tuple(choice[2:] for choice in choices if isinstance(choice, str) and choice.startswith("E:"))
        if plain and len(plain) < len(choices):
            raise _fault(_tokens(clause)[-1], "an edge is either enhanced or basic: give E: to all its labels or none")
        test = Test("label", plain or choices, label.data == "other")
        return Relation(source, target, "enhanced" if plain else "->", (test,))

    def _test(self, test: Branch) -> Test:
        tokens = _tokens(test)
        if test.data == "equation":
            return Test(str(tokens[0]), _choices(_branches(test)[0]), tokens[1] == "<>")
        return Test(str(tokens[0]), negated=test.data == "absent")


def _tokens(branch: Branch) -> list[Token]:
    return [child for child in branch.children if isinstance(child, Token)]


def _branches(branch: Branch) -> list[Branch]:
    return [child for child in branch.children if isinstance(child, Tree)]


def _choices(branch: Branch) -> tuple[Choice, ...]:
    return tuple(map(_choice, _tokens(branch)))


def _choice(token: Token) -> Choice:
    if token.type == "WORD":
        return str(token)
    if token.type == "STRING":
        return re.sub(r"\\(.)", r"\1", token[1:-1])
    try:
        if token.type == "REGEX":  # Grew's re"…" escapes its groups and alternatives, as OCaml does
            swapped = re.sub(r"\[\^?\]?[^]]*\]|\\.|[(|)]", lambda sign: _unescaped(sign[0]), token[3:-1])
            return re.compile(swapped if re.search(r"\\\(.*\\\)|\\\|", token) else token[3:-1])
        return re.compile(token[1 : token.rindex("/")], re.IGNORECASE if token.endswith("i") else 0)
    except (re.error, RecursionError, OverflowError) as error:
        raise _fault(token, f"the regular expression is faulty: {getattr(error, 'msg', error)}") from None


def _unescaped(sign: str) -> str:
    return {r"\(": "(", r"\)": ")", r"\|": "|", "(": r"\(", ")": r"\)", "|": r"\|"}.get(sign, sign)
