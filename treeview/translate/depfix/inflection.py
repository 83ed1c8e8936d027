"""Changing a word's form safely, with the analyser's signal to confirm or veto the change."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from treeview.model import Node
from treeview.translate.block import Run
from treeview.translate.depfix.confidence import doubt, log_odds
from treeview.translate.depfix.edits import Edit, form, spell
from treeview.translate.depfix.firing import Firing, fix, respelling
from treeview.translate.depfix.guards import attributes, counterpart, is_name, is_noun, lower, named, of
from treeview.translate.morphology.tags import ANY, LENGTH, category, matches, retag

if TYPE_CHECKING:
    from treeview.translate.morphology.generator import Form

KEPT = {"N": "gender number case negation", "V": "subpos gender number person tense negation"}
KEPT_BY_OTHERS = "subpos gender number case possgender possnumber person grade negation"
INFLECTED = ("gender", "number", "case", "person", "negation")
ENGLISH_NUMBERS = {"NNS": "P", "NNPS": "P", "PDT": "P", "NN": "S", "NNP": "S", "VBZ": "S"}
LEAST_DOUBT_IN_TAG = 0.25  # the tagger sometimes gives a wrong form the tag that it ought to have


class Inflection(NamedTuple):
    form: Form
    categories: dict[str, str]


def intended(node: Node) -> list[tuple[str, float]]:
    """The tags that the analyser thinks were meant, the likeliest first."""
    parts = node["intended_tags"].split()
    found = zip(parts[::2], map(float, parts[1::2]), strict=True)
    return [(tag, probability) for tag, probability in found if len(tag) == LENGTH]


def support(node: Node, **categories: str) -> float:
    """How likely it is that the word was meant to have these categories."""
    pattern = retag(**categories)
    return sum(probability for tag, probability in intended(node) if matches(tag, pattern))


def english_number(node: Node) -> str:
    english = counterpart(node)
    return ENGLISH_NUMBERS.get(english["tag"], "") if english else ""


def is_colloquial(node: Node) -> bool:
    """Common Czech endings are a choice of style, and no error: *dobrej*, *novýho*, *s klukama*."""
    endings = ("ama", "ema") if is_noun(node) else ("ej", "ejch", "ejm", "ýho", "ýmu", "ýma", "ejma")
    return of(node, "variant") in "67" or (lower(node).endswith(endings) and lower(node) != node["lemma"].lower())


def inflected(node: Node, run: Run, **categories: str) -> Form | None:
    """The word with some categories changed. None if there is no such form, or if it may be another word's."""
    if len(node["tag"]) != LENGTH:  # an untranslated word gets an English tag
        return None
    if form(node)[1:] != lower(node)[1:] and not (form(node).isupper() and node["lemma"].islower()):  # *MoDem*
        return None
    kept = {name: of(node, name) for name in KEPT.get(of(node, "pos"), KEPT_BY_OTHERS).split()}
    own = retag(pos=of(node, "pos"), **{name: ANY if code in "-X" else code for name, code in kept.items()})
    generator, lemma, written = run.models.generator, node["lemma"], lower(node)
    if is_noun(node) and not generator.generate(lemma, own):  # a wrong context misleads the tagger about gender
        own = retag(own, gender=ANY)
    same, found = generator.generate(lemma, own), generator.generate(lemma, retag(own, **categories))
    stem = max(len(written) - 3, 2)
    if found is None or same is None or same.form.lower()[:stem] != written[:stem]:
        return None
    # *Stát* is three verbs with one lemma.
    is_ambiguous = lemma == "stát" and of(node, "pos") == "V"
    return None if is_ambiguous and not found.form.removeprefix("ne").startswith(("stal", "stan")) else found


