"""Tunes the default weights of combination on wmt10 and wmt11, with other systems drawn for each line."""

import argparse
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from treeview.cli.options import add_jobs
from treeview.io import read_lines
from treeview.parallel import ordered_map
from treeview.translate.batch import setup_for
from treeview.translate.combine.outputs import Line
from treeview.translate.combine.tuning import candidates, lattice_of
from treeview.translate.combine.weights import DECODER, DEFAULT, Weights
from treeview.translate.models import BUNDLED
from treeview.translate.tuning.rounds import Tuned, tune
from treeview.translate.tuning.weights import weights_text

# Single systems, with how readily each is drawn: people combine their better ones.
SYSTEMS = {
    "wmt10": {"online-b": 8, "uedin": 6, "cu-bojar": 5, "dcu": 2, "online-a": 3, "cu-tectomt": 2.5, "cu-zeman": 2}
    | {"sfu": 1, "potsdam": 1, "eurotrans": 0.7, "koc": 0.3, "pc-trans": 0.3},
    "wmt11": {"online-b": 6, "uedin": 6, "cu-bojar-contrastive": 5, "jhu": 5, "cu-tamchyna": 3, "cu-popel": 2.5}
    | {"cu-zeman": 2, "commercial1": 1, "cu-marecek": 0.7, "uedin-contrastive": 0.5, "commercial2": 0.2},
}
SIZES = (2, 3, 3, 4, 4, 5, 5, 5, 5, 5, 6, 7)
START = {"words": 0.3, "punctuation": 0.3, "errors": -1.4, "word model": 0.03, "tag model": 0.07}
START |= {"votes": 0.2, "gap votes": 0.2, "log votes": 0.1, "lemma votes": 0.6}
START |= {"shared 1-grams": -0.4, "shared 2-grams": 0.75, "shared 3-grams": 0.15}


def development_lines(mt: Path) -> Iterator[Line]:
    random = np.random.default_rng(0)
    for name, systems in SYSTEMS.items():
        texts = {system: read_lines(mt / name / "systems" / f"{system}.cs") for system in systems}
        chances = np.array(list(systems.values())) / sum(systems.values())
        for at, reference in enumerate(read_lines(mt / name / "reference.cs")):
            drawn = random.choice(list(systems), random.choice(SIZES), replace=False, p=chances).tolist()
            yield Line(at + 1, {system: texts[system][at] for system in drawn}, reference=reference)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"))
    add_jobs(parser)
    arguments = parser.parse_args()
    lines = list(development_lines(arguments.shared / "data" / "mt"))
    lattices = list(ordered_map(partial(lattice_of, setup_for("combine")), lines, arguments.jobs))
    references, start = [line.reference for line in lines], Weights.of(START, ()).named()
    *_, tuned = tune(partial(candidates, BUNDLED), lattices, references, start, rounds=1, jobs=arguments.jobs)
    assert isinstance(tuned, Tuned)
    weights = {name: round(weight, 2) for name, weight in tuned.weights.items()}
    DEFAULT.write_bytes(weights_text(DECODER, weights).encode())
    print(f"BLEU {tuned.before:.2f} before and {tuned.after:.2f} after")


if __name__ == "__main__":
    main()
