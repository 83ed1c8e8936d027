"""Words made from other words. Rules propose them, and the generator's lexicon says which exist."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from treeview.resources import table
from treeview.translate.morphology.forms import long_participle
from treeview.translate.morphology.generator import Generator, reflexive_particle, without_particle
from treeview.translate.morphology.tags import retag

# The root vowel of a perfective verb and of its partner: vyr-o-bit, vyr-á-bět.
ROOT_VOWELS = [pair.split(":") for pair in "o:á a:á á:a í:i í:ě ě:í i:í e:í é:e ou:u u:ou ý:y ů:o".split()]
LAST_VOWEL = re.compile("(.*?)(ou|[aáeéěiíouůyý])([^aáeéěiíouůyý]*)")


def aspect_partner(generator: Generator, verb: str) -> str | None:
    """The same verb in the other aspect: udělat ↔ dělat, vyrobit ↔ vyrábět, vrátit_se ↔ vracet_se."""
    bare, is_perfective = without_particle(verb), generator.aspect(verb) == "cpl"
    particle, own, other = reflexive_particle(verb), int(not is_perfective), int(is_perfective)
    for pair in table("morph_aspect_pairs"):
        if pair[own] in (verb, bare):
            return without_particle(pair[other]) + particle
    for partner in _aspect_candidates(bare, own, other):
        if generator.knows(partner, "V") and (generator.aspect(partner) == "cpl") != is_perfective:
            return partner + particle
    return None


def adverb_of(generator: Generator, adjective: str) -> str | None:
    """rychlý → rychle, český → česky. An adverb that is not listed is made only from an adjective that is."""
    candidates = [
        re.sub("(?<=[lszcčšžřj])ě$", "e", adverb) for adverb in _derived("adverb", adjective) if adverb != adjective
    ]
    regular = candidates[0] if candidates and generator.knows(adjective, "A") and adjective[-2:] != "cí" else None
    return _listed("adverb", adjective) or _first_known(generator, candidates, "D") or regular


def adjective_of_noun(generator: Generator, noun: str) -> str | None:
    """škola → školní, Evropa → evropský."""
    candidates = list(_derived("adjective", noun.lower()))
    shortened = (candidate.translate(str.maketrans("áíů", "aio")) for candidate in candidates)
    return _listed("adjective", noun) or _first_known(generator, [*candidates, *shortened], "A")


def other_gender(generator: Generator, noun: str, gender: str) -> str | None:
    """The name of a woman ("F") for that of a man, or the reverse ("M"): učitel ↔ učitelka."""
    if gender + generator.gender(noun) not in ("FM", "MF"):
        return None
    own, other = (1, 2) if gender == "F" else (2, 1)
    listed = [row[other] for row in table("morph_derived") if (row[0], row[own]) == ("feminine", noun)]
    endings = (row for row in table("morph_derivations") if row[0] == "feminine" and noun.endswith(row[own]))
    candidates = [*listed, *(noun.removesuffix(row[own]) + row[other] for row in endings)]
    return next((lemma for lemma in candidates if gender in generator.genders(lemma)), None)


def noun_of_verb(generator: Generator, verb: str) -> str | None:
    """léčit → léčení, psát → psaní, spát → spaní."""
    bare = without_particle(verb)
    if listed := _listed("noun", bare):
        return listed
    participle, past = _form(generator, verb, "s"), _form(generator, verb, "p")
    candidates = [participle + "í", re.sub("án$", "aní", participle)] if participle else []
    for ending, nominal in (("al", "ání"), ("al", "aní"), ("il", "ení"), ("il", "ění"), ("ul", "utí"), ("l", "ní")):
        if past.endswith(ending):
            candidates.append(past.removesuffix(ending) + nominal)
    if bare.endswith("nout"):
        candidates.append(bare.removesuffix("out") + "utí")
    regular = candidates[0] if participle and generator.knows(bare, "V") else None
    return _first_known(generator, candidates, "N") or regular


def passive_adjective(generator: Generator, verb: str) -> str | None:
    """testovat → testovaný."""
    participle = _form(generator, verb, "s")
    return long_participle(participle) if participle and generator.has_passive(without_particle(verb)) else None


def active_adjective(generator: Generator, verb: str) -> str | None:
    """spát → spící. Only imperfective verbs have one, so a perfective verb gets its partner's."""
    imperfective = verb if generator.aspect(verb) == "proc" else aspect_partner(generator, verb)
    they = imperfective and generator.generate(imperfective, retag(pos="V", subpos="B", number="P", person="3"))
    return they.form + "cí" if they else None


def potential_adjective(generator: Generator, verb: str) -> str | None:
    """použít → použitelný: what can be done, as English *-able*."""
    past = _form(generator, verb, "p")
    if not generator.has_passive(verb):
        return None
    stem = past[:-1] if re.search("[aeěiuy]l$", past) else past[:-1] + "i"
    return _first_known(generator, [stem + "telný", stem[:-1] + "itelný"], "A") or (
        stem + "telný" if past.endswith(("al", "il")) else None
    )


def _form(generator: Generator, verb: str, subpos: str) -> str:
    found = generator.generate(verb, retag(pos="V", subpos=subpos, gender="M", number="S"))
    return found.form if found else ""


def _first_known(generator: Generator, lemmas: Iterable[str], pos: str) -> str | None:
    return next((lemma for lemma in lemmas if generator.knows(lemma, pos)), None)


def _listed(kind: str, lemma: str) -> str | None:
    return next((derived for *source, derived in table("morph_derived") if source == [kind, lemma]), None)


def _derived(kind: str, lemma: str) -> Iterator[str]:
    for own_kind, ending, replacements in table("morph_derivations"):
        if own_kind == kind and lemma.endswith(ending):
            yield from (lemma.removesuffix(ending) + replacement for replacement in replacements.split())


@cache
def _aspect_endings() -> list[tuple[str, str]]:
    return [(ending, partner) for ending, partners in table("morph_aspect_endings") for partner in partners.split()]


def _aspect_candidates(verb: str, own: int, other: int) -> Iterator[str]:
    for endings in _aspect_endings():
        if verb.endswith(endings[own]):
            stem = verb.removesuffix(endings[own])
            yield stem + endings[other]
            if root := LAST_VOWEL.fullmatch(stem):
                changed = (vowels[other] for vowels in ROOT_VOWELS if vowels[own] == root[2])
                yield from (root[1] + vowel + root[3] + endings[other] for vowel in changed)
