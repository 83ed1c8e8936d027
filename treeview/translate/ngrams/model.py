"""A back-off n-gram model, read from a trie that is kept in arrays.

Every n-gram is a node. The first nodes are the unigrams, numbered as the vocabulary is, and a node's children stand
together, sorted by their last token.
"""

import json
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

from treeview.io.errors import blaming
from treeview.translate.model_files import load_array

UNKNOWN, START, END = 0, 1, 2  # the numbers that no token takes
RESERVED = 3
STEP = 0.125  # of the stored logarithms
REMEMBERED = 200_000
VOCABULARY = "vocabulary.json"
ARRAYS = ("tokens", "children", "costs", "backoffs")

# The nodes of the contexts that the model can continue, the longest first. Paths with equal states have equal futures.
State: TypeAlias = tuple[int, ...]
NO_CONTEXT: State = ()
SENTENCE_START: State = (START,)


class NgramModel:
    """Scores are natural logarithms of probabilities."""

    def __init__(self, folder: Path) -> None:
        with blaming(folder):
            vocabulary = json.loads((folder / VOCABULARY).read_bytes())
        # A memoryview gives plain integers, several times as fast as an array does.
        arrays = [load_array(folder / f"{name}.npy").data for name in ARRAYS]
        self._tokens, self._children, self._costs, self._backoffs = arrays
        self._numbers: dict[str, int] = {token: number for number, token in enumerate(vocabulary, RESERVED)}
        self.advance = lru_cache(REMEMBERED)(self._advance)

    def number(self, token: str) -> int:
        """What `advance` takes; UNKNOWN for a token that the model has not seen."""
        return self._numbers.get(token, UNKNOWN)

    def extend(self, state: State, numbers: Iterable[int]) -> tuple[float, State]:
        """`advance` by several tokens."""
        total = 0.0
        for number in numbers:
            score, state = self.advance(state, number)
            total += score
        return total, state

    def sentence(self, tokens: Iterable[str]) -> float:
        return self.extend(SENTENCE_START, [*map(self.number, tokens), END])[0]

    def _advance(self, state: State, number: int) -> tuple[float, State]:
        """The score of a token after a context, and the context that follows."""
        tokens, children = self._tokens, self._children
        longest, cost, following = number, 0, []
        for context in state:
            end = children[context + 1]
            node = bisect_left(tokens, number, children[context], end)
            if node < end and tokens[node] == number:
                longest = max(longest, node)
                if children[node] < children[node + 1]:
                    following.append(node)
            elif longest == number:
                cost += self._backoffs[context]
        if children[number] < children[number + 1]:
            following.append(number)
        return -STEP * (cost + self._costs[longest]), tuple(following)
