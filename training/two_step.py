"""Tunes the weights of two-step translation on wmt10 and wmt11. The tables come from `treeview train`."""

import argparse
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import TypeVar

from treeview.io import read_lines
from treeview.model import Bundle, Document
from treeview.translate import plans
from treeview.translate.completion import completion
from treeview.translate.models import bundled_models
from treeview.translate.phrases import inflection, search
from treeview.translate.phrases.blocks import (
    FORM_BEAM,
    PHRASE_BEAM,
    REORDERING,
    step_weights,
    weights_file,
    words_to_inflect,
)
from treeview.translate.phrases.english import English, english_words
from treeview.translate.phrases.middle import Middle, middle_word
from treeview.translate.phrases.observation import Czech, true_cased
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import open_scenario
from treeview.translate.tuning.rounds import Candidate, Tuned, Weights, tune
from treeview.translate.tuning.weights import weights_text

Sentence = TypeVar("Sentence")
SETS = ("wmt10", "wmt11")
CANDIDATES = 60


def phrase_candidates(english: list[English], weights: Weights) -> list[Candidate]:
    paths = search.PhraseSearch(english, bundled_models(), weights, REORDERING).paths(PHRASE_BEAM)
    found: dict[str, Candidate] = {}
    for options, features in islice(paths, CANDIDATES * 5):  # many differ only in where the phrases end
        text = middle_text([word for option in options for word in option.translation.words])
        found.setdefault(text, Candidate(text, features))
    return list(found.values())[:CANDIDATES]


def form_candidates(words: list[tuple[Middle, str]], weights: Weights) -> list[Candidate]:
    paths = islice(inflection.inflected(words, bundled_models(), weights, FORM_BEAM), CANDIDATES)
    return [Candidate(" ".join(choice.form for choice in path).lower(), features) for path, features in paths]


def middle_text(words: Sequence[Middle]) -> str:
    """Each word as one token for BLEU, which splits at punctuation."""
    return " ".join(
        word.lemma.lower() + "".join(filter(str.isalnum, word.pattern)) * (word.pattern[0] in "NAVD") for word in words
    )


def analysed(language: str, text: str) -> Bundle:
    bundle = Document(history=False).add_bundle()
    bundle.add_zone(language, sentence=text)
    run_scenario(completion(bundle), bundle)
    return bundle


def reference_in_middle(text: str) -> str:
    nodes = analysed("cs", text).tree("cs", "a").nodes
    words = true_cased([Czech(node["form"], node["lemma"], node["tag"]) for node in nodes])
    return middle_text([middle_word(word.lemma, word.tag) for word in words])


def first_step(bundle: Bundle) -> list[tuple[Middle, str]]:
    plan = plans.plan(open_scenario("two-step"), bundle)
    run_scenario(plan.scenario[: [entry.name for entry in plan.scenario].index("phrases.inflect")], bundle)
    return words_to_inflect(bundle.zones[plan.target], plan.source.label)


def tune_step(
    step: str,
    features: tuple[str, ...],
    decode: Callable[[Sentence, Weights], list[Candidate]],
    sentences: list[Sentence],
    references: list[str],
    rounds: int,
) -> None:
    """From the weights that the step has now."""
    start = {name: step_weights(step, features)[name] for name in features}
    *_, tuned = tune(decode, sentences, references, start, rounds=rounds)
    assert isinstance(tuned, Tuned)
    comment = f"Tuned on {len(sentences)} sentences of {' and '.join(SETS)}."
    weights_file(step).write_text(weights_text(step, tuned.weights, comment), "utf-8")
    step_weights.cache_clear()
    print(f"{step}: BLEU {tuned.before:.2f} → {tuned.after:.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"))
    parser.add_argument("--every", type=int, default=5, help="take one sentence in so many")
    parser.add_argument("--rounds", type=int, default=4)
    arguments = parser.parse_args()
    sources, references = (
        [line for name in SETS for line in read_lines(arguments.shared / "data" / "mt" / name / file)][
            :: arguments.every
        ]
        for file in ("source.en", "reference.cs")
    )
    bundles = [analysed("en", source) for source in sources]
    english = [english_words(bundle.zone("en")) for bundle in bundles]
    middle = list(map(reference_in_middle, references))
    tune_step("phrases", search.FEATURES, phrase_candidates, english, middle, arguments.rounds)
    lowered = [reference.lower() for reference in references]
    tune_step("forms", inflection.FEATURES, form_candidates, list(map(first_step, bundles)), lowered, arguments.rounds)


if __name__ == "__main__":
    main()
