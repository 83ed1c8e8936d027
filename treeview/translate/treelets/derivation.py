"""The block that chooses a derivation, and records it on the root of the Czech tree."""

from collections.abc import Iterator

from treeview.model import Record, Value, Zone
from treeview.translate.block import Run, block
from treeview.translate.transfer.candidates import source
from treeview.translate.treelets.beam import Substitution, best_derivation
from treeview.translate.treelets.expansions import Expansions
from treeview.translate.treelets.features import FEATURES, Weights, tuned_weights
from treeview.translate.treelets.pairs import COVERED, DERIVATION, treelet_pairs

BEAM = 12


@block("treelets.beam_search")
def beam_search(zone: Zone, run: Run, beam: int = BEAM, single_nodes: bool = True) -> None:
    """Cover the English tree with treelet pairs from the top down, keeping a beam of the best partial derivations.

    Where no rule does better, a node backs off: its lemma and formeme are chosen apart, from their candidates. Without
    single nodes, only pairs with several words on a side are kept, and the other nodes are left to a later block.
    """
    weights, tree = tuned_weights(), zone.trees["t"]
    derivation = best_derivation(Expansions(zone, run), weights, max(beam, 1))
    kept = [one for one in derivation if single_nodes or one.expansion.covered[1:] or one.features.get("added")]
    tree.root[DERIVATION] = tuple(derivation_records(kept, weights))
    for substitution, pair in zip(kept, treelet_pairs(tree), strict=True):
        run.explain(substitution.expansion.covered[0], f"{pair.title} scores {pair.account}")


def derivation_records(derivation: list[Substitution], weights: Weights) -> Iterator[Record]:
    """From the top down, but numbered in the order of the English words."""
    order = sorted(substitution.expansion.covered[0].ord for substitution in derivation)
    numbers = {place: str(number) for number, place in enumerate(order, 1)}
    for substitution in derivation:
        (covered, top, _, _, rule), features = substitution.expansion, substitution.features
        english = [source(node) for node in covered]
        fields: dict[str, Value] = {"number": numbers[covered[0].ord], COVERED: tuple(node.id for node in english)}
        fields |= rule or {"title": f"{english[0]['t_lemma']} → {top.lemma}"}
        fields["terms"] = tuple(
            Record({"feature": name, "value": f"{features[name]:.2f}", "weight": f"{weights[name]:.3f}"})
            for name in FEATURES
            if features.get(name)
        )
        yield Record(fields | top._asdict())
