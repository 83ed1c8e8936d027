"""Rules for what the sources are known to get wrong: imperatives, foreign names, a few aspects."""

import re
from collections import Counter

from training.generator.evidence import Seen
from training.generator.fitting import paradigm, spelt_out
from training.generator.plin import Forms, spell

VOWELS = "aáeéěiíoóuúůyý"
SHORTENED = {"á": "a", "é": "e", "í": "i", "ý": "y", "ou": "u"}
SOFTENED = str.maketrans("dtn", "ďťň")
# Gender, ending, and the irregular word to follow.
NAME_MODELS = (
    ("M", "([^uoa]s|[xz])$", "Thomas"),
    ("M", "[gcsz]e$", "George"),
    ("M", "(ie|ee|é)$", "Lee"),
    ("M", f"[^{VOWELS}]e$", "Mike"),
    ("M", "[sc]kij$", "Dostojevskij"),
    ("F", f"([^icšžčřj]e|[^{VOWELS}])$", "Michelle"),
    ("F", "ia$", "Victoria"),
)
PERFECTIVE = "vyzvat shromáždit přimět selhat trefit utkat sníst naverbovat rezignovat poskládat posbírat zacpat ucpat"
ASPECTS = dict.fromkeys(PERFECTIVE.split(), "W") | dict.fromkeys(["prohlubovat", "pravit", "sušit", "spinkat"], "V")


def with_imperative(lemma: str, forms: Forms) -> Forms:
    """A verb of the types prosí and nese with its imperative made from the present: kup, vrať, zjisti."""
    if not re.search("([ieě]t|[sz]t)$", lemma) or lemma.endswith("jíst") or re.search("(^|j)$", forms[9]):
        return forms
    stem = lemma[:-3] + "z" if lemma.endswith(("vědět", "vidět")) else forms[2][:-1]
    if re.search(f"[{VOWELS}](ch|j?[^{VOWELS}])$|[^{VOWELS}][rl][^{VOWELS}]$|(pus|ros)t$", stem):
        stem = re.sub(f"([áéíý]|ou)(?=[^{VOWELS}]+$)", lambda long: SHORTENED[long[0]], stem)
        stem = stem[:-1] + stem[-1].translate(SOFTENED)
        return (*forms[:9], stem, stem + "me", stem + "te")
    return (*forms[:9], stem + "i", spell(stem + "ěme"), spell(stem + "ěte"))


def foreign_name(lemma: str, gender: str, seen: Seen, irregular: dict[tuple[str, str], Forms]) -> Forms | None:
    """The forms of a name by the model for its ending, unless the corpora show others."""
    for kind, ending, model in NAME_MODELS:
        if kind == gender and lemma.istitle() and re.search(ending, lemma):
            forms = spelt_out(lemma, paradigm(model, kind, irregular[model, kind]))
            attested = {form for counts in seen.values() for form in counts}
            return forms if attested <= {form.lower() for form in forms} else None
    return None


def is_declinable_name(lemma: str, gender: str) -> bool:
    return lemma.istitle() and (gender in "MF" if lemma[-1] == "a" else gender == "M" and lemma[-1] not in VOWELS)


def declined_only(lemma: str, gender: str, seen: Seen) -> Seen:
    """Without the oblique cases in which a writer left a declinable name as it is (s Obama)."""
    if not is_declinable_name(lemma, gender):
        return seen
    others = {
        slot: Counter({f: n for f, n in forms.items() if slot == 0 or f != lemma.lower()})
        for slot, forms in seen.items()
    }
    return {slot: forms for slot, forms in others.items() if forms}


def with_long_dative(lemma: str, forms: Forms) -> Forms:
    """Petrovi is right anywhere, while the commoner Petru is right only before a surname."""
    if (
        not lemma.istitle()
        or lemma.endswith(("ec", "ůh"))
        or not re.search("(?<!ov)i$|(?<!m)u$", forms[2])
        or forms[2] == lemma
    ):
        return forms
    dative = forms[2][:-1] + "ovi"
    return (*forms[:2], dative, *forms[3:5], dative, *forms[6:])
