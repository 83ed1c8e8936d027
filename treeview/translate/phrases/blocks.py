"""The blocks of both steps. The middle language has a zone of its own, with a node above the words of each phrase."""

from collections.abc import Collection
from functools import cache
from pathlib import Path

from treeview.errors import TreeviewError
from treeview.model import Node, Zone, ZoneName
from treeview.resources import MODELS, mapping, words
from treeview.translate.analysis.alignment import counterparts
from treeview.translate.block import Run, block
from treeview.translate.morphology.numbers import czech_number
from treeview.translate.morphology.tags import LENGTH, retag
from treeview.translate.phrases.english import english_words
from treeview.translate.phrases.middle import FOLDER, FOREIGN, Middle
from treeview.translate.syntax import word
from treeview.translate.synthesis.phrases import is_quote
from treeview.translate.tuning.weights import read_weights

PHRASE_BEAM, REORDERING, FORM_BEAM = 16, 6, 8


def weights_file(step: str) -> Path:
    """They are not estimated from a treebank, so ours serve a user's models too."""
    return MODELS / FOLDER / f"{step}.weights"


@cache
def step_weights(step: str, features: Collection[str]) -> dict[str, float]:
    return read_weights(weights_file(step), step, features)


@block("phrases.translate")
def translate(zone: Zone, run: Run, source: str, beam: int = PHRASE_BEAM, reordering: int = REORDERING) -> None:
    """Cut the English into phrases, and translate each into Czech lemmas that keep number, tense, degree and negation:
    *the dogs* → *pes*, plural. A search weighs the phrase table against what sounds usual in this middle language.
    """
    from treeview.translate.phrases.reasons import phrase_reason
    from treeview.translate.phrases.search import FEATURES, PhraseSearch

    english = zone.bundle.zones[ZoneName.parse(source)]
    if "a" not in english.trees:
        raise TreeviewError("two-step translation needs the English words, and this sentence has only a t-tree")
    if "a" in zone.trees:  # left behind by a translation that was deleted
        zone.remove_tree("a")
    given, root = english.trees["a"].nodes, zone.add_tree("a").root
    weights = step_weights("phrases", FEATURES)
    search, reached = PhraseSearch(english_words(english), run.models, weights, reordering), 0
    for option in next(search.paths(max(beam, 1)))[0]:
        own = given[option.start : option.end]
        phrase = root.add_child({"phrase": " ".join(node["form"] for node in own)})
        for node in own:
            phrase.align(node, "phrase")
        moved = "; the phrases change places here" if option.start != reached else ""
        run.explain(phrase, phrase_reason(option, search.rivals(option)) + moved)
        for middle, place in zip(option.translation.words, option.sources(), strict=True):
            node = phrase.add_child({"lemma": middle.lemma, "tag": middle.pattern})
            if place is not None:
                node.align(given[place], "int")
        reached = option.end
    zone["sentence"] = " ".join(node["lemma"] for node in root.tree.nodes if "lemma" in node)


@block("phrases.copy_words")
def copy_words(zone: Zone, run: Run, source: str) -> None:
    """Start the Czech sentence from the words of the middle language, in their order."""
    root = zone.add_tree("a").root
    for middle in zone.bundle.zones[ZoneName.parse(source)].trees["a"].nodes:
        if "lemma" in middle:
            node = root.add_child({"lemma": middle["lemma"], "tag": middle["tag"], "unattached": "1"})
            node.align(middle, "copy")
            for english in counterparts(middle):
                node.align(english, "int")


@block("phrases.numbers", layer="a")
def numbers(node: Node, run: Run) -> None:
    """Write numbers the Czech way: *3.5* → *3,5*, *1,200* → *1 200*."""
    if _is_copy(node, "lemma") and (written := czech_number(node["lemma"])) != node["lemma"]:
        run.explain(node, f"{word(node)} is written “{written}”")
        node["lemma"] = written


