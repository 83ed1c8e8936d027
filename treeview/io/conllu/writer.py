"""A zone as CoNLL-U lines. A field that means what it meant keeps the spelling that the file gave it."""

import re
from collections.abc import Mapping
from functools import lru_cache

from treeview.io.conllu.reader import (
    EMPTY,
    NAMED_COMMENT,
    NO_SPACE,
    PADDING,
    STANDARD,
    read_zone,
    split_fields,
    split_lines,
)
from treeview.io.store import Attributes, Lose, ZoneData, lose_attributes, same_words, tree_text
from treeview.model import Record, Row, Value
from treeview.model.values import as_text

_UNWRITABLE = re.compile("[\t\r\n\ud800-\udfff]")
_UNWRITABLE_IN_COMMENT = re.compile("[\r\n\ud800-\udfff]")
_EDGE_FIELDS = {"parent.rf", "deprel"}


def write_zone(
    zone: ZoneData, prefix: str, columns: tuple[str, ...], lose: Lose, original: str = "", read: ZoneData | None = None
) -> str:
    """The sentence with the blank line after it.

    `original` is the text that the zone was read from, with `prefix`; `read` is what that gave, if it is at hand.
    """
    before = read or (read_zone(original, prefix, columns) if original else ({}, {}))
    lines, kept = _comments(zone, before[0], lose), _kept_words(zone[1], before[1])
    rows = _Table(zone[1], before[1], columns, lose, kept).rows
    if not lines and not rows:
        lines = ["#"]  # with no line at all, the sentence would vanish and shift those after it
    if not original:
        return "".join(f"{line}\n" for line in [*lines, *map("\t".join, rows.values()), ""])
    old_lines = split_lines(original)
    old_rows = _Table(before[1], {}, columns, lambda what: None, kept).rows
    spelled = dict(zip(old_rows, old_lines[len(old_lines) - len(old_rows) :], strict=True))
    for key, fields in rows.items():
        if fields == old_rows.get(key):
            lines.append(spelled[key])
            continue
        if key in old_rows:
            versions = zip(fields, old_rows[key], split_fields(spelled[key], columns), strict=True)
            fields = [as_spelled if new == old else new for new, old, as_spelled in versions]
        lines.append("\t".join(fields))
    start = len(original) - len(original.lstrip(PADDING))
    end = original.rindex(old_lines[-1]) + len(old_lines[-1])
    return original[:start] + ("\r\n" if "\r\n" in original else "\n").join(lines) + original[end:]


def _kept_words(trees: Mapping[str, list[Row]], before: Mapping[str, list[Row]]) -> set[str]:
    """Those whose lines cannot have changed, and need not be spelled to tell."""
    words, old = trees["a"], before.get("a", [])
    if [row[0] for row in words] != [row[0] for row in old] or trees.get(EMPTY) != before.get(EMPTY):
        return set()
    return {row[0] for row, was in zip(words, old, strict=True) if row == was and "fused_form" not in row[2]}


def _comments(zone: ZoneData, before: Attributes, lose: Lose) -> list[str]:
    attributes, trees = zone
    root = dict(trees["a"][0][2])
    lose_attributes(attributes.keys() - {"sentence"}, "the zone", lose)
    values = {"sent_id": as_text(root.pop("sent_id", "")), "text": as_text(attributes.get("sentence", ""))}
    is_own_text = attributes != before and not same_words(values["text"], tree_text(trees["a"]))
    if root.pop("text_from_words", "") and not is_own_text:
        values["text"] = ""
    comments = root.pop("comments", ())
    lose_attributes(root, "the a-root", lose)
    lines = []
    for comment in [comments] if isinstance(comments, str) else [as_text((member,)) for member in comments]:
        named = NAMED_COMMENT.fullmatch(comment)
        line = comment + values.pop(named[1], "") if named else comment
        lines.append(line if line.startswith("#") else f"# {line}")
    lines += [f"# {name} = {value}" for name, value in values.items() if value]
    if any(map(_UNWRITABLE_IN_COMMENT.search, lines)):
        lose("a line break or an invalid character in the text or a comment")
    return [_UNWRITABLE_IN_COMMENT.sub(" ", line) for line in lines]


