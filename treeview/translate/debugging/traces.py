"""Traces: a run as JSON lines, one object a change, from which the window replays it without running a block.

A sentence opens with a change of `#sentence`, which carries the format's version and the scenario. The changes by the
block `input` then build what the run started from. `#reason` and `#failure` say what no change could carry.
"""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path
from typing import Any, NamedTuple

from treeview.io import FileError
from treeview.io.errors import blaming
from treeview.io.source import PathLike, is_gzip_name
from treeview.model import Bundle, Change, Document, Explanation, Record, Snapshot, Step, Value, ZoneName
from treeview.model.journal import AFTER, NODE, PARENT, TREE, ZONE
from treeview.translate.plans import Plan
from treeview.translate.runner import Failure, Trace
from treeview.translate.scenario import Entry

VERSION = 1
INPUT, SENTENCE, REASON, FAILURE = "input", "#sentence", "#reason", "#failure"
OF_INPUT, OPENING = re.compile(rb'"block":\s*"input"'), re.compile(rb'"attribute":\s*"#sentence"')
FAULTS = (ValueError, KeyError, TypeError, IndexError, AttributeError, RecursionError)


class Recording(NamedTuple):
    """One sentence of a trace."""

    start: Snapshot
    plan: Plan
    steps: list[Step]  # one for each block; an empty one where it failed
    failures: list[Failure]


def trace_lines(start: Snapshot, plan: Plan, trace: Trace, number: int) -> bytes:
    """`number` is the sentence's, from 1."""
    lines = []

    def add(block: str, node: str, attribute: str, old: Value, new: Value, **more: object) -> None:
        fields = {"sentence": number, "block": block, "node": node, "attribute": attribute, "old": old, "new": new}
        lines.append(json.dumps(fields | more, default=dict, ensure_ascii=False))

    scenario = [
        [entry.stage, entry.zone.label, entry.name, dict(entry.parameters), entry.off] for entry in plan.scenario
    ]
    zones = {"source": plan.source.label, "target": plan.target.label}
    add(INPUT, start.id, SENTENCE, "", start.id, version=VERSION, **zones, scenario=scenario)
    for change in building(start):
        add(INPUT, *change[1:])
    steps, failures = iter(trace.steps), {failure.place: failure for failure in trace.failures}
    for place, entry in enumerate(plan.scenario):
        if failure := failures.get(place):
            add(entry.name, start.id, FAILURE, "", "", step=place + 1, reason=failure.message)
            continue
        step, reasons = next(steps, Step("")), dict[str, str]()
        for item, reason in step.explanations:
            reasons[item] = f"{reasons[item]}; {reason}" if item in reasons else reason
        for change in step.changes:
            why = {"reason": reasons[change.item]} if change.item in reasons else {}
            add(entry.name, *change[1:], step=place + 1, **why)
        for item in sorted(reasons.keys() - {change.item for change in step.changes}):
            add(entry.name, item, REASON, "", "", step=place + 1, reason=reasons[item])
    return "\n".join([*lines, ""]).encode()


def building(snapshot: Snapshot) -> Iterator[Change]:
    """The changes that make an empty bundle into this one."""

    def setting(item: str, values: dict[str, Value]) -> Iterator[Change]:
        return (Change(snapshot.position, item, key, "", value) for key, value in values.items() if value)

    yield from setting(snapshot.id, snapshot.attributes)
    for name, (attributes, trees) in snapshot.zones.items():
        yield from setting(f"@{name.label}", {ZONE: name.label} | attributes)
        for layer, ((root, _, own), *rows) in trees.items():
            yield from setting(root, {TREE: f"{name.label}/{layer}"} | own)
            for id, _, values in rows:
                yield from setting(id, {NODE: root} | values)
            for id, parent, _ in rows:
                if parent:
                    yield Change(snapshot.position, id, PARENT, root, rows[parent - 1][0])


def sentence_starts(path: PathLike) -> Iterator[tuple[tuple[int, int], Snapshot]]:
    """For each sentence: its place in the file, for `read_recording`, and what its run started from."""
    lines: list[bytes] = []
    place, offset, count = (0, 1), 0, 0
    for number, line in enumerate(_lines(Path(path), 0), 1):
        if lines and OPENING.search(line):
            yield place, _recording(Path(path), lines, place[1], count).start
            lines, place, count = [], (offset, number), count + 1
        if line.strip() and not lines:
            place = offset, number
        if OF_INPUT.search(line) or (line.strip() and not lines):
            lines.append(line)
        offset += len(line)
    if not lines:
        raise FileError(Path(path), 0, "the trace is empty")
    yield place, _recording(Path(path), lines, place[1], count).start


