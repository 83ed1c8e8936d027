"""One CoNLL-U sentence as a zone: words in the a-tree, empty nodes in the layer `empty`."""

import re
from functools import lru_cache

from treeview.io.errors import Malformed
from treeview.io.source import BOM
from treeview.io.store import Attributes, ZoneData, tree_text
from treeview.model import Record, Row, Value

STANDARD = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
EMPTY = "empty"
NO_SPACE = "SpaceAfter=No"
PADDING = f" \t\r\n{BOM}"
# These two comments keep their place among the others, while their values become attributes.
NAMED_COMMENT = re.compile(r"#\s*(sent_id|text)\s*= ?")
_COLUMNS = re.compile(r"#\s*global\.columns\s*=(.*)")
_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_NUMBERS = {str(number): number for number in range(500)}  # quicker than int()
_EDGE = re.compile(r"([0-9]+(?:\.[0-9]+)?):(.+)")


def declared_columns(first_line: str) -> tuple[str, ...]:
    declaration = _COLUMNS.match(first_line.lstrip(PADDING))
    return (tuple(declaration[1].split()) if declaration else ()) or STANDARD


def split_lines(text: str) -> list[str]:
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    lines = text.lstrip(PADDING).split("\n")
    while lines and not lines[-1].strip(PADDING):
        lines.pop()
    return lines


def split_fields(line: str, columns: tuple[str, ...]) -> list[str]:
    # Some CoNLL-U Plus corpora line their columns up with spaces.
    return line.split("\t") if "\t" in line or columns == STANDARD else line.split()


def read_zone(text: str, prefix: str, columns: tuple[str, ...] = STANDARD) -> ZoneData:
    """A node's id is the prefix and its number."""
    lines = split_lines(text)
    try:
        root, sentence, first = read_comments(lines)
        trees = _trees(lines, first, prefix, columns, root)
    except Malformed as fault:
        fault.line += text.count("\n", 0, len(text) - len(text.lstrip(PADDING)))
        raise
    if sentence is None:
        sentence, root["text_from_words"] = tree_text(trees["a"]), "1"
    return ({"sentence": sentence} if sentence else {}), trees


def read_comments(lines: list[str]) -> tuple[Attributes, str | None, int]:
    comments: list[str] = []
    values: dict[str, str] = {}
    for line in lines:
        if not line.startswith("#"):
            break
        named = NAMED_COMMENT.match(line)
        if named and named[1] not in values:
            values[named[1]] = line[named.end() :]
            line = named[0]
        comments.append(line)
    root: Attributes = {"comments": tuple(comments)} if comments else {}
    if values.get("sent_id"):
        root["sent_id"] = values["sent_id"]
    return root, values.get("text"), len(comments)


def _trees(
    lines: list[str], first: int, prefix: str, columns: tuple[str, ...], root: Attributes
) -> dict[str, list[Row]]:
    words: list[Row] = [(f"{prefix}0", 0, root)]
    empty: list[Row] = [(f"{prefix}0.0", 0, {})]
    tokens: list[tuple[int, int, int, Attributes]] = []
    plus = columns != STANDARD
    extra: Attributes = {}
    count = empty_count = 0
    for at, line in enumerate(lines[first:], first):  # this loop is the cost of reading a corpus
        if plus:
            fields, extra = _rearranged(line, columns, at, str(count + 1))
        else:
            fields = line.split("\t")
        try:
            number, form, lemma, upos, tag, feats, head, deprel, deps, misc = fields
        except ValueError:
            raise _column_fault(line, len(fields), columns, at) from None
        attributes = _template(upos, tag, feats, deprel).copy()
        attributes["form"] = form
        attributes["lemma"] = lemma
        if not form:
            del attributes["form"]
        if not lemma or (lemma == "_" and form != "_"):
            del attributes["lemma"]
        if deps == "_" or not deps:
            del attributes["deps"]
        elif len(found := _edges(deps)) == 1:
            [(to, by)] = found
            attributes["deps"] = (Record({"parent.rf": prefix + to, "deprel": by}),)
        else:
            attributes["deps"] = _links(found, prefix) or deps
        if misc != "_" and misc:
            attributes |= _misc(misc)
        if extra:
            attributes |= extra
        if _NUMBERS.get(number) == count + 1 or number == str(count + 1):
            count += 1
            empty_count = 0
            words.append((prefix + number, _NUMBERS.get(head) or _parent(head, attributes, at), attributes))
            continue
        if head not in ("_", ""):
            attributes["head"] = head
        span = _RANGE.fullmatch(number)
        if span and int(span[1]) == count + 1 < int(span[2]) and not (tokens and tokens[-1][1] > count):
            tokens.append((count + 1, int(span[2]), at, attributes))
        elif number == f"{count}.{empty_count + 1}" and not (tokens and tokens[-1][0] > count):
            empty_count += 1
            empty.append((prefix + number, 0, {**attributes, "after.rf": words[-1][0]}))
        else:
            raise Malformed(at, f"the ID “{number[:20]}” cannot come here; the next word is {count + 1}")
    _check_heads(words, lines, first, columns)
    for start, end, at, token in tokens:
        if end > count:
            raise Malformed(at, f"the range {start}-{end} goes past the last word, {count}")
        _fuse([attributes for _, _, attributes in words[start : end + 1]], token)
    return {"a": words, EMPTY: empty} if len(empty) > 1 else {"a": words}


