"""Counts how often Czech words, and pairs of words, have a capital in the middle of a sentence."""

import argparse
import lzma
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from marisa_trie import RecordTrie

from treeview.resources import MODELS
from treeview.translate.depfix.capitals import COUNTS, FILE, pair_key
from treeview.translate.model_files import save_trie

LEAST_SEEN, MOST_COUNTED = 2, 60_000


def sentences(path: Path) -> Iterator[list[str]]:
    forms: list[str] = []
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            if line[0].isdigit():
                forms.append(line.split("\t", 2)[1])
            elif forms:
                yield forms
                forms = []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"))
    silver = parser.parse_args().shared / "data" / "silver"
    upper, lower = Counter[str](), Counter[str]()
    for name in ("pairs", "mono"):
        for forms in sentences(silver / f"{name}.cs.conllu.xz"):
            for before, (form, after) in zip(forms, pairwise([*forms[1:], ""]), strict=False):
                if (before[0].isalnum() or before == ",") and form.isalpha():
                    keys = [form.lower(), *([pair_key(form, after)] if after.isalpha() else [])]
                    (lower if form.islower() else upper).update(keys)
    kept = (key for key, count in upper.items() if count >= LEAST_SEEN)
    rows = ((key, (min(upper[key], MOST_COUNTED), min(lower[key], MOST_COUNTED))) for key in kept)
    save_trie(RecordTrie(COUNTS, rows), MODELS / "depfix" / FILE)


if __name__ == "__main__":
    main()
