"""The systems' outputs and their confusion networks, as plain data and as attributes of the combination's zone."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from treeview.model import Record, Zone
from treeview.translate.combine.grams import Gram, ended
from treeview.translate.ngrams.czech import plain

COMBINATION = "combination"  # marks the zone of a result
NOTHING = -1
PAIRED = frozenset('"()[]{}')  # taken from the skeleton alone, so that they stay in pairs

Slot: TypeAlias = tuple[int, ...]  # for each system, the position of its word here, or NOTHING


class Word(NamedTuple):
    form: str
    lemma: str
    tag: str
    wrong: float  # how likely it is to be wrongly inflected
    has_space: bool  # before it


class Output(NamedTuple):
    system: str
    words: Sequence[Word]


class Network(NamedTuple):
    skeleton: int  # the system that gives the word order
    slots: Sequence[Slot]


class Arc(NamedTuple):
    """One way through a slot: a word, whatever its case, or no word."""

    key: str
    voters: tuple[int, ...]
    words: tuple[Word, ...]  # as each voter has it; empty for no word


class Route(NamedTuple):
    """A path through the lattice."""

    network: int
    arcs: Sequence[Arc]  # one for each slot


class Lattice(NamedTuple):
    outputs: Sequence[Output]
    networks: Sequence[Network]
    traits: Sequence[Sequence[float]] = ()  # of each output; see traits.py
    chances: Sequence[Sequence[Sequence[float]]] = ()  # of each output's words; see confidence.py

    def ngram_chances(self) -> dict[Gram, float]:
        """How likely a translator is to use each n-gram: the mean over the places where it stands."""
        found: dict[Gram, list[float]] = {}
        for (_, words), rows in zip(self.outputs, self.chances, strict=False):
            for grams, row in zip(ended(word.form for word in words), rows, strict=True):
                for gram, chance in zip(grams, row, strict=False):
                    found.setdefault(gram, []).append(chance)
        return {gram: sum(chances) / len(chances) for gram, chances in found.items()}

    def skeleton(self, route: Route) -> Output:
        return self.outputs[self.networks[route.network].skeleton]

    def arcs(self, network: Network, slot: Slot) -> list[Arc]:
        """The most votes first."""
        words = [output.words[at] if at != NOTHING else None for output, at in zip(self.outputs, slot, strict=True)]
        keys = [plain(word.form) if word else "" for word in words]
        own, voters = keys[network.skeleton], dict[str, list[int]]()
        for system, key in enumerate(keys):
            if key == own or own not in PAIRED:
                voters.setdefault("" if key in PAIRED and key != own else key, []).append(system)
        return [
            Arc(key, tuple(systems), tuple(filter(None, (words[system] for system in systems))) if key else ())
            for key, systems in sorted(voters.items(), key=lambda item: (-len(item[1]), item[0]))
        ]


def store_networks(zone: Zone, lattice: Lattice) -> None:
    """A record's `title` is what the window shows of it."""
    outputs = lattice.outputs
    zone["outputs"] = tuple(Record({"title": name, "words": tuple(map(_word_text, words))}) for name, words in outputs)
    zone["networks"] = tuple(
        Record(
            {
                "title": f"{outputs[skeleton].system} ({len(slots)} slots)",
                "skeleton": str(skeleton),
                "slots": ",".join(" ".join(map(str, slot)) for slot in slots),
            }
        )
        for skeleton, slots in lattice.networks
    )


def store_traits(zone: Zone, lattice: Lattice) -> None:
    zone["traits"] = tuple(
        Record({"title": name, "values": _row_text(row, 4), "chances": ",".join(_row_text(one, 2) for one in chances)})
        for (name, _), row, chances in zip(lattice.outputs, lattice.traits, lattice.chances, strict=True)
    )


def store_routes(zone: Zone, lattice: Lattice, routes: Sequence[tuple[float, Route]]) -> None:
    """An arc is named by its first voter."""
    zone["paths"] = tuple(
        Record(
            {
                "title": f"{lattice.skeleton(route).system} {score:.2f}",
                "network": str(route.network),
                "score": f"{score:.2f}",
                "arcs": " ".join(str(arc.voters[0]) for arc in route.arcs),
            }
        )
        for score, route in routes
    )


def stored_lattice(zone: Zone) -> Lattice:
    """Empty until the networks are built."""
    outputs = [
        Output(one.text("title"), [_word(str(text)) for text in one["words"]]) for one in zone.records("outputs")
    ]
    networks = [
        Network(int(one.text("skeleton")), [tuple(map(int, slot.split())) for slot in one.text("slots").split(",")])
        for one in zone.records("networks")
    ]
    traits = zone.records("traits")
    chances = [list(map(_row, one.text("chances").split(","))) for one in traits if "chances" in one]
    return Lattice(outputs, networks, [_row(one.text("values")) for one in traits], chances)


def stored_routes(zone: Zone, lattice: Lattice) -> list[tuple[float, Route]]:
    """The best path of each network with its score, the chosen one first."""
    routes = []
    for path in zone.records("paths"):
        number = int(path.text("network"))
        network = lattice.networks[number]
        steps = zip(network.slots, map(int, path.text("arcs").split()), strict=True)
        arcs = [arc for slot, voter in steps for arc in lattice.arcs(network, slot) if voter in arc.voters]
        routes.append((float(path.text("score")), Route(number, arcs)))
    return routes


def _row_text(values: Sequence[float], places: int) -> str:
    return " ".join(f"{value:.{places}f}" for value in values)


def _row(text: str) -> tuple[float, ...]:
    return tuple(map(float, text.split()))


def _word_text(word: Word) -> str:
    return f"{' ' * word.has_space}{word.form}\t{word.lemma}\t{word.tag}\t{word.wrong:.2f}"


def _word(text: str) -> Word:
    form, lemma, tag, wrong = text.rsplit("\t", 3)
    return Word(form.removeprefix(" "), lemma, tag, float(wrong), form.startswith(" "))
