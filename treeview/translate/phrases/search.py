"""The first step: a beam search over phrases, with a stack for each number of English words translated."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heapify, heappop, heapreplace, nlargest
from itertools import count
from math import exp, log1p
from operator import mul
from typing import NamedTuple, TypeAlias

from treeview.resources import words
from treeview.translate.models import Models
from treeview.translate.ngrams.czech import plain
from treeview.translate.ngrams.model import END, NO_CONTEXT, SENTENCE_START, State
from treeview.translate.phrases import options
from treeview.translate.phrases.english import English
from treeview.translate.phrases.middle import FOLDER
from treeview.translate.phrases.model import TwoStepModel
from treeview.translate.phrases.options import Option
from treeview.translate.phrases.paths import Hypothesis, best_paths, recombine

IN_CONTEXT = ("middle model", "class model", "distance", "order", "early noun")
FEATURES = (*options.FEATURES, *IN_CONTEXT)
TRIES = 4  # extensions that are scored for each place in the beam


class _Scored(NamedTuple):
    estimate: float  # with the n-gram models, out of context
    score: float
    tokens: list[int]
    kinds: list[int]
    orders: tuple[float, float]  # the log-probabilities that it is out of order, and in order
    option: Option


class _Move(NamedTuple):
    start: int
    end: int
    covered: int  # a bit for each English word that is then translated
    future: float  # an estimate for the others
    choices: list[_Scored]  # best first


_Key: TypeAlias = tuple[int, int, tuple[State, State]]  # the covered words, the end of the last phrase, the states
_Stack: TypeAlias = dict[_Key, Hypothesis[Option]]
# The negated promise, a tie-breaker, what is extended, the jump to the move, the move, and which of its choices.
_Extension: TypeAlias = tuple[float, int, Hypothesis[Option], int, _Move, int]


class PhraseSearch:
    """A phrase may come early if it ends within `reordering` words of the first gap, and passes no punctuation."""

    def __init__(
        self, english: Sequence[English], models: Models, weights: Mapping[str, float], reordering: int
    ) -> None:
        self._length, self._model, self._reordering = len(english), models.load(TwoStepModel, FOLDER), reordering
        self._weights = [weights[name] for name in options.FEATURES]
        self._context_weights = [weights[name] for name in IN_CONTEXT]
        self._middle, self._class, self._distance, *_ = self._context_weights
        self._walls = [plain(word.form) in words("reordering_walls") for word in english]
        self._choices: list[dict[int, list[_Scored]]] = [{} for _ in english]  # by start and end
        for found in options.options(english, models):
            self._choices[found[0].start][found[0].end] = sorted(
                map(self._scored, found), key=lambda one: -one.estimate
            )
        self._rest = self._estimates(0, self._length)
        self._futures: dict[int, float] = {}

    def rivals(self, option: Option) -> list[Option]:
        """The other translations of its words, best first."""
        best = {option.translation.words: option}
        for one in self._choices[option.start][option.end]:
            best.setdefault(one.option.translation.words, one.option)
        return list(best.values())[1:]

    def paths(self, beam: int) -> Iterator[tuple[list[Option], list[float]]]:
        """The translations, best first, each with its features."""
        waiting: list[list[_Extension]] = [[] for _ in range(self._length + 1)]
        stack: _Stack = {(0, 0, (SENTENCE_START,) * 2): Hypothesis(0, (SENTENCE_START, SENTENCE_START))}
        ticket = count()
        for done in range(self._length):
            moves: dict[int, list[_Move]] = {}
            for (covered, end, _), one in nlargest(beam, stack.items(), self._promise):
                if covered not in moves:
                    moves[covered] = list(self._moves(covered))
                for move in moves[covered]:
                    jump = abs(move.start - end)
                    promise = one.score + self._distance * jump + move.future + move.choices[0].estimate
                    waiting[done + move.end - move.start].append((-promise, next(ticket), one, jump, move, 0))
            stack = self._filled(waiting[done + 1], beam * TRIES, is_last=done + 1 == self._length)
            waiting[done + 1] = []
        for path in best_paths(stack.values()):
            rows = [(*option.features, *own) for option, own in path]
            yield [option for option, _ in path], [sum(column) for column in zip(*rows, strict=True)]

    def _filled(self, heap: list[_Extension], tries: int, is_last: bool) -> _Stack:
        """Cube pruning: only the most promising extensions are scored in context."""
        stack: _Stack = {}
        middle_model, class_model = self._model.middle_ngrams, self._model.class_ngrams
        ending = [END] * is_last
        heapify(heap)
        for _ in range(tries):
            if not heap:
                break
            cost, ticket, previous, jump, move, at = heap[0]
            choice = move.choices[at]
            if at + 1 < len(move.choices):
                loss = choice.estimate - move.choices[at + 1].estimate
                heapreplace(heap, (cost + loss, ticket, previous, jump, move, at + 1))
            else:
                heappop(heap)
            middle, state = middle_model.extend(previous.states[0], choice.tokens + ending)
            kind, class_state = class_model.extend(previous.states[1], choice.kinds + ending)
            order, states = choice.orders[not jump], (state, class_state)
            is_early = choice.option.head is not None and not move.covered >> choice.option.head & 1
            features = middle, kind, jump, order, is_early
            score = previous.score + choice.score + sum(map(mul, self._context_weights, features))
            new = Hypothesis(score, states, previous, choice.option, features)
            recombine(stack, (move.covered, move.end, states), new)
        return stack

    def _moves(self, covered: int) -> Iterator[_Move]:
        gap = _first_gap(covered)
        reach = next(
            (at for at in range(gap, min(gap + self._reordering, self._length)) if self._walls[at]),
            gap + self._reordering,
        )
        for start in range(gap, min(max(reach, gap + 1), self._length)):
            for end, choices in self._choices[start].items():
                own = (1 << end) - (1 << start)
                if covered & own or (start > gap and end > reach):
                    break
                yield _Move(start, end, covered | own, self._future(covered | own, end), choices)

    def _promise(self, item: tuple[_Key, Hypothesis[Option]]) -> float:
        (covered, end, _), hypothesis = item
        return hypothesis.score + self._future(covered, end)

    def _future(self, covered: int, end: int) -> float:
        """What the words that are left should score, with the jump back to the first of them."""
        gap, top = _first_gap(covered), covered.bit_length()
        if covered not in self._futures:
            total, start = self._rest[top], gap
            for at in range(gap, top):
                if covered >> at & 1:
                    total, start = total + (self._estimates(start, at)[0] if start < at else 0), at + 1
            self._futures[covered] = total
        return self._futures[covered] + self._distance * abs(end - gap)

    def _estimates(self, start: int, end: int) -> list[float]:
        """For each place from `start` on, the best score of the words from there to `end`."""
        best = [0.0] * (end - start + 1)
        for at in range(end - 1, start - 1, -1):
            ways = self._choices[at].items()
            best[at - start] = max(own[0].estimate + best[stop - start] for stop, own in ways if stop <= end)
        return best

    def _scored(self, option: Option) -> _Scored:
        middle_model, class_model = self._model.middle_ngrams, self._model.class_ngrams
        tokens = [middle_model.number(word.token) for word in option.translation.words]
        kinds = [class_model.number(word.kind) for word in option.translation.words]
        score, odds = sum(map(mul, self._weights, option.features)), option.translation.order_odds
        estimate = score + self._middle * middle_model.extend(NO_CONTEXT, tokens)[0]
        estimate += self._class * class_model.extend(NO_CONTEXT, kinds)[0]
        return _Scored(estimate, score, tokens, kinds, (-log1p(exp(odds)), -log1p(exp(-odds))), option)


def _first_gap(covered: int) -> int:
    return (covered ^ (covered + 1)).bit_length() - 1