@block("phrases.stray_commas", layer="a")
def stray_commas(node: Node, run: Run) -> None:
    """Drop a comma that a phrase brought to the start of a sentence or a quotation, or just before another mark."""
    before, after = node.previous, node.next
    if node["lemma"] != "," or any(english["form"] == "," for english in counterparts(node)):
        return
    opens = (
        not before
        or before["lemma"] in words("comma_repellers")
        or (is_quote(before) and before.flag("no_space_after"))
    )
    if opens or not after or after["lemma"] in words("closing_marks"):
        run.explain(node.root, "a comma had nothing to separate")
        node.remove()


@block("phrases.inflect")
def inflect(zone: Zone, run: Run, source: str, beam: int = FORM_BEAM) -> None:
    """Settle case and agreement: of the forms that each word can have, take those that the word and tag models like
    best together. The role of the English word, such as object, is a hint. *v malý zahrada* → *v malé zahradě*.
    """
    from treeview.translate.phrases.inflection import FEATURES, inflected
    from treeview.translate.phrases.reasons import form_reason

    nodes, sentence = zone.trees["a"].nodes, words_to_inflect(zone, source)
    chosen, _ = next(inflected(sentence, run.models, step_weights("forms", FEATURES), max(beam, 1)))
    for node, (middle, _), choice in zip(nodes, sentence, chosen, strict=True):
        form, tag = choice.form, choice.tag
        if tag.startswith("RV") and middle.lemma in mapping("vocalization"):  # a rule does this better
            form, tag = middle.lemma, retag(tag, subpos="R")
        node.update({"form": form, "tag": tag})
    for node, (middle, _), choice in zip(nodes, sentence, chosen, strict=True):
        if reason := form_reason(node, middle, choice):
            run.explain(node, reason)


@block("phrases.sentence_starts", layer="a")
def sentence_starts(node: Node, run: Run) -> None:
    """Where a line holds several sentences, mark the first word of each, so that it gets its capital."""
    ends = counterparts(node.previous) if node.previous else ()
    if any(end.next and end.next.flag("starts_sentence") for end in ends):
        node["starts_sentence"] = "1"
        run.explain(node, "a new English sentence starts here")


@block("phrases.spaces", layer="a")
def spaces(node: Node, run: Run) -> None:
    """Keep together what English writes together, if it came through in one piece: *F-16*, *Rolls-Royce*."""
    following = node.next
    if not following or following["form"] == "%":
        return
    hyphens = [one for one in (node, following) if one["form"] == "-"]
    is_joined = any(one.flag("no_space_after") and one.next in counterparts(following) for one in counterparts(node))
    is_whole = is_joined and _is_copy(node, "form") and _is_copy(following, "form")
    if any(map(_is_hyphen, hyphens)) if hyphens else is_whole:
        node["no_space_after"] = "1"
        run.explain(node, f"English has no space between {word(node)} and {word(following)}")


def words_to_inflect(zone: Zone, source: str) -> list[tuple[Middle, str]]:
    """Each with the role of its English word."""
    english = zone.bundle.zones[ZoneName.parse(source)]
    roles = {node: own.role for node, own in zip(english.trees["a"].nodes, english_words(english), strict=True)}
    return [
        (
            Middle(node["lemma"], node["tag"] if len(node["tag"]) == LENGTH else FOREIGN),
            next((roles[one] for one in counterparts(node) if one in roles), ""),
        )
        for node in zone.trees["a"].nodes
    ]


def _is_copy(node: Node, key: str) -> bool:
    return any(english["form"] == node[key] for english in counterparts(node))


def _is_hyphen(node: Node) -> bool:
    """Rather than a dash: it stands between the parts of an English compound, which may be one token."""
    before, own, after = (counterparts(one) if one else [] for one in (node.previous, node, node.next))
    if marks := [english for english in own if english["form"] == "-"]:
        return any(mark.flag("no_space_after") and mark.previous in before and mark.next in after for mark in marks)
    return any("-" in english["form"].strip("-") for english in (*before, *own, *after))
