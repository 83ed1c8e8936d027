"""The CoNLL-U comments of two sentences that are joined: all that they said stays, and the file stays valid."""

import re

from treeview.corpus.editing.references import members
from treeview.io.conllu.reader import NAMED_COMMENT
from treeview.model import Node

NEW_PART = re.compile(r"#\s*new(doc|par)\b")
_TRANSLATION = re.compile(r"#\s*(text_\w+|translit)\s*= ?")
_PARALLEL_ID = re.compile(r"(#\s*parallel_id\s*=\s*)([^/]*/[^/]*)(?:/(?:alt(\d{1,9}))?(?:part(\d{1,9}))?)?")


def joined_comments(first: Node, second: Node) -> tuple[str, ...]:
    """Given two roots. An id that a sentence can have only once is kept under a name such as `joined_sent_id`."""
    lines = list(members(first, "comments"))
    if first["sent_id"] and second["sent_id"] and not _was_split_off(first, second):
        lines.append(f"# joined_sent_id = {second['sent_id']}")
    for comment in members(second, "comments"):
        text = _TRANSLATION.match(comment)
        if text and (same := [at for at, line in enumerate(lines) if line.startswith(text[0])]):
            lines[same[0]] += f" {comment[text.end() :]}"
        elif part := NEW_PART.match(comment):
            if comment[part.end() :].strip():
                lines.append(_as_joined(comment))
        elif _PARALLEL_ID.fullmatch(comment) and _parallel_id(first):
            lines.append(_as_joined(comment))
        elif not NAMED_COMMENT.fullmatch(comment) and comment not in lines:
            lines.append(comment)
    return tuple(lines)


def renumber_parallel_ids(first: Node, second: Node) -> None:
    """Close the gap that the second sentence's `part2` or `alt2` will leave among those that follow it."""
    gone = _parallel_id(second)
    if not (gone and (gone[3] or gone[4]) and _parallel_id(first)):
        return
    document, later = second.bundle.document, []
    for index in range(second.bundle.index + 1, len(document)):
        zone = document[index].zones.get(second.tree.zone.name)
        tree = zone.trees.get(second.tree.layer) if zone else None
        if not (tree and (id := _parallel_id(tree.root)) and id[2] == gone[2]):
            break
        later.append((tree.root, id))
    was_whole_alternative = _numbers(gone)[1] <= 1 and all(id[3] != gone[3] for _, id in later)
    for root, id in later:
        alternative, part = _numbers(id)
        if was_whole_alternative:
            alternative -= 1
        elif id[3] == gone[3]:
            part -= 1
        ending = (f"alt{alternative}" if id[3] else "") + (f"part{part}" if id[4] else "")
        new = f"{id[1]}{id[2]}/{ending}".removesuffix("/")
        root["comments"] = tuple(new if line == id[0] else line for line in members(root, "comments"))


def _was_split_off(first: Node, second: Node) -> bool:
    """Then its id is only the first one's with a letter added."""
    own, other = (root["sent_id"].partition("/")[0].rstrip() for root in (first, second))
    is_named_after = re.fullmatch(f"{re.escape(own)}[a-z]+", other)
    return bool(is_named_after) and second.bundle in first.bundle.document.parted_from(first.bundle)


def _as_joined(comment: str) -> str:
    return f"# joined_{comment.removeprefix('#').lstrip()}"


def _parallel_id(root: Node) -> re.Match[str] | None:
    return next(filter(None, map(_PARALLEL_ID.fullmatch, members(root, "comments"))), None)


def _numbers(id: re.Match[str]) -> tuple[int, int]:
    return int(id[3] or 0), int(id[4] or 0)
