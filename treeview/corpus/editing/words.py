"""Splitting and joining tokens. The sentence's text stays as it is."""

from treeview.corpus.editing import enhanced
from treeview.corpus.editing.mentions import brackets, join_mentions, split_mentions
from treeview.corpus.editing.multiword import bind, token_attributes, unbind
from treeview.corpus.editing.references import copies, members, redirect, unique, unlink
from treeview.corpus.editing.refusal import EditError, quoted
from treeview.corpus.editing.text import is_punctuation, pieces, set_glued, text_following, token_of
from treeview.model import Node, Record, Value
from treeview.resources.glossary import CZECH_TAG_LENGTH

# What belongs to a word's place in the text, and not to its analysis.
_SURFACE = ("form", "token", "no_space_after", "spaces_after", "fused", "misc", "m.rf", "w.rf", "w/", "form_change")
_PENN_PUNCTUATION = {",": ",", ".": ".", "?": ".", "!": ".", "(": "-LRB-", ")": "-RRB-", "-": "HYPH"}


def split_token(word: Node, caret: int) -> tuple[Node, Node]:
    """Split a word after so many letters, and return the two parts.

    The part that starts as the lemma does, or else the first that is no punctuation, keeps the id and the annotation.
    The other hangs below it, becomes a function word of its t-node and, if it is a word, shares its alignment and its
    named entities.
    """
    form = word["form"]
    if word.tree.layer != "a" or not (form[:caret].strip() and form[caret:].strip()) or caret < 0:
        raise EditError("Place the caret inside a word.")
    with word.bundle.journal.step("Split token"):
        twins = [twin for twin in copies(word) if twin["form"] == form]
        added = {one: _split(one, caret) for one in (word, *twins)}
        for one, part in added.items():
            _share_links(one, part, added)
    return (word, added[word]) if word.precedes(added[word]) else (added[word], word)


def join_tokens(word: Node) -> Node:
    """Join a word with the next one, and return it. The analysis of the higher one stays, and the links of both."""
    following = word.next
    if word.tree.layer != "a" or word.is_root or following is None:
        raise EditError("Only a word that has another after it can be joined.")
    if token_of(word) != token_of(following) and (word["fused_form"] or following["fused_form"]):
        raise EditError(f"{quoted(word)} and {quoted(following)} are in different tokens. Dissolve the multiword one.")
    with word.bundle.journal.step("Join tokens"):
        twins = [twin for twin in copies(word) if twin.next in copies(following)]
        for one in (word, *twins):
            _join(one)
    return word


def _split(word: Node, caret: int) -> Node:
    form, lemma, whole = word["form"], word["lemma"], token_of(word)
    left, right = form[:caret].rstrip(), form[caret:].lstrip()
    keeps_left = _likeness(left, lemma) >= _likeness(right, lemma)
    kept, cut = (left, right) if keeps_left else (right, left)
    with text_following(word.tree):
        part = word.add_child(_guess(word, cut), word if keeps_left else word.previous or word.root)
        first, second = (word, part) if keeps_left else (part, word)
        word["form"] = kept
        if word["token"] == form and " " not in form:  # PDT's w-layer; a space stands between two of its tokens
            word["token"], part["token"] = kept, cut
        if keeps_left:
            part.update({key: word[key] for key in ("no_space_after", "spaces_after")})
            word["spaces_after"] = ""
        set_glued(first, left + right == form)
        if len(whole) > 1:
            bind(sorted((*whole, part), key=lambda one: one.ord), token_attributes(word))
    shorter = (lemma.removesuffix(cut) if keeps_left else lemma.removeprefix(cut)).strip()
    word["lemma"] = shorter or lemma
    for t_node in word.referrers("a/lex.rf"):
        if t_node["t_lemma"] == lemma:
            t_node["t_lemma"] = word["lemma"]
    split_mentions(word, first, second)
    enhanced.copy_basic_edge(part)
    return part


def _likeness(part: str, lemma: str) -> tuple[bool, bool]:
    return not is_punctuation(part), part[:2].lower() == lemma[:2].lower()