class _Table:
    """The fields of every line but the comments, by the id of the line's node. A `kept` word gets none."""

    def __init__(
        self,
        trees: Mapping[str, list[Row]],
        before: Mapping[str, list[Row]],
        columns: tuple[str, ...],
        lose: Lose,
        kept: set[str],
    ) -> None:
        self._columns, self._lose = columns, lose
        self.rows: dict[str, list[str]] = {}
        for layer in sorted(trees.keys() - {"a", EMPTY}):
            lose(f"the {layer}-tree")
        words = [(id, parent, {} if id in kept else dict(attributes)) for id, parent, attributes in trees["a"]]
        self._numbers = {id: (number, 0) for number, (id, _, _) in enumerate(words)}
        following = self._place_empty_nodes(trees.get(EMPTY, []), before)
        tokens = _tokens(words, lose)
        for number, (id, parent, attributes) in enumerate(words):
            if number in tokens:
                end, token = tokens[number]
                self._add(f"{id}-", f"{number}-{end}", as_text(token.pop("head", "_")), token, "multiword tokens")
            if number and id in kept:
                self.rows[id] = []
            elif number:
                loose = attributes.pop("unattached", "") and not parent and attributes.get("deprel") != "root"
                self._add(id, str(number), "_" if loose else str(parent), attributes, "a-nodes")
            for count, (id, node) in enumerate(following.get(number, ()), 1):
                self._add(id, f"{number}.{count}", as_text(node.pop("head", "_")), node, "empty nodes")

    def _place_empty_nodes(
        self, rows: list[Row], before: Mapping[str, list[Row]]
    ) -> dict[int, list[tuple[str, Attributes]]]:
        if not rows:
            return {}
        if rows[0][2] or any(parent for _, parent, _ in rows):
            self._lose("a tree among empty nodes")
        # An empty node whose word was deleted stays where it stood: after the nearest word that remains.
        remaining, number = {}, 0
        for id, _, _ in before.get("a", ()):
            remaining[id] = number = self._numbers[id][0] if id in self._numbers else number
        former = {id: remaining.get(as_text(old.get("after.rf", ""))) for id, _, old in before.get(EMPTY, ())}
        words = {id: number for id, (number, _) in self._numbers.items()}
        following: dict[int, list[tuple[str, Attributes]]] = {}
        for id, _, attributes in rows[1:]:
            attributes = dict(attributes)
            place = words.get(as_text(attributes.pop("after.rf", "")), former.get(id))
            place = len(words) - 1 if place is None else place
            following.setdefault(place, []).append((id, attributes))
            self._numbers[id] = (place, len(following[place]))
        return following

    def _add(self, key: str, number: str, head: str, attributes: Attributes, owner: str) -> None:
        if "deprel" not in attributes and "afun" in attributes:
            attributes["deprel"] = attributes.pop("afun")
            self._lose(f"attribute afun of {owner}, except as DEPREL")
        plain = [as_text(attributes.pop(name, "")) for name in ("form", "lemma", "upos", "tag")]
        deprel, feats, misc = as_text(attributes.pop("deprel", "")), self._feats(attributes), _misc(attributes)
        row = [number, *plain, feats, head, deprel, self._deps(attributes.pop("deps", "")), misc]
        if attributes or self._columns != STANDARD:
            row = self._rearranged(dict(zip(STANDARD, row, strict=True)), attributes, owner)
        row = [field or "_" for field in row]
        if _UNWRITABLE.search("".join(row)):
            self._lose("a tab, a line break or an invalid character in a value")
            row = [_UNWRITABLE.sub(" ", field) for field in row]
        self.rows[key] = row

    def _rearranged(self, fields: dict[str, str], others: Attributes, owner: str) -> list[str]:
        row = [fields.pop(column, "") or as_text(others.pop(column, "")) for column in self._columns]
        lose_attributes(others, owner, self._lose)
        for column, value in fields.items():
            if value not in ("", "_") and column != "ID":
                self._lose(f"{column}, which is not among the file's columns")
        return row

    def _feats(self, attributes: Attributes) -> str:
        keys = [key for key in attributes if key.startswith("feats/")]
        features, is_ambiguous = _features(tuple(keys), tuple(map(attributes.pop, keys)))
        if is_ambiguous:
            self._lose("a vertical bar in a feature, or an equals sign in its name")
        return (
            "|".join(filter(None, [as_text(attributes.pop("feats")), features])) if "feats" in attributes else features
        )

    def _deps(self, deps: Value) -> str:
        if isinstance(deps, str):
            return deps
        edges = []
        for edge in deps:
            if not isinstance(edge, Record) or edge.keys() != _EDGE_FIELDS or "|" in (by := edge.text("deprel")):
                self._lose("an enhanced edge that is not just parent.rf and deprel")
            elif number := self._numbers.get(head := edge.text("parent.rf")) or _missing_head(head):
                edges.append((number, by))
            else:
                self._lose("an enhanced edge that leaves its sentence")
        return "|".join([f"{word}.{empty}:{by}" if empty else f"{word}:{by}" for (word, empty), by in sorted(edges)])


