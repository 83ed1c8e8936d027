"""The analyses from which a t-tree is rebuilt. rebuilding.py compares them."""

from treeview.corpus.editing.rebuilding import Rebuild, bases
from treeview.corpus.editing.refusal import EditError
from treeview.model import Document, Snapshot, Zone
from treeview.translate.models import LANGUAGES
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import Scenario, load_scenario


def analyses(zone: Zone) -> tuple[Scenario, list[Snapshot]]:
    """A scenario, and the one or two versions of the sentence to run it on."""
    if zone.name.language not in LANGUAGES or not {"a", "t"} <= zone.trees.keys():
        raise EditError("Only an English or Czech t-tree that has its a-tree can be rebuilt.")
    snapshots, from_ud = bases(zone)
    if from_ud:
        return load_scenario("from-ud", source=zone.name.origin.label, zone=zone.name.label), snapshots
    return load_scenario("t-layer", zone=zone.name.label), snapshots


def plan_rebuild(zone: Zone) -> Rebuild:
    """Nothing changes yet: look at its `proposals`, then `apply` them."""
    scenario, snapshots = analyses(zone)
    copies = [Document.restore(snapshot, history=False) for snapshot in snapshots]
    for copy in copies:
        if failures := run_scenario(scenario, copy).failures:
            raise EditError(f"The a-tree cannot be analysed: {failures[0].message}")
    return Rebuild(zone, *(copy.zones[zone.name] for copy in copies))
