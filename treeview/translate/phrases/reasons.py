"""Why each step chose as it did, in plain words."""

from math import exp

from treeview.model import Node
from treeview.resources.glossary import meaning
from treeview.translate.morphology.tags import ANY, category
from treeview.translate.phrases.inflection import Inflection
from treeview.translate.phrases.middle import Middle, gloss
from treeview.translate.phrases.options import Option, Origin
from treeview.translate.syntax import word

MOST_RIVALS = 3
BASES = {
    Origin.TABLE: "in the phrase table",
    Origin.LEMMA: "going by its lemma",
    Origin.DICTIONARY: "in the dictionary",
}


def phrase_reason(option: Option, rivals: list[Option]) -> str:
    if option.origin is Origin.NEGATION:
        return "left out, since Czech negates the verb itself"
    if option.origin is Origin.COPY:
        reason = "kept as it is" if rivals else "in no table, so it passes through"
    else:
        reason = f"gives {_spelled(option)} {BASES[option.origin]}"
    others = ", ".join(map(_spelled, rivals[:MOST_RIVALS]))
    return f"{reason}; in this context it beat {others}" if others else reason


def form_reason(node: Node, middle: Middle, choice: Inflection) -> str:
    """Empty for a word that had nothing to settle."""
    settled = (name for name in ("gender", "number", "case") if category(middle.pattern, name) == ANY)
    codes = ((name, category(choice.tag, name)) for name in settled)
    said = ", ".join(meaning(f"morphcat/{name}", code) for name, code in codes if code not in "-X")
    around = " ".join(one["form"] for one in (node.previous, node, node.next) if one)
    guess = f"{word(node)} is a guess, made like the forms of similar words" if choice.is_guess else ""
    return "; ".join(filter(None, (said and f"{said} fits best in “{around}”", guess)))


def _spelled(option: Option) -> str:
    """With its share of the phrase's translations, as in “v (locative) rok (singular)” 40%."""
    glossed = ((one.lemma, ", ".join(gloss(one.pattern, with_class=False))) for one in option.translation.words)
    text = " ".join(f"{lemma} ({said})" if said else lemma for lemma, said in glossed)
    share = f" {exp(option.translation.forward):.0%}" if option.origin in BASES else ""
    return (f"“{text}”" if text else "nothing") + share