@lru_cache(maxsize=1 << 14)
def _features(keys: tuple[str, ...], values: tuple[Value, ...]) -> tuple[str, bool]:
    """As a column, and whether that would read back as something else."""
    pairs = sorted(zip(keys, map(as_text, values), strict=True), key=lambda pair: pair[0].lower())
    features = [f"{key.removeprefix('feats/')}={value}" for key, value in pairs]
    return "|".join(features), any("|" in feature for feature in features) or any("=" in key for key in keys)


def _missing_head(id: str) -> tuple[int, int] | None:
    """A head that the sentence never had keeps the number that the file gave it."""
    number = re.search(r"-n([0-9]{1,9})(?:\.([0-9]{1,9}))?$", id)
    return number and (int(number[1]), int(number[2] or 0))


def _misc(attributes: Attributes) -> str:
    items = as_text(attributes.pop("misc", "")).split("|") if "misc" in attributes else []
    if attributes.get("no_space_after") in ("0", "1") and attributes.pop("no_space_after") == "1":
        items.insert(next((at for at, item in enumerate(items) if item > NO_SPACE), len(items)), NO_SPACE)
    return "|".join(items)


def _tokens(words: list[Row], lose: Lose) -> dict[int, tuple[int, Attributes]]:
    """Take the multiword tokens off their words: by the first word's number, the last one's and the attributes."""
    runs: list[list[int]] = []
    for number, (_, _, word) in enumerate(words):
        if number and "fused_form" in word:
            last = words[runs[-1][-1]][2] if runs else {}
            follows = runs and runs[-1][-1] == number - 1
            if follows and last.get("fused_with_next") == "1" and last["fused_form"] == word["fused_form"]:
                runs[-1].append(number)
            else:
                runs.append([number])
    # Deleting a word leaves one piece of a token. Two pieces were parted by a move or an insertion.
    ends = [words[run[-1]][2] for run in runs]
    pieces = [
        (end["fused_form"], end.get("fused_with_next") == "1", len(run)) for run, end in zip(runs, ends, strict=True)
    ]
    unfinished = {form for form, is_open, _ in pieces if is_open}
    if any(form in unfinished and not is_open and length == 1 for form, is_open, length in pieces):
        lose("a multiword token whose words are no longer together and in order")
    tokens = {}
    for run in runs:
        token: Attributes = {}
        for number in reversed(run):
            word = words[number][2]
            word.pop("fused_with_next", "")
            for key in [key for key in word if key in ("fused_form", "fused_misc") or key.startswith("fused/")]:
                token[key[len("fused_") :]] = word.pop(key)
        last = words[run[-1]][2]
        if len(run) > 1:
            if "no_space_after" in last:
                token["no_space_after"] = last.pop("no_space_after")
            tokens[run[0]] = (run[-1], token)
        else:  # its other words are gone, and what was said of the token is now said of this word
            last.update(
                {"misc": f"{as_text(last.get('misc', ''))}|{token['misc']}".lstrip("|")} if "misc" in token else {}
            )
    return tokens
