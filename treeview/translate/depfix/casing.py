"""Capital letters, by the source and by how Czech usually writes the word."""

import math
from collections.abc import Mapping

from treeview.model import Node, Tree, Zone
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.depfix.confidence import UNFITTED
from treeview.translate.depfix.edits import Edit, form, recase
from treeview.translate.depfix.firing import fix
from treeview.translate.depfix.guards import (
    QUOTES,
    capitalize,
    counterpart,
    is_opening,
    lower,
    of,
    shared_start,
    translation,
)
from treeview.translate.depfix.tokens import source_tree
from treeview.translate.syntax import folded, word


@block("depfix.truecasing")
def truecasing(zone: Zone, run: Run, source: str) -> None:
    """Give a word the capitals of the same word in the source: *v peci* → *v Peci*, *Ods* → *ODS*."""
    tree = source_tree(zone, source)
    spelt = {folded(english["form"]): english for english in tree.nodes if not _opens(english)}
    for node in zone.trees["a"].nodes:
        english = counterpart(node)
        if not (english and _is_same_word(node, english)):
            english = spelt.get(folded(node["form"])) if len(node["form"]) > 3 else None
        if english is None or not node["form"][0].isalpha() or form(node) == (cased := _cased_like(node, english)):
            continue
        inside = form(node)[1:] != cased[1:]
        if (_opens(node) or _opens(english)) and (not inside or cased[0].islower()):
            continue
        if cased[0].isupper() and {folded(node["lemma"]), lower(english)} & words("never_capitalized"):
            continue
        kind = "capitals inside" if inside else "capital" if cased[0].isupper() else "small letter"
        if kind == "capitals inside" and form(node)[1:] != lower(node)[1:]:
            kind = "other capitals"
        found = _cues(node, english, run) | {"same letters": folded(node["form"]) == folded(english["form"])}
        cues = {kind: 1, **{f"{kind}, {name}": value for name, value in found.items()}}
        is_plain = kind == "capital" and _is_plainly_a_name(found)
        _fix_name(node, run, f"the source writes {word(english)}", recase(node, cased), cues, is_plain)


@block("depfix.name_capital", layer="a")
def name_capital(node: Node, run: Run) -> None:
    """Begin a translated name with a capital: *ve spojených státech* → *ve Spojených státech*."""
    english = counterpart(node)
    if not (english and node["form"][0].islower() and of(node, "pos") in "NA") or _opens(node):
        return
    if not english["form"][0].isupper() or _is_same_word(node, english):
        return
    cues = _cues(node, english, run)
    is_usual = max(cues["capital usual"], cues["capital usual in the pair"], cues["known as a name"]) > 0
    if is_usual or (cues["English name"] and (cues["before a capital"] or not cues["known in lower case"])):
        reason = f"it translates the name {word(english)}, and Czech writes that with a capital"
        _fix_name(node, run, reason, capitalize(node), cues, _is_plainly_a_name(cues))


@block("depfix.first_capital")
def first_capital(zone: Zone, run: Run, source: str) -> None:
    """Begin a sentence or a quoted one with a capital, unless the source does not: *řekl: "je to* → *řekl: "Je to*."""
    theirs = _beginnings(source_tree(zone, source))
    for place, own in _beginnings(zone.trees["a"]).items():
        if len(own) != len(theirs[place]):
            continue
        for node, english in zip(own, theirs[place], strict=True):
            if not (form(node)[0].isalpha() and form(node)[1:] == lower(node)[1:]):
                continue
            is_plain = english["form"] == "I" or english["tag"].startswith("NNP")  # a capital that says nothing
            cues = {place: 1, f"{place}, English name": is_plain}
            if form(node)[0].islower() and english["form"][0].isupper():
                confidence = UNFITTED if node.ord == english.ord == 1 and not is_plain else None
                fix(
                    node, run, f"the source has a capital {place}", [capitalize(node)], cues=cues, confidence=confidence
                )
            elif (
                place == "after a colon"
                and form(node)[0].isupper()
                and english["form"].islower()
                and node["lemma"].islower()
            ):
                reason = f"the source has a small letter {place}"
                fix(node, run, reason, [recase(node, lower(node))], cues={"lowered": 1})


def _fix_name(node: Node, run: Run, reason: str, edit: Edit, cues: Mapping[str, float], is_plain: bool) -> None:
    """A plain name needs its capital however sound the rest of the line is."""
    if not fix(node, run, reason, [edit], cues=cues) and is_plain:
        fix(node, run, reason, [edit], confidence=UNFITTED)


