"""Tunes the weights of treelet transfer on wmt10."""

import argparse
import random
from dataclasses import dataclass, field
from pathlib import Path

from treeview.cli.options import add_jobs
from treeview.io import read_lines
from treeview.model import Document, Record, Snapshot, Step
from treeview.parallel import ordered_map
from treeview.translate.block import Run
from treeview.translate.models import bundled_models
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import load_scenario
from treeview.translate.treelets.beam import best_derivation
from treeview.translate.treelets.derivation import BEAM, derivation_records
from treeview.translate.treelets.expansions import Expansions
from treeview.translate.treelets.features import DECODER, FEATURES, WEIGHTS, Weights
from treeview.translate.treelets.pairs import DERIVATION
from treeview.translate.tuning.rounds import Candidate, Tuned, tune
from treeview.translate.tuning.weights import weights_text

START = {"forward": 0.6, "backward": 0.1, "lexical_forward": 0.1, "lexical_backward": 0.1, "rarity": -1.0}
START |= {"lemmas": 0.8, "formemes": 0.8, "tree": 0.9, "rules": 1.0, "back_off": -0.5, "free_children": -0.2}
START |= {"added": 0.0, "dropped": -1.0}
# The best derivations of one search differ too little. So each sentence is decoded again with weights shaken this much.
SHAKE = dict.fromkeys(FEATURES, 0.25) | dict.fromkeys(("rarity", "rules", "back_off", "added", "dropped"), 1.5)
SHAKEN = 7
STSG = load_scenario("stsg", source="en", target="cs_tst")
SEARCH = [entry.name for entry in STSG].index("treelets.beam_search")


@dataclass
class Sentence:
    snapshot: Snapshot  # as it stands before the search
    texts: dict[tuple[object, ...], str] = field(default_factory=dict)  # many derivations give the same tree


def prepared(english: str) -> Sentence:
    bundle = Document(history=False).add_bundle()
    bundle.add_zone("en", sentence=english)
    run_scenario(load_scenario("analyse", zone="en") + STSG[:SEARCH], bundle)
    return Sentence(bundle.snapshot())


def candidates(sentence: Sentence, weights: Weights) -> list[Candidate]:
    zone = Document.restore(sentence.snapshot, history=False).zone("cs", "tst")
    expansions, found = Expansions(zone, Run(zone, bundled_models(), Step(DECODER))), []
    shake = random.Random(f"{zone.bundle.zone('en')['sentence']}{weights}").gauss
    for own in [weights, *({name: shake(weights[name], SHAKE[name]) for name in weights} for _ in range(SHAKEN))]:
        derivation = best_derivation(expansions, own, BEAM)
        text = _finished(sentence, tuple(derivation_records(derivation, own)))
        found.append(Candidate(text, [sum(one.features.get(name, 0) for one in derivation) for name in weights]))
    return found


def _finished(sentence: Sentence, derivation: tuple[Record, ...]) -> str:
    bundle = Document.restore(sentence.snapshot, history=False)
    zone = bundle.zone("cs", "tst")
    zone.trees["t"].root[DERIVATION] = derivation
    run_scenario(STSG[SEARCH + 1 : SEARCH + 2], bundle)
    keys = ("t_lemma", "mlayer_pos", "formeme", "gram/number", "gram/negation", "gram/degcmp")
    tree = tuple((node.parent.ord, *(node[key] for key in keys)) for node in zone.trees["t"].nodes)
    if tree not in sentence.texts:
        run_scenario(STSG[SEARCH + 2 :], bundle, keep_going=True)
        sentence.texts[tree] = zone["sentence"]
    return sentence.texts[tree]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"))
    add_jobs(parser)
    arguments = parser.parse_args()
    folder, jobs = arguments.shared / "data" / "mt" / "wmt10", arguments.jobs
    english, references = (read_lines(folder / name)[::2] for name in ("source.en", "reference.cs"))
    *_, tuned = tune(candidates, list(ordered_map(prepared, english, jobs)), references, START, rounds=2, jobs=jobs)
    assert isinstance(tuned, Tuned)
    WEIGHTS.write_bytes(weights_text(DECODER, tuned.weights).encode())
    print(f"BLEU {tuned.before:.2f} before and {tuned.after:.2f} after")


if __name__ == "__main__":
    main()
