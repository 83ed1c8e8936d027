"""A sentence and its translation as aligned t-trees, which is what every model learns from."""

from typing import NamedTuple

from treeview.errors import TreeviewError
from treeview.model import Bundle, Node, Zone
from treeview.translate import plans
from treeview.translate.completion import completion
from treeview.translate.runner import problems, run_scenario
from treeview.translate.scenario import Scenario, load_scenario


class Pair(NamedTuple):
    """For a Czech sentence that has no source, the English trees are empty."""

    english: Zone
    czech: Zone
    links: dict[Node, Node]  # from English t-nodes to Czech ones, one to one


def aligned_pair(bundle: Bundle) -> Pair:
    """Add the trees and links that the bundle lacks. Those that it has are used as they are."""
    _run(completion(bundle), bundle)
    english, czech = _analysed(bundle, "en"), _analysed(bundle, "cs")
    if not czech:
        raise TreeviewError("it has no Czech text")
    if not english:
        english = bundle.add_zone("en", "empty")
        for layer in "at":
            english.add_tree(layer)
    elif not _links(english, czech):
        _run(load_scenario("align", source=english.name.label, target=czech.name.label), bundle)
    return Pair(english, czech, _links(english, czech))


def _run(scenario: Scenario, bundle: Bundle) -> None:
    if failures := run_scenario(scenario, bundle).failures:
        raise TreeviewError(*problems(failures))


def _analysed(bundle: Bundle, language: str) -> Zone | None:
    """A person's translation comes before a machine's."""
    zones = [zone for zone in bundle.zones.values() if zone.name.language == language and "t" in zone.trees]
    return min(zones, key=lambda zone: zone.name.selector.startswith(plans.TARGET.selector), default=None)


def _links(english: Zone, czech: Zone) -> dict[Node, Node]:
    """Where a node has several links, one that both directions of the aligner found (`int`) wins."""
    found = []
    for own, other in ((english, czech), (czech, english)):
        for node in own.trees["t"].nodes:
            for link in node.records("alignment"):
                counterpart = own.bundle.find(link.text("counterpart.rf"))
                if counterpart and counterpart.tree is other.trees["t"] and not counterpart.is_root:
                    sure = any(kind.startswith("int") for kind in link.text("type").split("."))
                    found.append((sure, *((node, counterpart) if own is english else (counterpart, node))))
    links: dict[Node, Node] = {}
    for _, left, right in sorted(found, key=lambda link: not link[0]):
        if left not in links and right not in links.values():
            links[left] = right
    return links
