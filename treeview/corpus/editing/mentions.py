"""CorefUD marks a mention by brackets on its first and last word, as in `Entity=(e1-person` … `Entity=e1)`."""

import re

from treeview.corpus.editing.references import members
from treeview.model import Node

_KEY = "Entity="
_BRACKET = re.compile(r"\([^()]+\)?|[^()]+\)")


def brackets(word: Node) -> list[str]:
    return [found for item in members(word, "misc") if item.startswith(_KEY) for found in _BRACKET.findall(item[7:])]


def split_mentions(word: Node, first: Node, second: Node) -> None:
    """Both parts of a word are in every mention that it was in."""
    own = brackets(word)
    opening = [bracket.rstrip(")") for bracket in own if bracket.startswith("(")]
    single = [f"{_entity(bracket)})" for bracket in reversed(own) if bracket.startswith("(") and bracket.endswith(")")]
    _write(first, opening)
    _write(second, single + [bracket for bracket in own if not bracket.startswith("(")])


def join_mentions(word: Node, own: list[str]) -> None:
    """Give a word the brackets of several, in their order."""
    joined: list[str] = []
    for bracket in own:
        still_open = [at for at, one in enumerate(joined) if not one.endswith(")") and f"{_entity(one)})" == bracket]
        if still_open:
            joined[still_open[-1]] += ")"
        else:
            joined.append(bracket)
    # "(e1e2)" could not be read, so a closing bracket never follows an open one.
    _write(word, sorted(joined, key=lambda one: (not one.endswith(")"), not one.startswith("("))))


def leave_mentions(word: Node) -> None:
    """Before a word is deleted: the mentions that start or end with it start or end with its neighbour."""
    own = brackets(word)
    if word.next and (opening := [bracket for bracket in own if not bracket.endswith(")")]):
        join_mentions(word.next, opening + brackets(word.next))
    if word.previous and (closing := [bracket for bracket in own if not bracket.startswith("(")]):
        join_mentions(word.previous, brackets(word.previous) + closing)


def _entity(bracket: str) -> str:
    return bracket.strip("()").partition("-")[0]


def _write(word: Node, wanted: list[str]) -> None:
    if wanted != brackets(word):
        items = list(members(word, "misc"))
        at = next((at for at, item in enumerate(items) if item.startswith(_KEY)), 0)
        rest = [item for item in items if not item.startswith(_KEY)]
        word["misc"] = (*rest[:at], *[_KEY + "".join(wanted)] * bool(wanted), *rest[at:])