def reinflect(
    node: Node,
    run: Run,
    reason: str,
    governor: Node | None = None,
    cues: Mapping[str, float] | None = None,
    confidence: float | None = None,
    **allowed: str,
) -> Firing | None:
    """Give a word the categories; `number="SP"` allows either. Where the form fits already, only the tag changes."""
    if is_colloquial(node):
        return None
    allowed = {name: codes for name, codes in allowed.items() if codes not in "-X"}
    options = [dict(zip(allowed, codes, strict=True)) for codes in product(*allowed.values())]
    fits = any(matches(node["tag"], retag(**option)) for option in options) if len(node["tag"]) == LENGTH else True
    is_mistagged = fits and _contradicts_its_tag(node, run)
    if fits and ((doubt(node) < LEAST_DOUBT_IN_TAG and not is_mistagged) or respelling(node)):
        return None
    found = sorted(_inflections(node, run, options), key=lambda option: -_preference(node, option.categories))
    written = lower(node)
    for option in found:  # the number switch: the form is right, in a number that English does not rule out
        number = option.categories.get("number", "")
        if option.form.form.lower() == written and (option is found[0] or english_number(node) in ("", number)):
            node["tag"] = option.form.tag
            return None
    if not found:
        return None
    best = found[0]
    if not confidence and best.form.guessed and is_name(node) and written == lower(counterpart(node) or node.root):
        return None  # a foreign name may well stay as it is
    cues = {**_signal(node, best, governor, run), "tag fits": fits, **(cues or {})}
    if is_mistagged:  # then the analyser has overlooked the ending, and its other opinions say little
        cues = {"contradicts its tag": 1, f"mistagged {node['tag'][:2]}": 1, "mistagged, doubt": doubt(node)}
    change = changes(node["tag"], best.form.tag)
    entailed = _agreeing(node, best.form.tag, run) if is_noun(node) else []
    cues["attributes to follow"] = len(entailed)
    firing = fix(node, run, reason, [spell(node, best.form.form)], governor, cues, change, confidence, entailed)
    if firing:
        node["tag"] = best.form.tag
    return firing


def follow(node: Node, run: Run, reason: str, governor: Node, cause: Firing, **categories: str) -> None:
    """Carry a fix over to a word that it cannot go without. That word had its say in the fix's confidence."""
    found = inflected(node, run, **categories)
    if found is None:
        return
    edits, change = [spell(node, found.form)], changes(node["tag"], found.tag)
    if found.form.lower() == lower(node) or fix(node, run, reason, edits, governor, None, change, cause.confidence):
        node["tag"] = found.tag


def changes(old: str, new: str) -> str:
    """The categories in which two tags differ: "genitive → locative"."""
    differing = [name for name in INFLECTED if not matches(old, retag(**{name: category(new, name)}))]
    if old[8] != new[8] and "-" not in (old[8], new[8]):
        differing.append("tense")
    pairs = [[_plain(name, tag) for name in differing] for tag in (old, new)]
    return " → ".join(" ".join(filter(None, pair)) for pair in pairs) if differing else ""


def categories_of(node: Node, tag: str) -> dict[str, str]:
    """The categories of a tag that the word can take over. A noun keeps its gender."""
    names = ("number", "case") if is_noun(node) else INFLECTED[: 4 if of(node, "pos") == "V" else 3]
    return {name: category(tag, name) for name in names if category(tag, name) not in "-X"}


def _agreeing(noun: Node, tag: str, run: Run) -> list[Edit]:
    """The changes to a noun's attributes, were it to have this tag."""
    agreement = {name: category(tag, name) for name in ("gender", "number", "case")}
    own = (child for child in attributes(noun) if child.parent is noun and of(child, "case") != "X")
    found = {child: inflected(child, run, **agreement) for child in own}
    return [spell(child, new.form) for child, new in found.items() if new and new.form.lower() != lower(child)]


