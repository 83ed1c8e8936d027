"""Accuracy of the analyser on PUD, of word alignment on CzEnAli, and of formemes against CzEng's own."""

import argparse
import time
from collections import Counter
from pathlib import Path

from treeview.io import load, read_lines
from treeview.model import Document
from treeview.translate.analysis.word_alignment import word_links
from treeview.translate.analysis.words import forms
from treeview.translate.models import bundled_models
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import load_scenario


def parsing(data: Path, language: str) -> None:
    trees = [bundle.tree(language, "a") for bundle in load(data / "conllu" / f"{language}_pud-dev.conllu")]
    analyse, started = bundled_models().analyser.analyse, time.process_time()
    pairs = [pair for tree in trees for pair in zip(tree.nodes, analyse(forms(tree.nodes), ()).words, strict=True)]
    speed, hits = len(pairs) / (time.process_time() - started), Counter[str]()
    for gold, word in pairs:
        attached = gold.parent.ord == word.head
        labelled = gold["deprel"].split(":")[0] == word.deprel.split(":")[0]
        hits.update({"tag": gold["tag"] == word.tag, "lemma": gold["lemma"] == word.lemma})
        hits.update({"UAS": attached, "LAS": attached and labelled})
    figures = ", ".join(f"{name} {count / len(pairs):.1%}" for name, count in hits.items())
    print(f"{language}, gold tokens: {figures}; {speed:.0f} words a second on one core")


def alignment(data: Path) -> None:
    analyse, errors, total = bundled_models().analyser.analyse, 0, 0
    for line in read_lines(data / "align" / "czenali-dev.tsv"):
        *sentences, links = line.split("\t")
        gold = {(int(left), int(right)): kind for left, right, kind in (link.split("-") for link in links.split())}
        sure = {link for link, kind in gold.items() if kind == "S"}
        found = set(word_links(*(analyse(tuple(sentence.split()), ()).vectors for sentence in sentences)))
        errors, total = errors + len(sure - found) + len(found - set(gold)), total + len(sure) + len(found)
    print(f"alignment error rate {errors / total:.1%}")


def formemes(data: Path, language: str) -> None:
    pairs = Counter[tuple[str, str]]()
    for original in load(data / "pml" / "czeng10" / "f00001.treex.gz"):
        bundle = Document.restore(original.snapshot(), history=False)
        bundle.zone(language).remove_tree("t")
        run_scenario(load_scenario("t-layer", zone=language), bundle)
        ours = {node["a/lex.rf"]: node["formeme"] for node in bundle.tree(language, "t").nodes}
        theirs = (node for node in original.tree(language, "t").nodes if node["a/lex.rf"])
        pairs.update((node["formeme"], ours.get(node["a/lex.rf"], "no node")) for node in theirs)
    confusions = Counter({f"{gold} as {found}": count for (gold, found), count in pairs.items() if gold != found})
    print(f"{language} formemes {1 - confusions.total() / pairs.total():.1%}; confusions: {confusions.most_common(5)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    data = parser.parse_args().shared / "data"
    for language in ("cs", "en"):
        parsing(data, language)
        formemes(data, language)
    alignment(data)


if __name__ == "__main__":
    main()
