"""Stochastic gradient descent for the classifiers of `transfer.maxent`: AdaGrad for tables, Adam for the rest."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from treeview.translate.transfer.maxent import STEP, Layers, Tables, clue_slots, feature_rows, quantized, softmax

HIDDEN_PER_WIDTH = 4
LAYER_RATE, TABLE_RATE, CLUE_RATE = 0.0008, 0.025, 0.12
DROPOUT, STATE_DROPOUT = 0.15, 0.03  # whole states go at times, since a t-tree may have no words
OWN_VECTOR, ANSWER_VECTOR = 12, 5  # the count from which a headword's answer, and any answer, gets a vector


class Candidates(NamedTuple):
    """The answers of all headwords, one headword after another."""

    sizes: np.ndarray  # how many each headword has
    keys: np.ndarray  # the hash by which an example names its headword and answer
    numbers: np.ndarray  # in the written counts
    counts: np.ndarray
    totals: np.ndarray  # of the answer, with any headword
    answers: np.ndarray  # hashed, and so are
    classes: np.ndarray


class Table:
    """Rows that are summed, and of which a step touches few. Row 0 stays empty."""

    def __init__(self, values: np.ndarray) -> None:
        self.values, self._squares = values.astype(np.float32), np.full(len(values), 0.01, np.float32)
        self.values[0] = 0

    def sums(self, rows: np.ndarray) -> np.ndarray:
        """For each line of `rows`."""
        self._used, places = np.unique(rows[rows > 0], return_inverse=True)
        bounds = np.append(0, np.cumsum((rows > 0).sum(1)))
        self._picker = csr_array((np.ones(len(places), np.float32), places, bounds), (len(rows), len(self._used)))
        sums: np.ndarray = self._picker @ self.values[self._used]
        return sums

    def learn(self, gradients: np.ndarray, rate: float) -> None:
        """From the gradients of the last sums."""
        steps = self._picker.T @ gradients
        self._squares[self._used] += np.einsum("ij,ij->i", steps, steps) / steps.shape[1]
        self.values[self._used] -= steps * (rate / np.sqrt(self._squares[self._used]))[:, None]


class Descent:
    def __init__(
        self,
        candidates: Candidates,
        features: np.ndarray,
        width: int,
        state: int,
        slots: int,
        random: np.random.Generator,
    ) -> None:
        self._candidates, self._features, self._random = candidates, features, random
        self._sizes = np.repeat(candidates.sizes, candidates.sizes)
        self._starts = np.repeat(np.cumsum(candidates.sizes) - candidates.sizes, candidates.sizes)
        self._by_key = np.argsort(candidates.keys)
        self._keys = candidates.keys[self._by_key]
        self._rows = _vector_rows(candidates, self._sizes)
        self._vectors = Table(np.zeros((self._rows.max(initial=0) + 1, width)))
        self._embeddings = Table(random.normal(0, 0.02, (len(features), width)))
        self._clues, self._clue_squares = np.zeros(slots, np.float32), np.ones(slots, np.float32)
        hidden = width * HIDDEN_PER_WIDTH
        shapes = (((width + state, hidden), 0.7), ((hidden,), 0), ((hidden, width), 0.3))
        self._layers = Layers(*(random.normal(0, size / shape[0] ** 0.5, shape).astype("f4") for shape, size in shapes))
        self._powers = np.array([1, 0], np.float32)  # of an answer's count with the headword, and with any headword
        self._moments = [(np.zeros_like(array), np.zeros_like(array)) for array in (*self._layers, self._powers)]
        self._steps = 0

    def step(self, records: np.ndarray, remaining: float) -> None:
        """Learn from a batch. The rate falls with the share of training that remains."""
        right = self._by_key[np.searchsorted(self._keys, records["key"]) % len(self._keys)]
        # An example is left out of the counts that it is judged by, or every rare answer would look right.
        useful = (self._candidates.keys[right] == records["key"]) & (self._sizes[right] > 1)
        useful &= self._candidates.counts[right] > records["weight"] * 1.01
        if not useful.any():
            return
        right, weights, questions = right[useful], records["weight"][useful], records["question"]
        sizes, random = self._sizes[right], self._random
        bounds, owners = np.append(0, np.cumsum(sizes)), np.repeat(np.arange(len(right)), sizes)
        listed = np.arange(bounds[-1]) + (self._starts[right] - bounds[:-1])[owners]
        is_right = listed == right[owners]

        rows = feature_rows(self._features, questions["features"][useful])
        embedded = self._embeddings.sums(rows * (random.random(rows.shape, np.float32) > DROPOUT)) / (1 - DROPOUT)
        states = questions["state"][useful] * (STEP * (random.random((len(right), 1)) > STATE_DROPOUT))
        inputs = np.hstack([embedded, states])
        hidden = self._layers.activate(inputs)
        hidden *= (random.random(hidden.shape, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
        contexts = embedded + hidden @ self._layers.output
        distinct, places = np.unique(listed, return_inverse=True)
        vectors = self._vectors.sums(self._rows[distinct])
        slots = clue_slots(questions["clues"][useful][owners], self._candidates.numbers[listed], len(self._clues))
        evidence = self._evidence(listed, is_right * weights[owners])
        scores = np.einsum("ij,ij->i", vectors[places], contexts[owners]) + evidence @ self._powers
        errors = (softmax(scores + self._clues[slots].sum(1), sizes) - is_right) * weights[owners]

        by_example = csr_array((errors, places, bounds), (len(right), len(distinct)))
        of_contexts = by_example @ vectors
        of_hidden = of_contexts @ self._layers.output.T * (hidden > 0) / np.float32(1 - DROPOUT)
        of_embedded = of_contexts + of_hidden @ self._layers.hidden[: embedded.shape[1]].T
        rate = min(1, 0.05 + 2 * remaining)
        self._vectors.learn(by_example.T @ contexts, TABLE_RATE * rate)
        self._embeddings.learn(of_embedded, TABLE_RATE * rate)
        self._learn_clues(slots, errors, CLUE_RATE * rate)
        self._adam(
            (inputs.T @ of_hidden, of_hidden.sum(0), hidden.T @ of_contexts, errors @ evidence), LAYER_RATE * rate
        )

    def arrays(self) -> dict[str, np.ndarray]:
        """What `Maxent` loads. A candidate's vectors are added up, and equal sums stored once."""
        order = np.argsort(self._candidates.numbers)
        combinations, rows = np.unique(self._rows[order], axis=0, return_inverse=True)
        tables = Tables(
            features=self._features,
            embeddings=quantized(self._embeddings.values),
            biases=(np.round(self._evidence(order, 0) @ self._powers * 16) / 16).astype(np.float16),
            rows=rows.ravel().astype(np.min_scalar_type(len(combinations))),
            vectors=quantized(self._vectors.values[combinations].sum(1)),
            clues=quantized(self._clues),
        )
        return tables._asdict() | {name: array.astype(np.float16) for name, array in self._layers._asdict().items()}

    def _evidence(self, listed: np.ndarray, left_out: np.ndarray | int) -> np.ndarray:
        counts = np.stack([self._candidates.counts[listed] - left_out, self._candidates.totals[listed] - left_out], 1)
        evidence: np.ndarray = np.log(counts)
        return evidence

    def _learn_clues(self, slots: np.ndarray, errors: np.ndarray, rate: float) -> None:
        matter = np.abs(errors) > 0.02
        slots, errors = slots[matter].ravel(), np.repeat(errors[matter], slots.shape[1])
        np.add.at(self._clue_squares, slots, errors**2)
        np.subtract.at(self._clues, slots, rate * errors / np.sqrt(self._clue_squares[slots]))
        self._clues[0] = 0

    def _adam(self, gradients: tuple[np.ndarray, ...], rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for array, gradient, (mean, square) in zip(
            (*self._layers, self._powers), gradients, self._moments, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 + 1e-12 - square)
            array -= rate * mean / np.sqrt(square)


def _vector_rows(candidates: Candidates, sizes: np.ndarray) -> np.ndarray:
    """Each candidate sums up to three vectors: its own, its answer's and its class's."""
    kinds = (
        (np.arange(len(sizes)), candidates.counts >= OWN_VECTOR),
        (candidates.answers, candidates.totals >= ANSWER_VECTOR),
        (candidates.classes, sizes > 1),
    )
    rows = np.zeros((len(sizes), len(kinds)), int)
    for column, (names, common) in enumerate(kinds):
        wanted = common & (sizes > 1)
        rows[wanted, column] = rows.max(initial=0) + 1 + np.unique(names[wanted], return_inverse=True)[1]
    return rows
