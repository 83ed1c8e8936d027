"""The measurements as Markdown: a row for each feature and size, the targets, and the worst gaps."""

from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.interfaces.features import INTERFACES, LIBRARIES, Feature
from benchmarks.interfaces.measuring import Measurement

HEADING = """\
| Feature | Input | Window | Longest stall | Command | Python | Beside it | Proof |
|---|---|--:|--:|--:|--:|---|---|"""
WORST = 5
NOTICEABLE = 0.1  # seconds; a smaller gap is no gap, whatever its ratio
# On the large inputs: a measurement, the one that it is set against, and the greatest ratio allowed.
TARGETS = [
    (("render", "command"), ("open Treex", "lxml"), 0.5),
    (("edit CoNLL-U", "python"), ("edit CoNLL-U", "udapi"), 0.1),
    (("visit CoNLL-U", "python"), ("visit CoNLL-U", "udapi"), 1),
    (("search CoNLL-U", "command"), ("open CoNLL-U", "udapi"), 0.5),
    (("search Treex", "command"), ("open Treex", "lxml"), 2),
]


class Row(NamedTuple):
    feature: Feature
    size: int
    measured: dict[str, Measurement]  # by interface or library
    failed: list[str]

    @property
    def input(self) -> str:
        return f"{self.size:,} {self.feature.size.unit}" if self.size else ""

    @property
    def is_proved(self) -> bool:
        proofs = {one.proof for one in self.measured.values()}
        return not self.failed and len(proofs) == 1 and all(proofs)

    def __str__(self) -> str:
        window, command, python = (self.measured.get(interface) for interface in INTERFACES)
        peers = (
            f"{name} {_cell(peer)}" + (f", {peer.seconds / python.seconds:.1f}×" if python else "")
            for name in LIBRARIES
            if (peer := self.measured.get(name))
        )
        proofs = {name: one.proof for name, one in self.measured.items()} | dict.fromkeys(self.failed, "failed")
        proof = str(*set(proofs.values())) if self.is_proved else f"**{proofs}**"
        stall = f"{window.stall * 1000:,.0f}" if window else ""
        cells = self.feature.name, self.input, _cell(window), stall, _cell(command), _cell(python), "; ".join(peers)
        return f"| {' | '.join(cells)} | {proof} |"


def targets(rows: list[Row]) -> Iterator[str]:
    large = [row for row in rows if row.size >= row.feature.size.large]
    seconds = {(row.feature.name, name): one.seconds for row in large for name, one in row.measured.items()}
    yield "\n| On the large input | Against | Ratio of times | Target |\n|---|---|--:|--:|"
    for ours, theirs, most in TARGETS:
        if ours in seconds and theirs in seconds:
            ratio = seconds[ours] / seconds[theirs]
            yield f"| {', '.join(ours)} | {', '.join(theirs)} | {ratio:.2f} | {most}{', missed' * (ratio > most)} |"


def gaps(rows: list[Row]) -> Iterator[str]:
    against_peers, against_python, growth, stalls = [], [], [], []
    smallest: dict[str, Row] = {}
    for row in rows:
        python, small = row.measured.get("python"), smallest.setdefault(row.feature.name, row)
        for name, one in row.measured.items():
            what = f"{row.feature.name}, {row.input}, {name}"
            if name in LIBRARIES:
                against_peers += [(python.seconds, one.seconds, what)] if python else []
                continue
            against_python += [(one.seconds, python.seconds, what)] if python else []
            if small is not row and name in small.measured:
                growth.append((one.seconds, small.measured[name].seconds * row.size / small.size, what))
            stalls += [(one.stall, what)] if name == "window" else []
    yield from _ranked("Python against another library", against_peers)
    yield from _ranked("The window or a command against Python", against_python)
    yield from _ranked("The large input against as many small ones", growth)
    yield "\nThe longest stalls:"
    yield from (f"- {stall * 1000:,.0f} ms: {what}" for stall, what in sorted(stalls, reverse=True)[:WORST])


def _ranked(title: str, pairs: list[tuple[float, float, str]]) -> Iterator[str]:
    slower = sorted((pair for pair in pairs if pair[0] - pair[1] > NOTICEABLE), key=lambda pair: pair[1] / pair[0])
    yield f"\n{title}, where slower by over {NOTICEABLE} s:{' none.' * (not slower)}"
    for ours, theirs, what in slower[:WORST]:
        yield f"- {ours / theirs:.1f}×, {ours:.2f} s against {theirs:.2f} s: {what}"


def _cell(one: Measurement | None) -> str:
    return f"{one.seconds:.2f} ({one.memory >> 20:,})" if one else ""
