"""What attributes and their codes mean, in plain words."""

import re
from functools import cache
from typing import NamedTuple

from treeview.resources import table

CZECH_TAG_LENGTH = 15
CZECH_TAG = re.compile(r"[ACDIJNPRTVXZ]\S[-FHIMNQTXYZ][-DPSWX][-1-7X]\S{7}--\S")
PERSEUS_TAG_LENGTH = 9
# A sense number, then a numeric value, categories and a comment: "stát-1_^(státní_útvar)", "Brno_;G", "pět-1`5".
LEMMA_SUFFIX = re.compile(r"(?<=[^\W\d])-\d+(?=$|[_`])|(?<=.)(?:`\w|_[:;,^])")
SAME_CODES = {"mlayer_pos": "morphcat/pos", "cat": "phrase", "label": "functions"}


class Attribute(NamedTuple):
    key: str
    name: str
    layers: str  # where the user is offered to add it
    kind: str  # "text", "closed" or "flag"

    @property
    def phrase(self) -> str:
        """The name inside a sentence."""
        return (
            self.name if self.name[:2].isalpha() and self.name[:2].isupper() else self.name[:1].lower() + self.name[1:]
        )


@cache
def attributes() -> dict[str, Attribute]:
    """The known attributes, in the order in which they are shown."""
    return {row[0]: Attribute(*row) for row in table("glossary_attributes")}


@cache
def _codes() -> dict[str, dict[str, str]]:
    codes: dict[str, dict[str, str]] = {}
    for key, value, words in table("glossary_values"):
        codes.setdefault(key, {})[value] = words
    return codes


def attribute(key: str) -> Attribute:
    return attributes().get(key) or Attribute(key, key.removeprefix("feats/"), "", "text")


def choices(key: str) -> dict[str, str]:
    """The values to offer for an attribute, with their meanings. Empty for free text."""
    return _codes().get("flag" if attribute(key).kind == "flag" else key, {})


def meaning(key: str, value: str, language: str = "") -> str:
    """The value in plain words, or "" where there is nothing to explain."""
    if key in ("tag", "intended_tag", "pos"):
        return _tag(value, language)
    if key == "formeme":
        return _formeme(value)
    if key == "lemma":
        return _lemma_suffix(split_lemma(value, language)[1])
    if key.startswith("morphcat/") and value in (".", "-"):
        return "left open" if value == "." else "does not apply"
    codes = choices(SAME_CODES.get(key, key.removesuffix("[psor]")))
    if value in codes:
        return codes[value]
    if key == "feats/ExtPos":
        return f"acts as {choices('upos')[value]}" if value in choices("upos") else ""
    if key == "ne_type":  # the first letter is the general kind
        return codes.get(value[:1], "")
    if key == "afun" and "|" not in value:  # the Latin and Greek treebanks write SBJ_CO
        return ", ".join(filter(None, (choices("perseus").get(part) or codes.get(part) for part in value.split("_"))))
    if key in ("deprel", "conll/deprel"):
        return choices("deprel").get(value.partition(":")[0]) or choices("afun").get(value, "")
    alternatives = re.split("[|,]", value)
    return " or ".join(codes[one] for one in alternatives) if all(one in codes for one in alternatives) else ""


def is_positional(tag: str, language: str) -> bool:
    """Whether this is a Czech tag. Its shape gives it away even in a zone that is filed under another language."""
    return len(tag) == CZECH_TAG_LENGTH and (language in ("cs", "und") or bool(CZECH_TAG.fullmatch(tag)))


def tag_positions(tag: str, language: str) -> list[tuple[int, str, str, str]]:
    """Number, code, category and meaning of each filled position of a Czech tag. Empty for other tagsets."""
    if not is_positional(tag, language):
        return []
    categories = [entry for entry in attributes().values() if entry.key.startswith("morphcat/")]
    return [
        (number, code, category.name, choices(category.key).get(code, "unknown code"))
        for number, (code, category) in enumerate(zip(tag, categories, strict=True), 1)
        if code not in "-."
    ]


def split_lemma(lemma: str, language: str) -> tuple[str, str]:
    """A Czech lemma and its technical suffix."""
    suffix = LEMMA_SUFFIX.search(lemma) if language == "cs" else None
    return (lemma[: suffix.start()], lemma[suffix.start() :]) if suffix else (lemma, "")


def _tag(tag: str, language: str) -> str:
    if positions := tag_positions(tag, language):
        # "noun, ordinary noun" says one thing twice.
        return ", ".join(words for *_, words in positions if not words.startswith("ordinary"))
    if language in ("la", "grc", "und") and len(tag) == PERSEUS_TAG_LENGTH and "-" in tag:
        words = [choices("perseus tag").get(f"{number}{code}", "") for number, code in enumerate(tag, 1) if code != "-"]
        return ", ".join(words) if all(words) else ""
    return (choices("penn").get(tag) if language in ("en", "und") else "") or choices("upos").get(tag, "")


def _formeme(formeme: str) -> str:
    parts = choices("formeme part")
    word_class, _, rest = formeme.partition(":")
    if word_class not in parts:
        return ""
    function_words, _, form = rest.rpartition("+")
    if function_words == "X":  # the word follows: n:X+ago
        return f"{parts[word_class]} followed by “{form}”"
    with_words = f"with “{function_words.replace('_', ' ')}”" if function_words else ""
    shape = "as adverbial" if form == "adv" else parts.get(form) or choices("feats/Case").get(form.title(), "")
    return " ".join(filter(None, (parts[word_class], with_words, shape)))


def _lemma_suffix(suffix: str) -> str:
    notes = [f"sense {number}" for number in re.findall(r"^-(\d+)", suffix)]
    notes += [f"stands for {value}" for value in re.findall(r"`([^_]+)", suffix)]
    notes += filter(None, map(choices("lemma suffix").get, re.findall(r"_([:;,]\w)", suffix)))
    for comment in re.findall(r"\(([^()]*)\)", suffix):
        notes.append("derived word" if comment.lstrip("^").startswith("*") else comment.replace("_", " "))
    return ", ".join(notes)
