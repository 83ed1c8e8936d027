"""Trains the confidence network of combination and tunes the default weights, on wmt10 and wmt11.

Other systems are drawn for each line, so that neither learns to rely on any one of them.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from treeview.cli.options import add_jobs
from treeview.io import read_lines
from treeview.parallel import ordered_map
from treeview.translate.batch import setup_for
from treeview.translate.combine.confidence import FILE, Confidence, Layers, clue_rows, clues, measures
from treeview.translate.combine.grams import BOUNDARY, ORDER, ended
from treeview.translate.combine.lattice import Lattice, Output
from treeview.translate.combine.outputs import Line
from treeview.translate.combine.traits import traits
from treeview.translate.combine.tuning import candidates, lattice_of
from treeview.translate.combine.weights import DECODER, DEFAULT, Weights
from treeview.translate.models import BUNDLED, bundled_models
from treeview.translate.ngrams.czech import plain
from treeview.translate.tuning.rounds import Tuned, tune
from treeview.translate.tuning.weights import weights_text

# Single systems, with how readily each is drawn: people combine their better ones.
SYSTEMS = {
    "wmt10": {"online-b": 8, "uedin": 6, "cu-bojar": 5, "dcu": 2, "online-a": 3, "cu-tectomt": 2.5, "cu-zeman": 2},
    "wmt11": {"online-b": 8, "uedin": 6, "cu-bojar-contrastive": 4, "jhu": 4, "cu-tamchyna": 3, "cu-bojar": 2}
    | {"cu-popel": 2.5},
}
SIZES = (2, 3, 3, 4, 4, 5, 5, 5, 5, 5, 6, 7)
DRAWS = 3  # of systems, for each line that the network learns from
LEAST_COUNT = 150  # of a clue, in the outputs of all the systems
HIDDEN, EPOCHS, BATCH, RATE = 48, 3, 512, 0.004
DECAYS = (1.0, 0.1, 0.1)  # of the layers
FOLDS = 3
START = {"words": -0.35, "punctuation": -0.1, "errors": -0.3, "gap votes": 0.4, "lone gaps": -0.1, "lemma votes": 0.1}
START |= {"likely words": 0.45, "likely 2-grams": 0.55, "likely 3-grams": 0.5, "likely 4-grams": 0.2}
START |= {"word model": 0.01, "tag model": 0.015, "votes by independence": 0.2}


def development_lines(mt: Path) -> Iterator[tuple[Line, list[list[str]]]]:
    """Each line of all the systems, with the names drawn for it."""
    random = np.random.default_rng(0)
    for name, systems in SYSTEMS.items():
        texts = {system: read_lines(mt / name / "systems" / f"{system}.cs") for system in systems}
        chances = np.array(list(systems.values())) / sum(systems.values())
        for at, reference in enumerate(read_lines(mt / name / "reference.cs")):
            line = Line(at + 1, {system: texts[system][at] for system in systems}, reference=reference)
            draws = (random.choice(list(systems), int(random.choice(SIZES)), False, chances) for _ in range(DRAWS))
            yield line, [drawn.tolist() for drawn in draws]


def confirmed(outputs: Sequence[Output], reference: str) -> np.ndarray:
    """For each word, the share of each n-gram that it ends that the reference has; -1 where it ends none."""

    def spaced(text: str) -> str:
        """So that a count of substrings is one of whole words, however the text was split into them."""
        return "<>" if text == BOUNDARY else "".join(f" {token} " for token in re.findall(r"\w+|\S", text))

    rows, wanted = [], spaced(BOUNDARY) + spaced(plain(reference))
    for _, words in outputs:
        texts = {key: spaced(key) for key in (BOUNDARY, *(plain(word.form) for word in words))}
        own = "".join([texts[BOUNDARY], *(texts[plain(word.form)] for word in words)])
        for grams in ended(word.form for word in words):
            phrases = ["".join(map(texts.__getitem__, gram)) for gram in grams]
            rows.append([min(1, wanted.count(one) / own.count(one)) for one in phrases] + [-1] * (ORDER - len(grams)))
    return np.array(rows, np.float32)


def fitted(start: Layers, inputs: np.ndarray, picks: np.ndarray, answers: np.ndarray, rows: np.ndarray) -> Layers:
    """AdamW on the cross-entropy of the given rows."""
    random, layers = np.random.default_rng(0), Layers(*(array.astype(np.float32) for array in start))
    moments = [(np.zeros_like(array), np.zeros_like(array)) for array in layers]
    batches = [one for _ in range(EPOCHS) for one in np.array_split(random.permutation(rows), len(rows) // BATCH)]
    for step, batch in enumerate(batches):
        seen, picked = inputs[batch].astype(np.float32), picks[batch]
        hidden = layers.activate(seen, picked)
        errors = (layers.chances(hidden) - answers[batch]) * (answers[batch] >= 0)
        of_hidden = errors @ layers.output.T * (hidden > 0)
        bounds = np.arange(len(batch) + 1) * picked.shape[1]
        picker = csr_array((np.ones(picked.size, "f4"), picked.ravel(), bounds), (len(batch), len(layers.embeddings)))
        gradients = picker.T @ of_hidden, seen.T @ of_hidden, hidden.T @ errors
        for array, gradient, (mean, square), decay in zip(layers, gradients, moments, DECAYS, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 + 1e-6 - square)
            array -= RATE * (1 - step / len(batches)) * (mean / np.sqrt(square) + decay * array)
    return layers


def networks(lines: Sequence[tuple[Line, list[list[str]]]], analysed: Sequence[Sequence[Output]]) -> list[Confidence]:
    """For each fold of the lines a network that never saw it, and then one that saw them all."""
    counts = Counter(clue for outputs in analysed for output in outputs for row in clues(output) for clue in row)
    known = sorted(clue for clue, count in counts.items() if count >= LEAST_COUNT)
    rows, models, examples = {clue: row for row, clue in enumerate(known, 1)}, bundled_models(), []
    for at, ((line, draws), outputs) in enumerate(zip(lines, analysed, strict=True)):
        for drawn in ([output for output in outputs if output.system in names] for names in draws):
            inputs = measures(drawn, traits(drawn, models), models).astype(np.float16)
            folds = np.full(len(inputs), at % FOLDS)
            examples.append((inputs, clue_rows(drawn, rows), confirmed(drawn, line.reference), folds))
    inputs, picked, answers, folds = map(np.concatenate, zip(*examples, strict=True))
    random, shapes = np.random.default_rng(0), ((inputs.shape[1], HIDDEN), (HIDDEN, ORDER))
    start = Layers(np.zeros((len(rows) + 1, HIDDEN)), *(random.normal(0, 0.1, shape) for shape in shapes))
    return [
        Confidence(fitted(start, inputs, picked, answers, np.flatnonzero(folds != fold)), rows)
        for fold in range(FOLDS + 1)
    ]


def judged(lattice: Lattice, network: Confidence) -> Lattice:
    return lattice._replace(chances=network.chances(lattice.outputs, np.array(lattice.traits), bundled_models()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"))
    add_jobs(parser)
    arguments = parser.parse_args()
    lines, build = list(development_lines(arguments.shared / "data" / "mt")), partial(lattice_of, setup_for("combine"))
    analysed = [lattice.outputs for lattice in ordered_map(build, (line for line, _ in lines), arguments.jobs)]
    *held_out, whole = networks(lines, analysed)
    arrays = {name: array.astype(np.float16) for name, array in whole.layers._asdict().items()}
    np.savez_compressed(DEFAULT.with_name(FILE), clues=list(whole.rows), allow_pickle=False, **arrays)

    # A network is too sure on the lines that it learned from, and weights tuned there would trust it too far.
    drawn = (line._replace(outputs={name: line.outputs[name] for name in draws[0]}) for line, draws in lines)
    lattices = [judged(one, held_out[at % FOLDS]) for at, one in enumerate(ordered_map(build, drawn, arguments.jobs))]
    references, start = [line.reference for line, _ in lines], Weights.of(START, ()).named()
    decode = partial(candidates, BUNDLED)
    *_, tuned = tune(decode, lattices, references, start, rounds=1, jobs=arguments.jobs, stride=0.5)
    assert isinstance(tuned, Tuned)
    DEFAULT.write_bytes(weights_text(DECODER, {name: round(one, 3) for name, one in tuned.weights.items()}).encode())
    print(f"BLEU {tuned.before:.2f} before and {tuned.after:.2f} after")


if __name__ == "__main__":
    main()
