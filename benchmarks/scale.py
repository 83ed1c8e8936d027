"""Peak memory of the batch commands at two sizes.

The commands run a scenario that only changes a word, so that what is measured is the reading and writing.
"""

import argparse
import itertools
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from treeview.io import read_lines

BLOCKS = """
from treeview.translate.block import block

@block("mine.capital", layer="a")
def capital(node, run):
    node["lemma"] = node["form"].upper()
"""
COPY = "from english text\n[Copy] $target\nanalysis.copy_sentence source=$source\n"
MEASURED = """
import resource, sys
from treeview.cli import main
assert main(sys.argv[1:]) == 0
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10), file=sys.stderr)
"""


def repeated(path: Path, parts: list[str], count: int, gap: str = "\n") -> None:
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(part + gap for part in itertools.islice(itertools.cycle(parts), count))


def peak(folder: Path, command: str) -> int:
    """In MiB."""
    with open(folder / "text.en", "rb") as text:
        words = [sys.executable, "-c", MEASURED, *command.split(), "--jobs", "1"]
        done = subprocess.run(
            words, cwd=folder, stdin=text, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True
        )
    return int(done.stderr.split()[-1])


def memory(lines: list[str], sentences: list[str], size: int) -> Iterable[tuple[str, int]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "mine.py").write_text(BLOCKS)
        (folder / "copy.scen").write_text(COPY)
        (folder / "edit.scen").write_text("[Edit] en\nmine.capital\n")
        repeated(folder / "text.en", lines, 20 * size)
        repeated(folder / "en.conllu", sentences, size, "\n\n")
        (folder / "corpus").mkdir()
        for number in range(size // 100):
            repeated(folder / "corpus" / f"{number}.en.conllu", sentences, 100, "\n\n")
        edit = "run --blocks mine.py edit.scen"
        yield "translate, 20 N lines", peak(folder, "translate text.en --scenario copy.scen -o out.cs")
        yield "translate, 20 N lines through pipes", peak(folder, "translate --scenario copy.scen")
        yield "run, 20 N lines", peak(folder, "run copy.scen text.en -o out.cs")
        yield "run, CoNLL-U of N sentences", peak(folder, f"{edit} en.conllu -o out.conllu")
        yield "run, the same into Treex", peak(folder, f"{edit} en.conllu -o out.treex.gz")
        yield "run, a folder of N sentences", peak(folder, f"{edit} corpus -o out")
        yield "search, that folder", peak(folder, "search pattern{X[upos=VERB]} corpus --count")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared"))
    parser.add_argument("--sizes", type=int, nargs="*", default=[1000, 10000], metavar="N")
    arguments = parser.parse_args()
    lines = read_lines(min(arguments.data.glob("data/**/source.en")))
    sentences = "\n".join(read_lines(min(arguments.data.glob("data/**/en_pud*.conllu*")))).strip().split("\n\n")
    print(f"{'peak memory in MiB, N =':<40}", *(f"{size:>8,}" for size in arguments.sizes))
    for row in zip(*(memory(lines, sentences, size) for size in arguments.sizes), strict=True):
        print(f"{row[0][0]:<40}", *(f"{size:>8}" for _, size in row), flush=True)


if __name__ == "__main__":
    main()