def _links(found: list[tuple[str, str]], prefix: str) -> tuple[Record, ...]:
    return tuple([Record({"parent.rf": prefix + to, "deprel": by}) for to, by in found])


def _parent(head: str, attributes: Attributes, at: int) -> int:
    if head in ("_", ""):
        attributes["unattached"] = "1"
        return 0
    if not (head.isascii() and head.isdigit() and len(head) < 10):
        raise Malformed(at, f"HEAD must be a word's number, not “{head[:20]}”")
    return int(head)


def _rearranged(line: str, columns: tuple[str, ...], at: int, number: str) -> tuple[list[str], Attributes]:
    fields = split_fields(line, columns)
    if len(fields) != len(columns):
        raise _column_fault(line, len(fields), columns, at)
    named = {"ID": number, "FORM": "", **dict(zip(columns, fields, strict=True))}
    standard = [named.pop(column, "_") for column in STANDARD]
    return standard, {column: value for column, value in named.items() if value not in ("_", "")}


def _column_fault(line: str, found: int, columns: tuple[str, ...], at: int) -> Malformed:
    if line.startswith("#"):
        return Malformed(at, "a comment stands among the words; is the blank line before it missing?")
    cause = f"expected {len(columns)} tab-separated columns, found {found}"
    if found < len(columns) <= len(line.split()):
        cause += "; a space stands in place of a tab"
    return Malformed(at, cause)


@lru_cache(maxsize=1 << 15)
def _template(upos: str, tag: str, feats: str, deprel: str) -> Attributes:
    """With places for the word's own values, since copying a dict is quicker than filling one."""
    attributes: Attributes = {"form": "", "lemma": ""}
    attributes |= {
        key: value
        for key, value in zip(("upos", "tag", "deprel"), (upos, tag, deprel), strict=True)
        if value not in ("_", "")
    }
    if feats not in ("_", ""):
        pairs = [feature.partition("=") for feature in feats.split("|")]
        features = {f"feats/{name}": value for name, _, value in pairs if name and value}
        attributes.update(features if len(features) == len(pairs) else {"feats": feats})
    attributes["deps"] = ""
    return attributes


@lru_cache(maxsize=1 << 14)
def _edges(deps: str) -> list[tuple[str, str]]:
    """Nothing if the column is malformed; it then stays a text."""
    edges = [_EDGE.fullmatch(edge) for edge in deps.split("|")]
    return [(edge[1], edge[2]) for edge in edges if edge] if all(edges) else []


@lru_cache(maxsize=1 << 12)
def _misc(misc: str) -> Attributes:
    misc = misc.rstrip(" ")
    items = misc.split("|") if misc not in ("_", "") else []
    attributes: Attributes = {}
    if NO_SPACE in items:
        items.remove(NO_SPACE)
        attributes["no_space_after"] = "1"
    if items:
        attributes["misc"] = tuple(items)
    return attributes


def _check_heads(words: list[Row], lines: list[str], first: int, columns: tuple[str, ...]) -> None:
    def fault(word: int, cause: str) -> Malformed:
        column = columns.index("ID") if "ID" in columns else None
        places = (at for at in range(first, len(lines)) if split_fields(lines[at], columns)[column or 0] == str(word))
        return Malformed(first + word - 1 if column is None else next(places), cause)

    heads = [row[1] for row in words]
    if max(heads) >= len(heads):
        raise fault(heads.index(max(heads)), f"HEAD is {max(heads)}, but the last word is {len(heads) - 1}")
    reached_from = [-1] + [0] * (len(heads) - 1)
    for start in range(1, len(heads)):
        word = start
        while not reached_from[word]:
            reached_from[word] = start
            word = heads[word]
        if reached_from[word] == start:
            raise fault(word, f"word {word} depends on itself: the heads form a cycle")


def _fuse(words: list[Attributes], token: Attributes) -> None:
    """A multiword token lives on its words, as in Treex, so that it follows them through any edit."""
    no_space = token.pop("no_space_after", "")
    shared: Attributes = {"fused_form": token.pop("form", "_")}
    if misc := token.pop("misc", ()):
        shared["fused_misc"] = "|".join(map(str, misc))
    shared.update({f"fused/{key}": value for key, value in token.items()})
    for word in words:
        if word.pop("no_space_after", ""):  # says nothing inside a token, but is the user's
            own: Value = word.get("misc", ())
            word["misc"] = (*own, NO_SPACE)
        word.update(shared)
        if word is not words[-1]:
            word["fused_with_next"] = "1"
    if no_space:
        words[-1]["no_space_after"] = "1"