def _is_plainly_a_name(cues: Mapping[str, float]) -> bool:
    is_foreign = cues.get("same letters") and not cues["known in lower case"]
    is_usual = cues["capital usual"] > 2 or cues["capital usual in the pair"] > 1  # 400 and 20 times as often
    return bool(cues["English name"] and (is_foreign or is_usual or cues["known as a name"]))


def _beginnings(tree: Tree) -> dict[str, list[Node]]:
    found: dict[str, list[Node]] = {"at the start": [], "at the start of the quotation": [], "after a colon": []}
    start, quotation, colon = found.values()
    for node in tree.nodes:
        before = node.previous
        if not node["form"][0].isalnum():
            continue
        if not start:
            start.append(node)
        elif before and before["form"] in QUOTES and before.flag("no_space_after"):
            quotation.append(node)
        elif before and before["form"] == ":" and not before.flag("no_space_after"):
            colon.append(node)
    return found


def _opens(node: Node) -> bool:
    """Whether the word would have a capital in any case."""
    before = node.previous
    is_quoted = before is not None and before["form"] in QUOTES and before.flag("no_space_after")
    return is_opening(node) or (before is not None and before["form"] == ":") or (is_quoted and not _is_named(node))


def _is_named(node: Node) -> bool:
    return node["tag"].startswith(("NN", "X"))


def _is_same_word(node: Node, english: Node) -> bool:
    """The same but for accents and a Czech ending."""
    czech, theirs = folded(node["form"]), folded(english["form"])
    shared = shared_start(czech, theirs)
    is_inflected = shared >= max(len(theirs) - 1, 3) and len(czech) - shared <= 5
    return czech == theirs or is_inflected or folded(node["lemma"]) == folded(english["lemma"])


def _has_lost_capital(node: Node) -> bool:
    """Whether the system wrote a name of the source in small letters. One that does so once does it again."""
    english = counterpart(node) if (node["original_form"] or node["form"]).islower() else None
    return english is not None and english["tag"].startswith("NNP") and _is_same_word(node, english)


def _cased_like(node: Node, english: Node) -> str:
    model, letters = form(english), lower(node)
    if model.isupper() and 1 < len(model) < len(letters):  # an acronym with an ending
        model = model[0]
    return "".join(letter.upper() if model[at : at + 1].isupper() else letter for at, letter in enumerate(letters))


def _cues(node: Node, english: Node, run: Run) -> dict[str, float]:
    from treeview.translate.depfix.capitals import Capitals, pair_key

    capitals, generator = run.models.load(Capitals, "depfix"), run.models.generator
    upper, small = capitals.counts(lower(node))
    pair = capitals.counts(pair_key(form(node), form(node.next))) if node.next else (0, 0)
    lemma, long = node["lemma"].lower(), [other for other in english.tree.nodes if len(other["form"]) > 3]
    beside = [other for other in (english.previous, english.next) if other and other["tag"].startswith("NNP")]
    before, partners = node.previous, [translation(other, node) for other in beside]
    return {
        "capital usual": math.log((upper + 0.5) / (small + 0.5)) / 3,
        "never with a capital": not upper,
        "capital usual in the pair": math.log((pair[0] + 0.5) / (pair[1] + 0.5)) / 3,
        "known in lower case": generator.knows(lemma),
        "known as a name": generator.knows(lemma.capitalize()) and not generator.knows(lemma),
        "tagged as a name": node["lemma"][0].isupper(),
        "adjective": of(node, "pos") == "A",
        "function word": of(node, "pos") in "RJPVT",
        "English name": english["tag"].startswith("NNP"),
        "English person": any(t_node.flag("is_name_of_person") for t_node in english.referrers("a/lex.rf")),
        "after a given name": bool(before and before["tag"][:3] in ("NNM", "NNF") and before["lemma"][0].isupper()),
        "headline": sum(other["form"][0].isupper() for other in long) > 0.7 * len(long),
        "beside a kept name": any(czech and _is_same_word(czech, o) for czech, o in zip(partners, beside, strict=True)),
        "after a capital": bool(before and before["form"][0].isupper() and not is_opening(before)),
        "lost capitals": math.log1p(sum(_has_lost_capital(other) for other in node.tree.nodes if other is not node)),
        "proper noun": node["upos"] == "PROPN",
        "before a capital": bool(node.next and node.next["form"][0].isupper()),
    }
