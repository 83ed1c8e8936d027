"""Accuracy of the analyser on PUD by the UD scorer, of word alignment on CzEnAli, and the speed of `analyse`."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from udtools import udeval

from training.aligner import fit_judges, read_examples
from treeview.io import load, read_lines
from treeview.resources import MODELS
from treeview.translate.analysis.word_alignment import Lexicon, judged_links

FOLDS = 5


def analyse(source: Path, output: Path, *options: str) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "treeview", "analyse", source, "-o", output, *options], check=True)
    return time.perf_counter() - started


def parsing(gold: Path, language: str, scratch: Path) -> None:
    text, parsed = scratch / "text.txt", scratch / "parsed.conllu"
    text.write_text("".join(f"{bundle.zone(language)['sentence']}\n" for bundle in load(gold)), "utf-8")
    for title, options in (("running text", ()), ("a sentence a line", ("--lines",))):
        analyse(text, parsed, "--lang", language, *options)
        scores = udeval.evaluate(udeval.load_conllu_file(str(gold)), udeval.load_conllu_file(str(parsed)))
        names = ("Words", "UPOS", "XPOS", "UFeats", "Lemmas", "UAS", "LAS")
        print(f"{language}, {title}:", ", ".join(f"{name} {scores[name].f1:.1%}" for name in names))
    confusions = Counter[str]()
    for bundles in zip(load(gold), load(parsed, language=language), strict=True):
        right, found = (bundle.tree(language, "a").nodes for bundle in bundles)
        for node, other in zip(right, found, strict=True) if len(right) == len(found) else ():
            wanted, given = (each["deprel"].partition(":")[0] for each in (node, other))
            if wanted != given or node.parent.ord != other.parent.ord:
                confusions[f"{wanted} as {given}" if wanted != given else f"{wanted} on the wrong head"] += 1
    print("  confusions:", confusions.most_common(6))


def alignment(path: Path) -> None:
    """Cross-validated, since the shipped judges were fitted to these very pairs."""
    examples = read_examples(path, Lexicon(MODELS / "aligner" / "lexicon.marisa"))
    missed, wrong, sure_links, found_links = Counter[str](), Counter[str](), 0, 0
    for fold in range(FOLDS):
        judges = fit_judges([example for number, example in enumerate(examples) if number % FOLDS != fold])
        for english, czech, clues, gold in examples[fold::FOLDS]:
            found = {(link.source, link.target) for link in judged_links(clues, judges)}
            sure = {link for link, kind in gold.items() if kind == "S"}
            missed.update(f"{english[left]}–{czech[right]}" for left, right in sure - found)
            wrong.update(f"{english[left]}–{czech[right]}" for left, right in found - set(gold))
            sure_links, found_links = sure_links + len(sure), found_links + len(found)
    print(f"alignment error rate {(missed.total() + wrong.total()) / (sure_links + found_links):.1%},", end=" ")
    print(f"precision {1 - wrong.total() / found_links:.1%}, recall {1 - missed.total() / sure_links:.1%}")
    print(f"  missed: {missed.most_common(6)}\n  wrong: {wrong.most_common(6)}")


def speed(text: Path, language: str, scratch: Path) -> None:
    seconds = analyse(text, scratch / "trees.treex.gz", "--lang", language, "--lines")
    words = sum(len(bundle.tree(language, "a").nodes) for bundle in load(scratch / "trees.treex.gz"))
    print(f"{language}: {len(read_lines(text))} lines to t-trees at {words / seconds:.0f} words a second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    data = parser.parse_args().shared / "data"
    alignment(data / "align" / "czenali-dev.tsv")
    with tempfile.TemporaryDirectory() as scratch:
        for language, text in (("cs", "reference.cs"), ("en", "source.en")):
            parsing(data / "conllu" / f"{language}_pud-dev.conllu", language, Path(scratch))
            speed(data / "mt" / "wmt13" / text, language, Path(scratch))


if __name__ == "__main__":
    main()
