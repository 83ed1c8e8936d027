"""The blocks of combine.scen. They run on the zone of the result, and read every other Czech zone as a system's."""

from __future__ import annotations

from itertools import combinations
from pathlib import Path
from unicodedata import normalize

from treeview.errors import TreeviewError
from treeview.model import Node, Zone
from treeview.translate.analysis import alignment, words
from treeview.translate.block import Run, block
from treeview.translate.combine.lattice import (
    COMBINATION,
    Lattice,
    Output,
    Word,
    store_networks,
    store_routes,
    store_traits,
    stored_lattice,
    stored_routes,
)
from treeview.translate.combine.networks import Place, confusion_network
from treeview.translate.combine.spelling import Speller
from treeview.translate.completion import main_zones
from treeview.translate.ngrams.czech import written_words

MOST_SYSTEMS, MOST_SKELETONS = 30, 8


def system_zones(zone: Zone) -> list[Zone]:
    """Not a reference, nor an earlier combination. They are sorted, so that their order cannot matter."""
    others = (other for other in main_zones(zone.bundle) if other is not zone and other.name.language == "cs")
    found = [other for other in others if other.name.selector != "ref" and COMBINATION not in other]
    if len(found) > MOST_SYSTEMS:
        raise TreeviewError(f"at most {MOST_SYSTEMS} translations can be combined, and there are {len(found)}")
    return sorted(found, key=lambda other: other["sentence"])


def system_name(zone: Zone) -> str:
    return zone["system"] or zone.name.selector or zone.name.label


@block("combine.analyse_outputs")
def analyse_outputs(zone: Zone, run: Run) -> None:
    """Split each system's translation into words, and tag and parse it."""
    for system in system_zones(zone):
        if "a" not in system.trees:
            for step in (words.tokenize, words.tag, words.parse):
                step(system, run)


@block("combine.align_outputs")
def align_outputs(zone: Zone, run: Run) -> None:
    """Link the words that correspond in each two translations, by their forms, lemmas, meanings and places."""
    for one, other in combinations(system_zones(zone), 2):
        alignment.align_words(other, run, one.name.label)


@block("combine.confusion_networks")
def confusion_networks(zone: Zone, run: Run) -> None:
    """Take each translation in turn as the skeleton, and put the others' words into its order, as rivals in slots."""
    from treeview.translate.combine.traits import similarities

    systems = [system for system in system_zones(zone) if system.trees["a"].nodes]
    if not systems:
        raise TreeviewError("there is no translation to combine")
    written = [written_words(system.trees["a"]) for system in systems]
    outputs = [
        Output(system_name(system), _words(system, own, run)) for system, own in zip(systems, written, strict=True)
    ]
    places: dict[Node, Place] = {
        node: (system, at) for system, own in enumerate(written) for at, (_, node) in enumerate(own)
    }
    links = {place: [places[other] for other in node.aligned() if other in places] for node, place in places.items()}
    central = (-similarities(outputs).sum(1)).argsort(kind="stable")[:MOST_SKELETONS].tolist()
    store_networks(zone, Lattice(outputs, [confusion_network(outputs, links, skeleton) for skeleton in central]))
    run.explain(
        zone,
        f"{len(central)} networks; the skeleton of the first, {outputs[central[0]].system}, is most like the others",
    )


@block("combine.join_networks")
def join_networks(zone: Zone, run: Run) -> None:
    """Join the networks into one lattice, and weigh it: how fluent and how independent each translation is, and how
    likely a translator is to use each of its words and phrases.
    """
    from treeview.translate.combine.confidence import load_confidence
    from treeview.translate.combine.traits import TRAITS, traits

    lattice, confidence = _lattice(zone), run.models.load(load_confidence, "combination")
    found = traits(lattice.outputs, run.models)
    lattice = lattice._replace(traits=found.tolist(), chances=confidence.chances(lattice.outputs, found, run.models))
    store_traits(zone, lattice)
    for output, row in zip(lattice.outputs, lattice.traits, strict=True):
        values = ", ".join(f"{trait} {value:+.1f}" for trait, value in zip(TRAITS, row, strict=True))
        run.explain(zone, f"{output.system}, against the mean: {values}")


@block("combine.best_path")
def best_path(zone: Zone, run: Run, weights: str = "") -> None:
    """Find the path with the best sum of votes, likely n-grams, and scores of the word model and the tag model."""
    from treeview.translate.combine.search import Search
    from treeview.translate.combine.weights import load_weights

    weights = weights or zone.bundle["weights"]
    loaded, lattice = load_weights(Path(weights) if weights else None), _lattice(zone)
    if not lattice.chances:
        raise TreeviewError("the networks are not joined")
    names = [system_name(other) for other in zone.bundle.zones.values() if "system" in other]
    known = loaded.with_systems(lattice, names or [output.system for output in lattice.outputs])
    routes = Search(known, loaded.values, run.models).best()
    store_routes(zone, lattice, routes)
    _, (number, arcs) = routes[0]
    skeleton = lattice.networks[number].skeleton
    departures = sum(skeleton not in arc.voters for arc in arcs)
    name = lattice.outputs[skeleton].system
    run.explain(
        zone, f"The path has the word order of {name}, and departs from it in {departures} of {len(arcs)} slots"
    )


@block("combine.sentence")
def sentence(zone: Zone, run: Run) -> None:
    """Write out the path, with the capitals, spaces and quotation marks that most systems use."""
    lattice = _lattice(zone)
    if not (routes := stored_routes(zone, lattice)):
        raise TreeviewError("no path is chosen")
    zone.update({"sentence": Speller(lattice).text(routes[0][1]), COMBINATION: "1"})


def _lattice(zone: Zone) -> Lattice:
    if "networks" not in zone:
        raise TreeviewError("the networks are not built")
    return stored_lattice(zone)


def _words(system: Zone, written: list[tuple[str, Node]], run: Run) -> list[Word]:
    tree, analyse = system.trees["a"], run.models.analyser.analyse
    chances = [chance for part in words.sentences(tree) for chance in analyse(words.forms(part), ()).wrong.tolist()]
    spaced = [False, *(not node.flag("no_space_after") for node in tree.nodes)]
    return [
        Word(normalize("NFC", form), node["lemma"], node["tag"], chances[node.ord - 1], spaced[node.ord - 1])
        for form, node in written
    ]
