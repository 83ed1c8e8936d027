"""Keeps a zone's sentence in step with its words, and changes no more of it than the words have changed."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple

from treeview.model import Node, Tree

RESPELLED = 8  # letters by which the text may outrun tokens that it spells otherwise, as " for ``


class Token(NamedTuple):
    """A word, or the words of a multiword token."""

    words: tuple[Node, ...]
    form: str
    is_glued: bool  # to the next one


class Piece(NamedTuple):
    """A token as the sentence spells it."""

    spelling: str
    gap: str


def tokens(tree: Tree) -> list[Token]:
    runs: list[list[Node]] = []
    for word in tree.nodes:
        if runs and runs[-1][-1].flag("fused_with_next") and word["fused_form"] == runs[-1][0]["fused_form"]:
            runs[-1].append(word)
        else:
            runs.append([word])
    return [Token(tuple(run), run[0]["fused_form"] or run[0]["form"], run[-1].flag("no_space_after")) for run in runs]


def token_of(word: Node) -> tuple[Node, ...]:
    """The words of the multiword token that a word is in; or else that word."""
    if not word["fused_form"]:
        return (word,)
    return next(token.words for token in tokens(word.tree) if word in token.words)


def starts(sentence: str, forms: Iterable[str]) -> list[int]:
    """Where each form starts in the sentence, and last the sentence's length."""
    found, done, slack = [], 0, 0
    for form in forms:
        while done < len(sentence) and sentence[done].isspace():
            done += 1
        at = sentence.find(form, done, done + len(form) + slack) if form else -1
        found.append(done if at < 0 else at)
        done, slack = (done, slack + len(form) + RESPELLED) if at < 0 else (at + len(form), 0)
    return [*found, len(sentence)]


def pieces(tree: Tree) -> dict[Node, Piece]:
    """By each token's first word."""
    sentence, own = tree.zone["sentence"] or tree.text(), tokens(tree)
    texts = (sentence[start:end] for start, end in pairwise(starts(sentence, (token.form for token in own))))
    return {t.words[0]: Piece(text.rstrip(), text[len(text.rstrip()) :]) for t, text in zip(own, texts, strict=True)}


def set_glued(word: Node, is_glued: bool) -> None:
    if word.flag("no_space_after") != is_glued:
        word["no_space_after"] = "1" * is_glued


def is_punctuation(form: str) -> bool:
    return bool(form) and not any(map(str.isalnum, form))


@contextmanager
def text_following(tree: Tree, respace: bool = False) -> Iterator[None]:
    """Rewrite the sentence after the words change. With `respace`, punctuation takes its spacing with it."""
    if tree.layer != "a":
        yield
        return
    sentence, before, spelled = tree.zone["sentence"], tokens(tree), pieces(tree)
    yield
    if respace:
        _respace(before, tokens(tree))
    after = tokens(tree)
    if sentence and after != before:
        tree.zone["sentence"] = sentence[: len(sentence) - len(sentence.lstrip())] + _spell(before, after, spelled)


def _successors(row: list[Token]) -> dict[Node, Node | None]:
    firsts = [token.words[0] for token in row]
    return dict(zip(firsts, [*firsts[1:], None], strict=False))


def _respace(before: list[Token], after: list[Token]) -> None:
    closing = {right.words[0] for left, right in pairwise(before) if left.is_glued and is_punctuation(right.form)}
    opening = {token.words[0] for token in before if token.is_glued and is_punctuation(token.form)} - closing
    successors = _successors(before)
    for left, right in pairwise(after):
        if successors.get(left.words[0]) is not right.words[0]:
            set_glued(left.words[-1], left.words[0] in opening or right.words[0] in closing)
    if after and successors.get(after[-1].words[0]):
        set_glued(after[-1].words[-1], before[-1].is_glued)


def _spell(before: list[Token], after: list[Token], spelled: dict[Node, Piece]) -> str:
    old, successors, parts = {token.words[0]: token for token in before}, _successors(before), []
    for token, following in zip(after, _successors(after).values(), strict=True):
        first = token.words[0]
        was = old.get(first)
        parts.append(spelled[first].spelling if was and was.form == token.form else token.form)
        if following is None:
            parts.append(spelled[before[-1].words[0]].gap if before else "")
        elif was and was.is_glued == token.is_glued and successors[first] is following:
            parts.append(spelled[first].gap)
        elif token.form and not token.is_glued:
            parts.append(" ")
    return "".join(parts)
