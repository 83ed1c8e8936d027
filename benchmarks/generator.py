"""How often the generator gives the attested form of an inflected word, from its gold lemma and tag.

Scored twice: by the whole tag, and without its variant digit, when the rarer of two right forms counts as wrong.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from training.generator.evidence import HELD_OUT
from training.treebanks import word_rows
from treeview.resources import MODELS
from treeview.translate.morphology.generator import Generator
from treeview.translate.morphology.tags import ANY, LENGTH, category, retag


def inflected_words(path: Path) -> Iterator[tuple[str, str, str]]:
    """Form, lemma and tag of nouns, adjectives, pronouns, numerals, verbs and gradable adverbs, less abbreviations."""
    for words in word_rows(path):
        reflexive = {word[6] for word in words if word[2] == "se" and word[7].startswith("expl")}
        for number, form, lemma, _, tag, features, *_ in words:
            inflects = len(tag) == LENGTH and (tag[0] == "V" or tag[:2] == "Dg" or (tag[0] in "NAPC" and tag[4] != "-"))
            if inflects and "Abbr=Yes" not in features and category(tag, "variant") != "8" and form[0].isalpha():
                yield form, f"{lemma}_se" if tag[0] == "V" and number in reflexive else lemma, tag


def report(name: str, paths: list[Path], shown: int) -> None:
    words = [word for path in paths for word in inflected_words(path)]
    start = time.process_time()
    generator = Generator(MODELS / "generator")
    loaded = time.process_time()
    made = [generator.generate(lemma, tag) for _, lemma, tag in words]
    finished = time.process_time()
    right: Counter[str] = Counter()
    asked: Counter[str] = Counter()
    confusions: Counter[str] = Counter()
    for (form, lemma, tag), result in zip(words, made, strict=True):
        output = result.form if result else "(none)"
        seen = generator.knows(lemma)
        groups = ["all", "seen lemmas" if seen else "unseen lemmas", f"tag {tag[0]}"]
        if not seen and form.lower() != lemma.lower():
            groups.append("unseen, form unlike lemma")
        for group in groups:
            asked[group] += 1
            right[group] += output.lower() == form.lower()
        if output.lower() != form.lower():
            confusions[f"{lemma}{'' if seen else ' (unseen)'} {tag}: {output}, attested {form.lower()}"] += 1
    print(f"{name}: loaded in {1000 * (loaded - start):.0f} ms, {len(words) / (finished - loaded):,.0f} words a second")
    for group in sorted(asked):
        print(f"  {group:26} {right[group] / asked[group]:7.2%} of {asked[group]}")
    usual = (generator.generate(lemma, retag(tag, variant=ANY)) for _, lemma, tag in words)
    hits = sum(bool(made and made.form.lower() == word[0].lower()) for made, word in zip(usual, words, strict=True))
    print(f"  {'all, without variant digit':26} {hits / len(words):7.2%}")
    for confusion, count in confusions.most_common(shown):
        print(f"  {count:4} {confusion}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"), help="the folder that holds data/")
    parser.add_argument("--held-out", action="store_true", help="use the treebank parts kept for error analysis")
    parser.add_argument("--confusions", type=int, default=20, help="how many to print")
    arguments = parser.parse_args()
    data = arguments.shared / "data"
    if arguments.held_out:
        report("held out", [data / f"gold/{name}.conllu.xz" for name in HELD_OUT], arguments.confusions)
    else:
        report("cs_pud-dev", [data / "conllu/cs_pud-dev.conllu"], arguments.confusions)


if __name__ == "__main__":
    main()