def _contradicts_its_tag(node: Node, run: Run) -> bool:
    """Whether the word is written as another of its forms, where its tag has no variants: *který* as a feminine."""
    tag, written = node["tag"], lower(node)
    if tag.startswith("VB") and written in ("je", "jsou"):
        return (written == "je") != (of(node, "number") == "S")
    has_one_form = tag[:2] == "NN" and (tag[3:5] in ("P2", "S4", "S7") or (tag[4] == "6" and written == node["lemma"]))
    if not (tag.startswith(("AA", "P4")) or has_one_form) or is_name(node):
        return False
    if written.endswith(("ý", "ým")) and of(node, "pos") == "A":  # *nový auto* is Common Czech
        return False
    own = inflected(node, run)
    if own is None or own.guessed or own.form.lower() == written:
        return False
    genders = of(node, "gender") if is_noun(node) else "MIFN"
    others = (inflected(node, run, gender=g, number=n, case=c) for g, n, c in product(genders, "SP", "123467"))
    return any(other and other.form.lower() == written for other in others)


def _plain(name: str, tag: str) -> str:
    code = category(tag, name)
    if tag[2:4] == "QW" and name in ("gender", "number"):  # nearly always this, and not the neuter plural
        code = {"gender": "F", "number": "S"}[name]
    return named(name, code)


def _inflections(node: Node, run: Run, options: list[dict[str, str]]) -> Iterator[Inflection]:
    return (Inflection(found, option) for option in options if (found := inflected(node, run, **option)))


def _preference(node: Node, categories: dict[str, str]) -> float:
    """A noun's case and number are chosen together with its attributes; a wrong case often hides the number."""
    shared = {name: code for name, code in categories.items() if name in ("number", "case")}
    phrase = [support(child, **shared) for child in attributes(node)] if is_noun(node) else []
    number = categories.get("number")
    usual = 0.02 * (number == english_number(node)) + 0.01 * (number == of(node, "number"))
    return support(node, **categories) + 0.3 * max(phrase, default=0) + usual


def _signal(node: Node, best: Inflection, governor: Node | None, run: Run) -> dict[str, float]:
    """What the analyser says of the word, of its attributes and of its governor."""
    meant = {best.form.form.lower(): 0.0, lower(node): 0.0}
    for tag, probability in intended(node):
        found = inflected(node, run, **categories_of(node, tag)) if tag[0] == of(node, "pos") else None
        if found and found.form.lower() in meant:
            meant[found.form.lower()] += probability
    new, old = meant.values()
    number, english = category(best.form.tag, "number"), english_number(node)
    cues = {
        "new form": 1.0,
        "doubt": log_odds(doubt(node)),
        "plain doubt": doubt(node),
        "new form meant": log_odds(new),
        "plain new form meant": new,
        "old form meant": log_odds(old),
        "guessed": best.form.guessed,
        "name": is_name(node),
        "unaligned": counterpart(node) is None,
        f"part of speech {node['tag'][: 2 if of(node, 'pos') == 'V' else 1]}": 1.0,
        "changes number": {number, of(node, "number")} == {"S", "P"},
        "against English number": {number, english} == {"S", "P"},
        "changes person": "person" in best.categories and best.categories["person"] != of(node, "person"),
        "spelt as in English": lower(node) == lower(counterpart(node) or node.root),
        "fixed before": respelling(node) is not None,
    }
    if is_noun(node) and (phrase := attributes(node)):
        agreement = {name: category(best.form.tag, name) for name in ("number", "case")}
        cues["attributes"] = 1.0
        cues["attributes agree"] = sum(log_odds(support(child, **agreement)) for child in phrase) / len(phrase)
        cues["attributes doubted"] = log_odds(max(map(doubt, phrase)))
        agreeing = [doubt(child) for child in phrase if support(child, **agreement) > 0.5]
        cues["phrase doubted"] = max(0, max(agreeing, default=0) - doubt(node))
        cues["attributes fit already"] = any(matches(child["tag"], retag(**agreement)) for child in phrase)
    if governor and (cause := respelling(governor)):
        cues |= {"follows a fix": 1.0, "confidence of that fix": log_odds(cause.confidence) * 2}
    elif governor:
        cues["governor doubted"] = doubt(governor)
    return cues
