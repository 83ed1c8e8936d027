"""Make the dictionary model from FreeDict's English-Czech dictionary, as Debian's dict-freedict-eng-ces installs it."""

import argparse
import gzip
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from treeview.resources import MODELS
from treeview.translate.transfer.counts import write_counts
from treeview.translate.transfer.dictionary import UNMARKED
from treeview.translate.transfer.questions import lemma_answer

DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"  # of the numbers in a dictd index
MARKS = {"n": "N", "adj": "A", "v": "V", "adv": "D", None: UNMARKED}
ENGLISH = re.compile(r"([A-Za-z-]+)(?: (up|down|in|out|on|off|over|back|away|around|along|through))?(?: <(\w+)>)?")
CZECH = re.compile(r"(\w+)(?: (s[ei]))?(?: (?:[kosuvz]|na|do|od|za|po|pro))?:?")  # one word; its preposition goes


def entries(index: Path) -> Iterator[list[str]]:
    text = gzip.decompress(index.with_suffix(".dict.dz").read_bytes())
    for line in index.read_text("utf-8").splitlines():
        start, length = (
            sum(DIGITS.index(digit) << 6 * place for place, digit in enumerate(reversed(number)))
            for number in line.split("\t")[1:3]
        )
        yield text[start : start + length].decode().splitlines()


def translations(index: Path) -> Iterator[str]:
    for headword, *senses in entries(index):
        english = ENGLISH.fullmatch(headword)
        czech = CZECH.fullmatch(re.sub(r"\[.*?\]|\(.*?\)", "", " ".join(senses)).strip())
        if english and czech and english[3] in MARKS:
            source, target = ("_".join(filter(None, words.group(1, 2))) for words in (english, czech))
            yield f"{source.lower()}\t{lemma_answer(target, MARKS[english[3]])}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", type=Path, nargs="?", default=Path("/usr/share/dictd/freedict-eng-ces.index"))
    parser.add_argument("--out", type=Path, default=MODELS / "dictionary")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    write_counts(Counter(translations(arguments.index)), arguments.out / "entries")


if __name__ == "__main__":
    main()
