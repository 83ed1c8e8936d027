"""Typing what belongs to a sentence as a whole: its text and, in CoNLL-U, its id and its other comments."""

import re
from collections.abc import Sequence

from treeview.corpus.editing.references import members
from treeview.corpus.editing.refusal import EditError
from treeview.corpus.editing.text import pieces, set_glued, tokens
from treeview.io.conllu.reader import NAMED_COMMENT, read_comments
from treeview.model import Zone

_COLUMNS = re.compile(r"#\s*global\.columns\b")


def set_text(zone: Zone, text: str) -> None:
    """The words stay as they are, except that they follow a space that was put between them or taken out."""
    if not text.strip():
        raise EditError("A sentence needs its text.")
    tree = zone.trees.get("a")
    before = pieces(tree) if tree else {}
    with zone.bundle.journal.step("Set text"):
        zone["sentence"] = text
        after = pieces(tree) if tree else {}
        for token in tokens(tree)[:-1] if tree else ():
            old, new = before[token.words[0]], after[token.words[0]]
            if new.spelling == token.form and bool(new.gap) != bool(old.gap):
                set_glued(token.words[-1], not new.gap)


def is_spelled(zone: Zone, text: str) -> bool:
    """Whether the zone's words, if it has any, spell this text."""
    forms = [token.form for token in tokens(zone.trees["a"])] if "a" in zone.trees else []
    return not forms or "".join("".join(forms).split()) == "".join(text.split())


def has_comments(zone: Zone) -> bool:
    """Whether its words came from CoNLL-U, or are meant for it."""
    return "a" in zone.trees and any(key in zone.trees["a"].root for key in ("comments", "sent_id", "text_from_words"))


def comments(zone: Zone) -> list[str]:
    """The lines above the words in a CoNLL-U file. The text is among them even if the file lacks it."""
    root = zone.trees["a"].root
    values, lines = {"sent_id": root["sent_id"], "text": zone["sentence"]}, []
    for line in members(root, "comments"):
        named = NAMED_COMMENT.fullmatch(line)
        lines.append(line + values.pop(named[1], "") if named else line)
    return lines + [f"# {name} = {value}" for name, value in values.items() if value]


def set_comments(zone: Zone, lines: Sequence[str]) -> None:
    """Replace all those lines, `# sent_id` and `# text` included. A line without its `#` gets one."""
    lines = [line if line.startswith("#") else f"# {line.lstrip('# ')}" for line in lines if line.strip()]
    if list(filter(_COLUMNS.match, lines)) != list(filter(_COLUMNS.match, comments(zone))):
        raise EditError("“# global.columns” says how the whole file is read, so it has to stay as it is.")
    root = zone.trees["a"].root
    attributes, text, _ = read_comments(lines)
    with zone.bundle.journal.step("Set comments"):
        root.update({"comments": "", "sent_id": "", **attributes, "text_from_words": "1" * (text is None)})
        if (text := root.tree.text() if text is None else text) != zone["sentence"]:
            set_text(zone, text)
