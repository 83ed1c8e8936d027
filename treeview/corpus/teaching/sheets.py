"""The stored form of an exercise: a Treex file in which each sentence carries a sheet that lists its blanks."""

import base64
import json
import zlib
from typing import NamedTuple

from treeview.corpus.teaching import EXERCISE
from treeview.errors import TreeviewError
from treeview.model import Bundle, Node

VERSION = 1
FUNCTOR, FORMEME, HEAD = KINDS = ("functor", "formeme", "head")
NONE, SCORE, NODES, ANSWERS = "none", "score", "nodes", "answers"
LEVELS = {
    NONE: "None",
    SCORE: "A score",
    NODES: "Score and wrong nodes",
    ANSWERS: "The right answers",
}
BLANK = "???"  # as PDT writes a value that is not assigned yet
MOST_PACKED = 1 << 20  # bytes, for the answers of one sentence


class ExerciseError(TreeviewError):
    """An exercise cannot be set, read or marked."""


class Blank(NamedTuple):
    node: str
    kind: str


class Solution(NamedTuple):
    value: str  # a label, or the id of the head
    relation: str = ""  # to that head


class Sheet(NamedTuple):
    exercise: str  # an id that the key and all the students' copies share
    title: str
    feedback: str
    blanks: list[Blank]
    solutions: list[Solution]  # one for each blank; none at all unless the feedback needs them
    is_key: bool = False

    def text(self) -> str:
        stored = {"version": VERSION, **self._asdict()}
        # Packed against a glance at the file. It is no secret: whatever can give feedback can be made to tell.
        packed = base64.b64encode(zlib.compress(json.dumps(self.solutions).encode())).decode()
        return json.dumps(stored | {"solutions": packed if self.solutions else ""}, ensure_ascii=False)


def sheet_of(bundle: Bundle) -> Sheet | None:
    if EXERCISE not in bundle:
        return None
    try:
        stored = json.loads(bundle[EXERCISE])
        if stored["version"] > VERSION:
            raise ExerciseError(f"the exercise is of version {stored['version']}, which needs a newer Treeview")
        blanks = [Blank(str(node), KINDS[KINDS.index(kind)]) for node, kind in stored["blanks"]]
        packed = zlib.decompressobj().decompress(base64.b64decode(stored["solutions"]), MOST_PACKED)
        solutions = [Solution(str(value), str(relation)) for value, relation in json.loads(packed or "[]")]
        if stored["feedback"] not in LEVELS or len(solutions) not in (0, len(blanks)):
            raise ValueError
        names = str(stored["exercise"]), str(stored["title"]), stored["feedback"]
        return Sheet(*names, blanks, solutions, bool(stored["is_key"]))
    except (ValueError, KeyError, TypeError, RecursionError, zlib.error) as error:
        raise ExerciseError(f"the list of blanks in sentence {bundle.index + 1} is damaged") from error


def answer(node: Node | None, kind: str) -> str:
    """What stands in a blank; empty while it is open, or if its node was deleted."""
    if node is None:
        return ""
    if kind == HEAD:
        return "" if node.parent.is_root and node.flag("unattached") else node.parent.id
    return "" if node[kind] == BLANK else node[kind].strip()


def solution(node: Node | None, kind: str) -> Solution:
    relation = node["functor"] or node["deprel"] or node["afun"] if node and kind == HEAD else ""
    return Solution(answer(node, kind), relation)
