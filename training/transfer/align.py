"""Align the words of two parallel CoNLL-U files with the analyser, and write the links in Pharaoh format."""

import argparse
from pathlib import Path

from tqdm import tqdm

from treeview.io import load
from treeview.translate.analysis.word_alignment import word_links
from treeview.translate.analysis.words import forms
from treeview.translate.models import bundled_models


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("english", "czech", "links"):
        parser.add_argument(name, type=Path)
    arguments, analyse = parser.parse_args(), bundled_models().analyser.analyse
    english, czech = load(arguments.english, language="en"), load(arguments.czech, language="cs")
    with arguments.links.open("w", encoding="ascii") as out:
        for left, right in tqdm(zip(english, czech, strict=True), total=len(english), disable=None):
            vectors = (analyse(forms(tree.nodes), ()).vectors for tree in (left.tree("en", "a"), right.tree("cs", "a")))
            print(*(f"{i}-{j}" for i, j in word_links(*vectors)), file=out)


if __name__ == "__main__":
    main()
