"""The block that finds the rules of the grammar that fit each node."""

from collections.abc import Mapping
from typing import NamedTuple

from treeview.model import Node, Record, Value, Zone
from treeview.translate.block import Run, block
from treeview.translate.syntax import word
from treeview.translate.transfer.candidates import FORMEMES, LEMMAS, Kind, source
from treeview.translate.transfer.reshaping import is_pinned
from treeview.translate.treelets.features import RULE_SCORES
from treeview.translate.treelets.treelet import NONE, Treelet, decoded, encoded, fragments, in_words

VARIANTS = "treelet_variants"
PARTS = "parts.rf"  # in a record: the English node of each part, slots included


class Match(NamedTuple):
    """A Czech treelet, and the copies of the English nodes that it is paired with."""

    czech: Treelet
    nodes: tuple[Node, ...]

    @property
    def slots(self) -> dict[Node, int]:
        """The nodes that fill slots, each with its Czech part."""
        return {self.nodes[part.source]: at for at, part in enumerate(self.czech) if not part.lemma}

    @property
    def dropped(self) -> list[Node]:
        paired = {part.source for part in self.czech}
        return [node for at, node in enumerate(self.nodes) if at not in paired]

    def role(self, at: int) -> Node | None:
        """The node whose place in the tree a Czech part takes. It is its own, unless the head has changed."""
        own, top = self.czech[at].source, self.czech[0].source
        return None if own == NONE else self.nodes[0 if at == 0 else top if own == 0 else own]

    def is_allowed(self) -> bool:
        """Whether it keeps all that the user, a rule or a filter has decided."""
        if any(
            not LEMMAS.is_open(node) or is_pinned(node) or {*node.children} - {*self.nodes} for node in self.dropped
        ):
            return False
        if self.czech[0].source and is_pinned(*self.nodes):
            return False
        for at, part in enumerate(self.czech):
            if role := self.role(at):
                if part.lemma and not _allows(LEMMAS, self.nodes[part.source], part.lemma):
                    return False
                if part.formeme and not _allows(FORMEMES, role, part.formeme):
                    return False
        return True


@block("treelets.matching_rules")
def matching_rules(zone: Zone, run: Run, most: int = 6) -> None:
    """List the treelet pairs that fit each node: *take (part n:obj) ⟨n:in+X⟩* → *účastnit_se ⟨n:2⟩*.

    An English treelet gets only its most frequent rules, of those that keep every pinned value.
    """
    from treeview.translate.treelets.grammar import Grammar

    grammar, found = run.models.load(Grammar, "treelets"), dict[Node, list[Record]]()
    for english, nodes in fragments(zone.trees["t"].nodes):
        rules = [rule for rule in grammar.rules(encoded(english)) if Match(decoded(rule.czech), nodes).is_allowed()]
        for rule in rules[: max(most, 0)]:
            fields: dict[str, Value] = {"title": f"{in_words(english)} → {in_words(decoded(rule.czech))}"}
            fields |= {"rule": rule.czech, PARTS: tuple(source(node).id for node in nodes), "seen": f"{rule.seen:.1f}"}
            fields |= {name: f"{bits:.2f}" for name, bits in zip(RULE_SCORES, rule.scores, strict=True)}
            found.setdefault(nodes[0], []).append(Record(fields))
    for node, records in found.items():
        node[VARIANTS] = tuple(records)
        best = max(records, key=lambda record: float(record.text(RULE_SCORES[0])))
        rules_fit = f"of {len(records)} rules, the surest" if records[1:] else "the only rule"
        run.explain(node, f"{rules_fit} for {word(node)} is {best['title']}")


def copies_of(zone: Zone) -> dict[str, Node]:
    """By the id of the English node."""
    return {source(node).id: node for node in zone.trees["t"].nodes}


def stored_match(record: Record, copies: Mapping[str, Node]) -> Match | None:
    """None if an edit has since taken the treelet apart."""
    nodes = tuple(copies[id] for id in record[PARTS] if isinstance(id, str) and id in copies)
    if len(nodes) < len(record[PARTS]) or any(node.parent not in nodes for node in nodes[1:]):
        return None
    match = Match(decoded(record.text("rule")), nodes)
    return match if match.is_allowed() else None


def is_barred(candidate: Record) -> bool:
    """Pruning only saves time, so a rule may bring back what it has cut."""
    return candidate.text("cut_by") not in ("", "transfer.pruning")


def _allows(kind: Kind, node: Node, value: str) -> bool:
    if not kind.is_open(node):
        return node[kind.attribute] == value
    return not any(found[kind.attribute] == value and is_barred(found) for found in node.records(kind.key))