def read_recording(path: PathLike, place: tuple[int, int] = (0, 1), position: int = 0) -> Recording:
    """The sentence at that place, by default the first, as the bundle at `position` of a document."""
    lines: list[bytes] = []
    for line in _lines(Path(path), place[0]):
        if lines and OPENING.search(line):
            break
        lines.append(line)
    return _recording(Path(path), lines, place[1], position)


def _lines(path: Path, offset: int) -> Iterator[bytes]:
    with blaming(path), gzip.open(path) if is_gzip_name(path) else open(path, "rb") as file:
        assert isinstance(file, BufferedIOBase)
        try:
            file.seek(offset)
            yield from file
        except (EOFError, zlib.error) as error:
            raise FileError(path, 0, "the packed file is damaged") from error


def _recording(path: Path, lines: list[bytes], first: int, position: int) -> Recording:
    recording, bundle = None, None
    for number, line in enumerate(lines, first):
        if not line.strip():
            continue
        try:
            fields = json.loads(line)
            if recording is None or bundle is None:
                recording = _opening(fields, position)
                bundle, last = Document.restore(recording.start, history=False), 0
                continue
            if fields.get("step", 0) < last:
                raise ValueError("the blocks are out of order")
            if not last and "step" in fields:
                recording = recording._replace(start=bundle.snapshot())
            last = fields.get("step", 0)
            _read_change(fields, bundle, recording)
        except json.JSONDecodeError as error:
            raise FileError(path, number, f"this line of the trace is not JSON: {error.msg}") from error
        except FAULTS as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
            raise FileError(path, number, f"this is not a trace that can be replayed: {cause}") from error
    if recording is None or bundle is None:
        raise FileError(path, 0, "the trace is empty")
    return recording if last else recording._replace(start=bundle.snapshot())


def _opening(fields: dict[str, Any], position: int) -> Recording:
    if fields["version"] != VERSION:
        raise ValueError(f"it has version {fields['version']}, and this Treeview reads version {VERSION}")
    scenario = tuple(
        Entry(str(stage), ZoneName.parse(zone), str(name), tuple((k, str(v)) for k, v in given.items()), bool(off))
        for stage, zone, name, given, off in fields["scenario"]
    )
    plan = Plan(scenario, ZoneName.parse(fields["source"]), ZoneName.parse(fields["target"]))
    return Recording(Snapshot(position, str(fields["new"]), {}, {}), plan, [Step(e.name) for e in scenario], [])


def _read_change(fields: dict[str, Any], bundle: Bundle, recording: Recording) -> None:
    item, key, reason = str(fields["node"]), str(fields["attribute"]), str(fields.get("reason", ""))
    step = recording.steps[fields["step"] - 1] if "step" in fields else Step(INPUT)
    if key == FAILURE:
        recording.failures.append(Failure(step.author, reason, "", fields["step"] - 1))
        return
    if reason and Explanation(item, reason) not in step.explanations:
        step.explanations.append(Explanation(item, reason))
    if key != REASON:
        step.changes.append(Change(bundle.index, item, key, read_value(fields["old"]), read_value(fields["new"])))
        write_checked(bundle, step.changes[-1])


def read_value(value: object) -> Value:
    if isinstance(value, str):
        return value
    if not isinstance(value, list):
        raise ValueError("a value must be text or a list")
    return tuple(m if isinstance(m, str) else Record({k: read_value(v) for k, v in m.items()}) for m in value)


def write_checked(bundle: Bundle, change: Change) -> None:
    """A change from a file may follow from nothing, as in a trace that was filtered. Raises one of FAULTS."""
    _, id, key, old, new = change
    node = bundle.find(id)
    fits: object
    if key == PARENT:
        fits = node and node.parent.id == old and not node.dominates(parent := bundle.node(str(new)))
        fits = fits and node and parent.tree is node.tree
    elif key == AFTER:
        fits = node and (node.previous or node.root).id == old and bundle.node(str(new)).tree is node.tree
    elif key in (NODE, TREE):
        fits = not (node or old) if new else node and old and not node.children and node.is_root == (key == TREE)
    elif key == ZONE:
        fits = id == f"@{new or old}" and (ZoneName.parse(id[1:]) in bundle.zones) == (not new)
    else:
        item = node or (bundle if id == bundle.id else bundle.zones.get(ZoneName.parse(id[1:])))
        fits = item is not None and not key.startswith("#") and item.attributes.get(key, "") == old != new
    if not fits:
        raise ValueError(f"the change of {key} on {id} does not follow from the lines before it")
    bundle.journal.write(change)
