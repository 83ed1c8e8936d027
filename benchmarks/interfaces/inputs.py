"""The inputs: each maker fills a folder with files of a given size, made from the data folder."""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

TREEX, CONLLU, FAULTY = "czeng.treex.gz", "en_pud.conllu", "en_faulty.conllu"
SOURCE, REFERENCE = "source.en", "reference.cs"
SYSTEMS = ["online-b.cs", "uedin.cs", "cu-bojar.cs"]
DRAFT = SYSTEMS[-1]
CASES, KEY, ANSWERS = "cases", "homework.key.treex", "answers"
BLOCKS, SCENARIO = "mine.py", "mine.scen"
PAIRS, SENTENCES = 214, 500  # in one copy of the CzEng file, and of PUD
OWN_BLOCK = """
from treeview.translate.block import block

@block("mine.capitals", layer="a")
def capitals(node, run):
    "Write the lemma in capitals."
    node["lemma"] = node["lemma"].upper()
"""


def lines(path: str | Path) -> list[str]:
    return Path(path).read_text("utf-8").removesuffix("\n").split("\n")


def write_lines(path: str | Path, texts: list[str]) -> None:
    Path(path).write_bytes("".join(f"{text}\n" for text in texts).encode())


def nothing(shared: Path, size: int, folder: Path) -> None:
    pass


def pairs(shared: Path, size: int, folder: Path) -> None:
    _repeat(shared, "pml/czeng10/f00001.treex.gz", size // PAIRS, folder / TREEX)


def sentences(shared: Path, size: int, folder: Path) -> None:
    """With a block of the user's own to run on them."""
    _repeat(shared, "conllu/en_pud-dev.conllu", size // SENTENCES, folder / CONLLU)
    (folder / BLOCKS).write_text(OWN_BLOCK)
    (folder / SCENARIO).write_text("[Edit] en\nmine.capitals\n")


def annotations(shared: Path, size: int, folder: Path) -> None:
    """The second has a part of speech that does not exist, on every numeral."""
    sentences(shared, size, folder)
    unique = re.sub(rb"# parallel_id.*\n", b"", (folder / CONLLU).read_bytes())  # the copies repeat these
    (folder / FAULTY).write_bytes(unique.replace(b"\tNUM\t", b"\tNUMBER\t"))


def text(shared: Path, size: int, folder: Path) -> None:
    for name in (SOURCE, REFERENCE, *SYSTEMS):
        write_lines(folder / name, _news(shared, f"systems/{name}" if name in SYSTEMS else name, size))


def sentence(shared: Path, size: int, folder: Path) -> None:
    """The one nearest to so many words."""
    news = _news(shared, SOURCE, 3000)
    write_lines(folder / SOURCE, [min(news, key=lambda line: abs(len(line.split()) - size))])


def cases(shared: Path, size: int, folder: Path) -> None:
    """They expect the human translation, so most of them fail."""
    (folder / CASES).mkdir()
    for number, (english, czech) in enumerate(zip(*(_news(shared, n, size) for n in (SOURCE, REFERENCE)), strict=True)):
        case = {"version": 1, "input": {"en": english}, "scenario": ["include translate"], "expected": czech}
        (folder / CASES / f"{number}.case.json").write_text(json.dumps(case))


def answers(shared: Path, size: int, folder: Path) -> None:
    """Every student has answered ACT in every blank of ten sentences."""
    pairs(shared, PAIRS, folder)
    setting = f"-m treeview exercise {TREEX} --blank functor --sentences 1-10 -o homework.treex"
    subprocess.run([sys.executable, *setting.split()], cwd=folder, check=True, capture_output=True)
    (folder / ANSWERS).mkdir()
    for student in range(size):
        (folder / ANSWERS / f"{student}.treex").write_bytes(
            (folder / "homework.treex").read_bytes().replace(b">???<", b">ACT<")
        )


Maker = Callable[[Path, int, Path], None]


def cached(make: Maker, size: int, shared: Path, cache: Path) -> Path:
    folder = cache / f"{make.__name__}-{size}"
    if not folder.exists():
        shutil.rmtree(unfinished := cache / "unfinished", ignore_errors=True)
        unfinished.mkdir(parents=True)
        make(shared, size, unfinished)
        unfinished.rename(folder)
    return folder


def _repeat(shared: Path, name: str, copies: int, path: Path) -> None:
    maker = shared / "tools/make_large.py"
    subprocess.run([sys.executable, maker, shared / "data" / name, str(copies), path], check=True)


def _news(shared: Path, name: str, count: int) -> list[str]:
    return list(islice(cycle(lines(shared / "data/mt/wmt13" / name)), count))
