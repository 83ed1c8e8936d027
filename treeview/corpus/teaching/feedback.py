"""Judging the answers of one sentence, and putting the right ones into words."""

from typing import NamedTuple

from treeview.corpus.editing.refusal import quoted
from treeview.corpus.teaching.sheets import HEAD, Blank, Sheet, Solution, answer
from treeview.model import Bundle
from treeview.resources import glossary
from treeview.translate.syntax import words_of


class Verdict(NamedTuple):
    blank: Blank
    given: str  # empty if the blank was left open
    solution: Solution

    @property
    def is_right(self) -> bool:
        """Where the treebank's annotators left a choice, such as ACT|PAT, either will do."""
        return bool(self.given) and self.given in (self.solution.value, *self.solution.value.split("|"))


def verdicts(bundle: Bundle, sheet: Sheet) -> list[Verdict]:
    """None at all if the sheet has no solutions."""
    pairs = zip(sheet.blanks, sheet.solutions, strict=False)
    return [Verdict(blank, answer(bundle.find(blank.node), blank.kind), solution) for blank, solution in pairs]


def word(bundle: Bundle, id: str) -> str:
    node = bundle.find(id)
    return quoted(node) if node else "another node"


def explanation(bundle: Bundle, verdict: Verdict) -> str:
    """The right answer and what it means; after a wrong one, also what that would mean."""
    (id, kind), given, (value, relation) = verdict
    node = bundle.find(id)
    if kind == HEAD:
        key = "functor" if node and node.tree.layer == "t" else "deprel"
        role = f" as {_explained(key, relation)}" if relation else ""
        instead = "" if verdict.is_right else f", not on {word(bundle, given)}"
        return f"It depends on {word(bundle, value)}{role}{instead}."
    instead = "" if verdict.is_right else f", not {_explained(kind, given)}"
    words = words_of(node) if node else []
    subject = (
        f"“{' '.join(one['form'] for one in words)}”" if node and words and not node.flag("is_generated") else "it"
    )
    head = node.parent if node and kind == "functor" and not node.parent.is_root else None
    place = f", under {word(bundle, head.id)}," if head else ""
    return f"The {kind} of {subject}{place} is {_explained(kind, value)}{instead}."


def _explained(key: str, value: str) -> str:
    meaning = glossary.meaning(key, value)
    return f"{value} ({meaning})" if meaning else value
