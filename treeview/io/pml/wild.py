"""Our corner of `wild_dump`, the Perl literal in which Treex keeps what its schema lacks.

Treex evaluates it, so all that we write is single-quoted. We parse it, and leave everyone else's part as it is.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

from treeview.model import Record, Value

Data: TypeAlias = "str | Sequence[Data] | Mapping[str, Data]"

_KEY = "'treeview'"
_OPENING = re.compile(r"\s*\$VAR1\s*=\s*\{")
_STATEMENT = f"\n;$VAR1->{{{_KEY}}} = "  # follows a dump that is not a plain hash
_TOKEN = re.compile(r"""'(?>(?:[^'\\]++|\\.)*)'|"(?>(?:[^"\\]++|\\.)*)"|=>|[-+.\w]+|\S""", re.DOTALL)
_INERT = re.compile(
    r"""'.*'|"(?:[^\\$@]|\\[^LUNQlu])*"|=>|[][{},]|undef|[-+]?[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?""", re.DOTALL
)
# Perl's single quotes have no escape for what XML cannot hold, so such characters are spelled %{1b}.
_SPECIAL = re.compile("[\\\\'\x00-\x1f\ud800-\udfff\ufffe\uffff]|%(?=\\{)")
_SPELLED = re.compile(r"%\{([0-9a-f]{1,4})\}")
_DOUBLE_QUOTED = re.compile(r"\\x\{([0-9a-f]{1,5})\}|\\(.)", re.DOTALL)
_MAX_NESTING = 100


def join(foreign: str, ours: Mapping[str, Data]) -> str:
    if not ours:
        return foreign
    if not foreign:
        return f"$VAR1 = {{{_KEY} => {_dump(ours)}}};"
    if opening := _OPENING.match(foreign):
        return f"{opening[0]}{_KEY} => {_dump(ours)},{foreign[opening.end() :]}"
    return f"{foreign}{_STATEMENT}{_dump(ours)};"


def split(dump: str) -> tuple[str, dict[str, Data]]:
    """The inverse of `join`, also after Treex has written the dump anew."""
    if _KEY not in dump:
        return dump, {}
    opening = _OPENING.match(dump)
    offset = opening.end() if opening else dump.rfind(_STATEMENT) + len(_STATEMENT)
    try:
        if not opening:
            ours, _ = _parse(_TOKEN.findall(dump, offset), 0)
            valid = _STATEMENT in dump and isinstance(ours, dict)
            return (dump[: offset - len(_STATEMENT)], ours) if valid and isinstance(ours, dict) else (dump, {})
        found = list(_TOKEN.finditer(dump, offset))
        tokens, depth = [token[0] for token in found], 0
        for at, token in enumerate(tokens):
            depth += (token in "[{") - (token in "]}")
            if token == _KEY and not depth and tokens[at + 1 : at + 3] == ["=>", "{"]:
                ours, end = _parse(tokens, at + 2)
                assert isinstance(ours, dict)
                if not at and tokens[end:] == ["}", ";"]:
                    return "", ours
                return dump[: found[at].start()] + dump[found[end if tokens[end] == "," else end - 1].end() :], ours
    except (IndexError, ValueError):
        pass
    return dump, {}


def is_inert(dump: str) -> bool:
    """Whether evaluating a dump can only build data."""
    opening = _OPENING.match(dump)
    tokens = _TOKEN.findall(dump, opening.end()) if opening else []
    return tokens[-2:] == ["}", ";"] and all(map(_INERT.fullmatch, tokens[:-1])) and _KEY not in dump


def as_value(data: Data) -> Value:
    if isinstance(data, str):
        return data
    members = [data] if isinstance(data, Mapping) else data
    return tuple(
        Record({key: as_value(field) for key, field in member.items()}) if isinstance(member, Mapping) else str(member)
        for member in members
    )


def _dump(data: Data) -> str:
    if isinstance(data, str):
        return _quoted(data)
    if isinstance(data, Mapping):
        return "{" + ", ".join([f"{_quoted(key)} => {_dump(value)}" for key, value in data.items()]) + "}"
    return "[" + ", ".join(map(_dump, data)) + "]"


@lru_cache(maxsize=1 << 10)
def _quoted(text: str) -> str:
    return f"'{_SPECIAL.sub(_escape, text)}'"


def _escape(special: re.Match[str]) -> str:
    return "\\" + special[0] if special[0] in "\\'" else f"%{{{ord(special[0]):x}}}"


def _parse(tokens: list[str], at: int, depth: int = 0) -> tuple[Data, int]:
    token = tokens[at]
    if token not in ("[", "{"):
        return _scalar(token), at + 1
    if depth > _MAX_NESTING:
        raise ValueError
    members: list[Data] = []
    at += 1
    while tokens[at] not in ("]", "}"):
        if tokens[at] in (",", "=>"):
            at += 1
        else:
            member, at = _parse(tokens, at, depth + 1)
            members.append(member)
    return members if token == "[" else dict(zip(map(str, members[::2]), members[1::2], strict=True)), at + 1


def _scalar(token: str) -> str:
    if token[0] == "'":
        text = re.sub(r"\\([\\'])", r"\1", token[1:-1]) if "\\" in token else token[1:-1]
    elif token[0] == '"':
        text = _DOUBLE_QUOTED.sub(lambda escape: escape[2] or chr(int(escape[1], 16)), token[1:-1])
    elif _INERT.fullmatch(token):
        text = "" if token == "undef" else token
    else:
        raise ValueError
    return _SPELLED.sub(lambda spelled: chr(int(spelled[1], 16)), text) if "%{" in text else text
