"""Blocks that list the Czech lemmas of each node, and rule out those that cannot stand there."""

from collections.abc import Callable

from treeview.model import Node, Record, Zone
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.syntax import effective_parent, lex, word
from treeview.translate.transfer.candidates import LEMMAS, Chances, logprob, mixed, normalized, source
from treeview.translate.transfer.names import feminine
from treeview.translate.transfer.questions import NOTHING, Source, lemma_answer, lemma_headword, lexeme, word_class
from treeview.translate.transfer.reshaping import is_pinned

RARE = 6  # a word seen so many times gives the corpus half of its full weight
USUAL = 0.4  # the share of its translations from which one is usual for a word
MERGED = 0.4  # the share of its occurrences in which a pair must have become one word
PHRASE = "merged_words"  # on a node that stands for several English ones: its headword in the table of phrases


@block("transfer.lemma_candidates")
def lemma_candidates(
    zone: Zone, run: Run, maxent: float = 1.0, static: float = 0.1, dictionary: float = 0.05, derivation: float = 0.03
) -> None:
    """List the Czech lemmas of each word: *treat* → *léčba*, *léčit*. An unknown word gets none, and stays.

    The parameters weigh the classifier, which sees the English context; relative frequency; the dictionary; and words
    derived from other translations. The rarer a word was in the corpus, the more the last two count.
    """
    from treeview.translate.transfer.lexicon import lexicon

    nodes = [node for node in zone.trees["t"].nodes if node["t_lemma_origin"] != "rule" and source(node) is not node]
    if not nodes:
        return
    model, known = run.models.transfer, lexicon(run.models)
    english = Source(source(nodes[0]).tree.zone, run.models)
    lemmas = [(_english_lemma(node), word_class(source(node))) for node in nodes]
    questions = [english.lemma_question(source(node)) for node in nodes]
    questions = [
        question._replace(headword=lemma_headword(*own)) for question, own in zip(questions, lemmas, strict=True)
    ]
    names = [node for node in nodes if word_class(source(node)) == "NNP"]
    fates = dict(zip(names, model.names.answer([english.name_question(source(node)) for node in names]), strict=True))
    for node, (lemma, kind), chances in zip(nodes, lemmas, model.lemmas.answer(questions), strict=True):
        counts = model.lemmas.counts.outcomes(lemma_headword(lemma, kind))
        trust = (seen := sum(counts.values())) / (seen + RARE)
        models = {"maxent": (maxent * trust, chances), "static": (static * trust, normalized(counts))}
        models["dictionary"] = (dictionary, known.dictionary(lemma, kind))
        if trust < 0.5:
            route, derived = known.derived(lemma, kind)
            models[f"derivation {route}"] = (derivation, derived)
        if node in fates:
            models["name"] = (max(0.05, 1 - trust) / 2, _as_name(node, fates[node], known.plain(lemma, "NN")))
        if node[PHRASE]:
            models["phrase"] = (2, merged_lemmas(node, node[PHRASE], run))
        models["conversion"] = (derivation, known.conversions(source(node), mixed(models.values())))
        LEMMAS.propose(node, models)
        best = LEMMAS.live(node)[:1]
        outcome = (
            f"is likeliest to be “{best[0]['t_lemma']}” ({best[0]['origin']})" if best else "is unknown, and stays"
        )
        run.explain(node, f"{word(source(node))} {outcome}")


@block("transfer.omissions", layer="t")
def omissions(node: Node, run: Run, chance: float = 0.6) -> None:
    """Leave out a small word that translators do without in this context: *he raised his hand* → *zvedl ruku*."""
    nothing = next((found for found in LEMMAS.live(node) if LEMMAS.answer(found) == NOTHING), None)
    if not nothing:
        return
    is_needed = node.children or node.flag("is_member") or node.parent.is_root or node.flag("is_reflexive")
    # Translators drop content words too, but only where they have said it another way.
    is_needed = is_needed or source(node)["formeme"] == "n:subj" or word_class(source(node)) not in ("PR", "DT", "RB")
    if 2 ** logprob(nothing) > chance and not is_needed and not is_pinned(node):
        run.explain(node.parent, f"Czech needs no word for {word(lex(source(node)))} here")
        node.remove()
    elif len(LEMMAS.live(node)) > 1:
        LEMMAS.cut(node, run, lambda candidate: candidate is nothing)
    else:
        node[LEMMAS.key] = ""


