"""Level 2 of CoNLL-U: the values in each column, the tree and the enhanced graph."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from treeview.corpus.checking.conllu_lines import Fault, Lines, Row
from treeview.corpus.checking.problem import quoted
from treeview.resources import words

_FEATURE_NAME = re.compile(r"[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?")
_FEATURE_VALUE = re.compile("[A-Z0-9][A-Za-z0-9]*")
_RELATION = re.compile("[a-z]+(:[a-z]+)?")
# After the subtype may come a case marker in any script, and a case. `_shape` writes that marker's letters as X.
_ENHANCED_RELATION = re.compile("[a-z]+(:[a-z]+)?(:[a-zX]+(_[a-zX]+)*)?(:[a-z]+)?")
_HEAD = re.compile("0|[1-9][0-9]*")
_EDGE = re.compile(r"((?:0|[1-9][0-9]{0,8})(?:\.[1-9][0-9]{0,8})?):(.*)")
_TOKEN_BLANKS = ("lemma", "upos", "xpos", "feats", "head", "deprel", "deps")

Found = tuple[tuple[str, str], ...]  # rules and messages


def check_values(lines: Lines) -> Iterator[Fault]:
    has_upos, has_deprel = "UPOS" in lines.columns, "DEPREL" in lines.columns
    tags = words("universal_tags")
    for row in lines.rows:
        _, id, _, _, upos, _, feats, _, deprel, deps, misc = row
        found = _misc(misc)
        if "-" in id:
            filled = (name for name in _TOKEN_BLANKS if (name, getattr(row, name)) != ("feats", "Typo=Yes"))
            found += _must_be_blank(row, "a multiword token", "token-column", *filled)
        else:
            is_empty = "." in id
            found += _features(feats) + _deps(deps)
            if has_upos and upos not in tags and not (is_empty and upos == "_"):
                found += (("upos", f"{quoted(upos)} is not a universal part of speech"),)
            if is_empty:
                found += _must_be_blank(row, "an empty node", "empty-node-column", "head", "deprel")
            elif has_deprel:
                found += _relation(deprel)
        for rule, message in found:
            yield row.fault(rule, message)


def check_tree(rows: list[Row]) -> Iterator[Fault]:
    """`rows` are the words, numbered from 1."""
    heads = {row.id: row.head for row in rows}
    for row in rows:
        head = row.head
        if head not in heads and head != "0":
            if _HEAD.fullmatch(head):
                yield row.fault("head", f"HEAD is {head[:20]}, but the last word is {len(rows)}")
            else:
                yield row.fault("head", f"HEAD must be a word's number or 0, not {quoted(head)}")
        elif head == row.id:
            yield row.fault("cycle", f"word {row.id} is its own head")
        elif (head == "0") != (row.deprel.partition(":")[0] == "root") and row.deprel != "_":
            yield row.fault("root-relation", "the relation is root if, and only if, HEAD is 0")
    tops = [row for row in rows if row.head == "0"]
    for row in tops[1:]:
        yield row.fault("several-roots", f"only one word can have HEAD 0, and word {tops[0].id} has it too")
    reached_from: dict[str, str] = {}
    for start in heads:
        word = start
        while word in heads and word not in reached_from:
            reached_from[word], word = start, heads[word]
        if reached_from.get(word) == start and heads[word] != word:
            yield rows[int(word) - 1].fault("cycle", f"word {word} depends on itself: the heads form a cycle")


def check_graph(lines: Lines) -> Iterator[Fault]:
    nodes = {row.id: row for row in lines.rows if "-" not in row.id}
    below: dict[str, list[str]] = {}
    for row in nodes.values():
        for head, _ in _edges(row.deps) or ():
            below.setdefault(head, []).append(row.id)
            if head == row.id:
                yield row.fault("enhanced-loop", f"DEPS makes node {row.id} its own head")
            elif head != "0" and head not in nodes:
                yield row.fault("enhanced-head", f"DEPS names the head {head}, which the sentence does not have")
    reached = ["0"]
    for head in reached:
        reached += below.pop(head, ())
    connected = set(reached)
    if (apart := [id for id in nodes if id not in connected]) and all(
        _edges(nodes[id].deps) is not None for id in apart
    ):
        listed = ", ".join(apart[:8]) + ("…" if apart[8:] else "")
        yield nodes[apart[0]].fault("enhanced-unconnected", f"no path in DEPS leads from the root to node {listed}")


def _must_be_blank(row: Row, what: str, rule: str, *names: str) -> Found:
    filled = (name for name in names if getattr(row, name) != "_")
    return tuple((rule, f"{what} must have _ in {name.upper()}, not {quoted(getattr(row, name))}") for name in filled)


@lru_cache(maxsize=1 << 14)
def _features(feats: str) -> Found:
    features = [] if feats == "_" else feats.split("|")
    found = []
    for name, _, value in (feature.partition("=") for feature in features):
        values = value.split(",")
        if not _FEATURE_NAME.fullmatch(name):
            found.append(("feature", f"{quoted(name)} is not a feature's name, such as Case or Number[psor]"))
        elif not all(map(_FEATURE_VALUE.fullmatch, values)):
            cause = "must be letters and digits, and start with a capital or a digit"
            found.append(("feature-value", f"the value {quoted(value)} of {name} {cause}"))
        elif len(set(values)) < len(values):
            found.append(("repeated-value", f"{name} has a value twice: {quoted(value)}"))
        elif not _is_alphabetical(values):
            found.append(("value-order", f"the values of {name} must be in alphabetical order: {quoted(value)}"))
    names = Counter(feature.partition("=")[0] for feature in features)
    found += [("repeated-feature", f"the feature {quoted(name)} is given twice") for name in names if names[name] > 1]
    if not _is_alphabetical(features):
        found.append(("feature-order", f"features must be in alphabetical order, whatever the case: {quoted(feats)}"))
    return tuple(found)


def _is_alphabetical(items: list[str]) -> bool:
    return (lowered := [item.lower() for item in items]) == sorted(lowered)


@lru_cache(maxsize=1 << 10)
def _relation(deprel: str) -> Found:
    if not _RELATION.fullmatch(deprel):
        return (("relation", f"{quoted(deprel)} is not a relation: small letters, with at most one :subtype"),)
    if (universal := deprel.partition(":")[0]) not in words("universal_relations"):
        return (("relation", f"{quoted(universal)} is not a universal relation"),)
    return ()


@lru_cache(maxsize=1 << 14)
def _edges(deps: str) -> list[tuple[str, str]] | None:
    """None if the column is malformed."""
    edges = [] if deps == "_" else [_EDGE.fullmatch(edge) for edge in deps.split("|")]
    return [(edge[1], edge[2]) for edge in edges if edge] if all(edges) else None


@lru_cache(maxsize=1 << 14)
def _deps(deps: str) -> Found:
    edges = _edges(deps)
    if edges is None:
        return (("enhanced-syntax", f"DEPS must be head:relation pairs joined by |, not {quoted(deps)}"),)
    found = []
    for _, relation in edges:
        if not _ENHANCED_RELATION.fullmatch("".join(map(_shape, relation))):
            found.append(("enhanced-relation", f"{quoted(relation)} in DEPS is not a relation such as obl:in:loc"))
        elif (universal := relation.partition(":")[0]) not in words("universal_relations") | {"ref"}:
            found.append(("enhanced-relation", f"{quoted(universal)} in DEPS is not a universal relation"))
    if len(set(edges)) < len(edges):
        found.append(("enhanced-repeated", f"DEPS has an edge twice: {quoted(deps)}"))
    if edges != sorted(edges, key=lambda edge: (tuple(map(int, edge[0].split("."))), edge[1])):
        found.append(("enhanced-order", f"DEPS must be sorted by head, and then by relation: {quoted(deps)}"))
    return tuple(found)


def _shape(letter: str) -> str:
    if letter.isascii():
        return "?" if letter == "X" else letter
    return "X" if unicodedata.category(letter) in ("Ll", "Lm", "Lo", "Mn", "Mc", "Me") else "?"


@lru_cache(maxsize=1 << 12)
def _misc(misc: str) -> Found:
    items = [] if misc == "_" else [item.partition("=") for item in misc.split("|")]
    known = {name.lower(): name for name in words("misc_attributes")}
    found = []
    for name, equals, value in items:
        if not name:
            found.append(("misc-form", f"MISC has an item without a name: {quoted(misc)}"))
        elif name != name.strip() or value != value.strip():
            found.append(("misc-form", f"MISC has a space beside = or |: {quoted(name + equals + value)}"))
        elif equals and known.get(name.lower(), name) != name:
            found.append(("misc-form", f"{quoted(name)} in MISC may be a slip for {known[name.lower()]}"))
        if (name, value) == ("NoSpaceAfter", "Yes") or (name == "SpaceAfter" and equals and value != "No"):
            found.append(("space-after", f"write SpaceAfter=No or nothing, not {quoted(name + equals + value)}"))
    names = Counter(name for name, _, _ in items if name in known.values())
    return (*found, *(("misc-repeated", f"MISC has {name} twice") for name in names if names[name] > 1))
