"""Level 2 of CoNLL-U: the comments of a sentence, and its text."""

import re
from collections.abc import Iterator

from treeview.corpus.checking.conllu_lines import Fault, Lines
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
                    is_mild = has_id(match) or has_id(self.found[name][1])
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
    tokens = comments.lines.tokens
    for row in comments.lines.others:
        if row.is_glued:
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
        if NO_SPACE in row.misc and row.is_glued:
            continue
        end = at
        while text[at : at + 1].isspace():
            at += 1
        if end == at < len(text):
            yield row.fault("missing-space-after", f"no space follows {quoted(row.form)} in the text: add {NO_SPACE}")
    if text[at:].strip():
        yield Fault(line, "text-mismatch", f"the text goes on after the last token: {quoted(text[at:])}")


def has_id(comment: re.Match[str]) -> bool:
    """UD's own validator overlooks `# newpar id = x`, so released treebanks may break the rules there."""
    return comment.re in (_COMMENTS["newdoc"], _COMMENTS["newpar"]) and "=" in comment[0]