def _guess(word: Node, form: str) -> dict[str, Value]:
    """A label for each kind that the word has: the right one for punctuation, and otherwise "unknown"."""
    is_mark, is_positional = is_punctuation(form), len(word["tag"]) == CZECH_TAG_LENGTH
    penn = _PENN_PUNCTUATION.get(form, "") if word.tree.language == "en" else ""
    guesses = {
        "lemma": form,
        "tag": ("Z:" if is_mark else "X@").ljust(CZECH_TAG_LENGTH, "-") if is_positional else penn,
        "upos": "PUNCT" if is_mark else "X",
        "deprel": "punct" if is_mark else "dep",
        "afun": ("AuxX" if form == "," else "AuxG") if is_mark else "Atr",
        "clause_number": word["clause_number"],
    }
    return {"form": form, **{key: value for key, value in guesses.items() if key in word}}


def _share_links(word: Node, part: Node, added: dict[Node, Node]) -> None:
    is_word = not is_punctuation(part["form"])
    for record in word.records("alignment"):
        twin = added.get(word.bundle.find(record.text("counterpart.rf")) or part)
        if twin or is_word:
            part["alignment"] = (*part.records("alignment"), _leading_to(record, twin) if twin else record)
    for referrer, key in word.bundle.links_to(word.id):
        if key in ("a/lex.rf", "a/aux.rf"):
            referrer["a/aux.rf"] = unique((*members(referrer, "a/aux.rf"), part.id))
        elif key == "after.rf" and word.precedes(part):
            referrer[key] = part.id
        elif key == "a.rf" and is_word:
            referrer[key] = tuple(one.id for one in sorted([*referrer.links(key), part], key=lambda one: one.ord))
        elif key == "alignment" and is_word and referrer not in added and referrer not in added.values():
            own = [record for record in referrer.records(key) if record.text("counterpart.rf") == word.id]
            referrer[key] = (*referrer.records(key), *(_leading_to(record, part) for record in own))


def _leading_to(link: Record, counterpart: Node) -> Record:
    return Record({**link, "counterpart.rf": counterpart.id})


def _join(first: Node) -> None:
    second, whole = first.next, token_of(first)
    assert second
    gap = "" if len(whole) > 1 else pieces(first.tree)[first].gap and " "
    head = min((first, second), key=lambda word: (len(list(word.ancestors())), is_punctuation(word["form"])))
    form = first["fused_form"] if len(whole) == 2 else first["form"] + gap + second["form"]
    mentions, lemma = brackets(first) + brackets(second), first["lemma"] + gap + second["lemma"]
    with text_following(first.tree):
        if len(whole) == 2:  # the token is a word again
            unbind(whole)
        _merge(first, second, head)
        first.update({key: second[key] for key in ("no_space_after", "spaces_after", "fused_with_next")})
        first["form"] = form
        if first["token"] and second["token"]:
            first["token"] += f" {second['token']}"
        redirect(second, first)
        second.remove()
    if lemma.lower() == form.lower():
        first["lemma"] = lemma
    join_mentions(first, mentions)
    for t_node in first.referrers("a/lex.rf"):
        unlink(t_node, "a/aux.rf", first)


def _joined_misc(first: tuple[str, ...], second: tuple[str, ...]) -> tuple[str, ...]:
    """A name that both words have gets both values. The spacing is the second's, and mentions are set afterwards."""
    items = [item for item in first if not item.startswith("SpacesAfter=")]
    for item in (item for item in second if item not in items):
        name, equals, value = item.partition("=")
        if equals and (same := [at for at, own in enumerate(items) if own.startswith(name + equals)]):
            items[same[0]] += value if name == "Entity" else f"+{value}"
        else:
            items.append(item)
    return tuple(items)


def _merge(first: Node, second: Node, head: Node) -> None:
    """The first word takes the head's place and analysis, and the lists of both."""
    if head is second:
        first.parent = second.parent
    for child in second.children:
        child.parent = first
    for key in dict.fromkeys([*first.attributes, *second.attributes]):
        own, other = (word.attributes.get(key, "") for word in (first, second))
        if key == "misc":
            first[key] = _joined_misc(members(first, key), members(second, key))
        elif key == "alignment" and other:
            first[key] = unique((*own, *other))
        elif head is second and key != "alignment" and not key.startswith(_SURFACE):
            first[key] = other
    unlink(first, "deps", first)