@block("transfer.aspect_filter", layer="t")
def aspect_filter(node: Node, run: Run) -> None:
    """A perfective verb has no present, so *they say* is *říkají* and not *řeknou*. Nor can it follow *begin*."""
    is_plain = node["gram/verbmod"] == "ind" and node["gram/deontmod"] == "decl" and not node.flag("is_passive")
    # After *if* and *when*, the English present often means the future.
    is_present = node["gram/tense"] == "sim" and is_plain and not _may_be_future(node)
    phase = effective_parent(source(node))
    is_phased = lexeme(phase) in words("phase_verbs") and node["formeme"] in ("v:to+inf", "v:ger")
    if is_present or is_phased:
        aspect = run.models.generator.aspect
        reason = "the present needs an imperfective verb" if is_present else f"{word(phase)} needs an imperfective verb"
        _cut_verbs(node, run, lambda verb: aspect(verb) == "cpl" and verb not in words("timeless_verbs"), reason)
    if lex(source(node))["tag"] == "VBG" and formeme(source(node)).is_finite:
        _cut_verbs(node, run, words("habitual_verbs").__contains__, "it is going on now")


@block("transfer.passive_filter", layer="t")
def passive_filter(node: Node, run: Run) -> None:
    """A passive needs a verb that has one, or a reflexive verb that means it: *was born* → *narodil se*."""
    if node.flag("is_passive"):
        has_passive = run.models.generator.has_passive
        _cut_verbs(node, run, lambda verb: not has_passive(verb) and not verb.endswith("_se"), "it must have a passive")


@block("transfer.name_filter", layer="t")
def name_filter(node: Node, run: Run) -> None:
    """A person's name keeps its initial, or what transliteration makes of it: *Bush* is no *keř*."""
    initial = lex(source(node))["form"][:1].upper()
    if node.flag("is_name_of_person") and lexeme(source(node)) not in words("titles"):
        alike = initial + "".join(group for group in words("like_initials") if initial in group)
        LEMMAS.cut(node, run, lambda found: found.text("t_lemma")[0] not in alike, "a person's name keeps its initial")
        if node["gram/gender"] == "anim":
            LEMMAS.cut(node, run, lambda found: found.text("t_lemma").endswith("ová"), "this is a man")


def merged_lemmas(head: Node, phrase: str, run: Run) -> Chances:
    """The single words for a pair, if it is mostly one. The head's usual word would merely lose the other."""
    english, counts = source(head), run.models.transfer.phrases.outcomes(phrase)
    if not counts:
        return {}
    usual = normalized(run.models.transfer.lemmas.counts.outcomes(lemma_headword(lexeme(english), word_class(english))))
    own = {answer: count for answer, count in counts.items() if answer and usual.get(answer, 0) < USUAL}
    own = {answer: count for answer, count in own.items() if answer[-1] == "V" or formeme(english).pos != "v"}
    return normalized(own) if sum(own.values()) > MERGED * sum(counts.values()) else {}


def _english_lemma(node: Node) -> str:
    """The copy's, if the user has changed it."""
    english = source(node)
    return (
        node["t_lemma"].lower() if LEMMAS.is_open(node) and node["t_lemma"] != english["t_lemma"] else lexeme(english)
    )


def _as_name(node: Node, fates: Chances, as_noun: Chances) -> Chances:
    """A name may stay, take a woman's ending, or be translated like the common noun: *World Bank*."""
    english = lex(source(node))
    form = english["form"] if english["tag"] == "NNP" or not as_noun else source(node)["t_lemma"]
    outcomes = {"same": {lemma_answer(form, "N"): 1.0}, "feminine": {lemma_answer(feminine(form), "N"): 1.0}}
    return (
        mixed((chance, outcomes.get(fate.partition(" ")[0], as_noun)) for fate, chance in fates.items())
        or outcomes["same"]
    )


def _may_be_future(verb: Node) -> bool:
    return not words("conjunctions_with_future").isdisjoint(formeme(source(verb)).function_words)


def _cut_verbs(node: Node, run: Run, unfit: Callable[[str], bool], reason: str) -> None:
    """Only if a likely verb remains."""

    def is_unfit(candidate: Record) -> bool:
        return candidate["pos"] == "V" and unfit(candidate.text("t_lemma"))

    if any(found["pos"] == "V" and not is_unfit(found) and logprob(found) > -6 for found in LEMMAS.live(node)):
        LEMMAS.cut(node, run, is_unfit, reason)
