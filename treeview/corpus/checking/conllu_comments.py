"""Level 2 of CoNLL-U: the comments of a sentence, its text, and how it fits among the others."""

import re
from collections.abc import Iterator

from treeview.corpus.checking.conllu_lines import Fault, Lines, Row
from treeview.corpus.checking.conllu_words import has_graph
from treeview.corpus.checking.problem import quoted
from treeview.io.conllu.reader import NO_SPACE

_COMMENTS = {
    "sent_id": re.compile(r"#\s*sent_id\s*=\s*(\S+)"),
    "text": re.compile(r"#\s*text\s*=\s*(.*)"),
    "parallel_id": re.compile(
        r"#\s*parallel_id\s*=\s*(([a-z]+/[-0-9a-z]+)(?:/(?=.)(?:alt([1-9]\d{0,8}))?(?:part([1-9]\d{0,8}))?)?)"
    ),
    "newdoc": re.compile(r"#\s*newdoc(?:\s+id\s*=\s*\S+|\s+\S+)?\s*"),
    "newpar": re.compile(r"#\s*newpar(?:\s+id\s*=\s*\S+|\s+\S+)?\s*"),
}
_MODELS = {"sent_id": "# sent_id = an-id-without-spaces", "parallel_id": "# parallel_id = corpus/sentence"}
_NAME = re.compile(r"#\s*(\w*)")


class Comments:
    """Those that the format gives a meaning to."""

    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        self.found: dict[str, tuple[int, re.Match[str]]] = {}
        self.faults: list[Fault] = []
        meant = set()
        for at, comment in lines.comments:
            name = _NAME.findall(comment[:40])[0]
            if name in _COMMENTS and (match := _COMMENTS[name].fullmatch(comment)):
                if name in self.found:
                    is_mild = _has_id(match) or _has_id(self.found[name][1])
                    self.faults.append(Fault(at, "repeated-comment", f"the sentence has a {name} already", "", is_mild))
                self.found.setdefault(name, (at, match))
            elif model := next((model for start, model in _MODELS.items() if name.startswith(start)), ""):
                self.faults.append(Fault(at, "comment-form", f"{quoted(comment)} should read “{model}”"))
                meant.add(name)
        for name in sorted({"sent_id", "text"} - meant - self.found.keys()):
            self.faults.append(Fault(lines.first, f"missing-{name}", f"the sentence has no “# {name} =” comment"))
        if "sent_id" in self.found and self.found["sent_id"][1][1].count("/") > 1:
            cause = "a sent_id can have one slash at most, before the name of its zone"
            self.faults.append(Fault(self.found["sent_id"][0], "comment-form", cause))


def check_text(comments: Comments) -> Iterator[Fault]:
    """The tokens, spaced as MISC says, must spell the text."""
    tokens = _tokens(comments.lines.rows)
    own = set(tokens)
    for row in comments.lines.rows:
        if _is_glued(row) and row not in own:
            what = "an empty node" if "." in row.id else "a word inside a multiword token"
            yield row.fault("space-after", f"{what} cannot have {NO_SPACE}")
    if "text" not in comments.found:
        return
    line, text, at = comments.found["text"][0], comments.found["text"][1][1], 0
    if not text or text[-1].isspace():
        yield Fault(line, "text", "the text ends in a space" if text else "the text is empty")
    if not text or "FORM" not in comments.lines.columns:
        return
    for row in tokens:
        if not text.startswith(row.form, at):
            rest = f"has {quoted(text[at : at + len(row.form) + 12])} here" if text[at:] else "has ended"
            hint = f"; the token before it has {NO_SPACE}" if text[at : at + 1].isspace() else ""
            yield row.fault("text-mismatch", f"FORM is {quoted(row.form)}, but the text {rest}{hint}")
            return
        at += len(row.form)
        if not _is_glued(row) and text[at : at + 1].strip():
            yield row.fault("missing-space-after", f"no space follows {quoted(row.form)} in the text: add {NO_SPACE}")
        while not _is_glued(row) and text[at : at + 1].isspace():
            at += 1
    if text[at:].strip():
        yield Fault(line, "text-mismatch", f"the text goes on after the last token: {quoted(text[at:])}")


class Predecessors:
    """What the earlier sentences of a file demand of the next one."""

    def __init__(self) -> None:
        self._lines_of_ids: dict[tuple[str, str], int] = {}
        self._variants: dict[str, tuple[int, int]] = {}  # by parallel id, its last alternative and part
        self._graphs: bool | None = None  # None again once a difference has been reported
        self._is_first = True
        self._is_glued = False

    def admit(self, comments: Comments, start: int) -> Iterator[Fault]:
        """`start` is the number of the sentence's first line."""
        lines, found = comments.lines, comments.found
        for name in (name for name in ("sent_id", "parallel_id") if name in found):
            at, match = found[name]
            if (name, match[1]) in self._lines_of_ids:
                earlier = self._lines_of_ids[name, match[1]]
                yield Fault(at, f"repeated-{name}", f"the {name} {quoted(match[1])} is already used on line {earlier}")
            elif name == "parallel_id":
                yield from self._next_variant(at, match)
            self._lines_of_ids.setdefault((name, match[1]), start + at)
        if self._is_glued and (opening := found.get("newdoc") or found.get("newpar")):
            cause = f"a paragraph or document cannot start after a sentence whose last token has {NO_SPACE}"
            yield Fault(opening[0], "space-before-paragraph", cause, is_warning=_has_id(opening[1]))
        self._is_glued = any(map(_is_glued, _tokens(lines.rows)[-1:]))
        if self._is_first:
            self._graphs, self._is_first = has_graph(lines), False
        elif self._graphs is not None and self._graphs != has_graph(lines):
            this, others = ("no", "one") if self._graphs else ("an", "none")
            cause = f"this sentence has {this} enhanced graph, but the earlier ones have {others}"
            yield Fault(lines.first, "enhanced-only-sometimes", cause)
            self._graphs = None

    def _next_variant(self, at: int, id: re.Match[str]) -> Iterator[Fault]:
        alternative, part = int(id[3] or 0), int(id[4] or 0)
        last = self._variants.get(id[2])
        self._variants[id[2]] = alternative, part
        if last is None:
            follows = alternative <= 1 and part <= 1
        else:
            is_next_part = alternative == last[0] and last[1] and part == last[1] + 1
            follows = bool(is_next_part or (last[0] and alternative == last[0] + 1 and part == min(last[1], 1)))
        if not follows:
            cause = f"the sentences of {quoted(id[2])} must be numbered alt1, alt2… or part1, part2…, in that order"
            yield Fault(at, "parallel-order", cause)


def _has_id(comment: re.Match[str]) -> bool:
    """UD's own validator overlooks `# newpar id = x`, so released treebanks may break the rules there."""
    return comment.re in (_COMMENTS["newdoc"], _COMMENTS["newpar"]) and "=" in comment[0]


def _tokens(rows: list[Row]) -> list[Row]:
    tokens, covered = [], 0
    for row in rows:
        if "-" in row.id:
            covered = int(row.id.partition("-")[2])
            tokens.append(row)
        elif "." not in row.id and int(row.id) > covered:
            tokens.append(row)
    return tokens


def _is_glued(row: Row) -> bool:
    return NO_SPACE in row.misc and NO_SPACE in row.misc.split("|")
