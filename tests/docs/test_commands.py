"""Every command in the manual is run, in a folder that has the files it names, made from the demo."""

import gzip
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from treeview.cli import COMMANDS, main, parser_for
from treeview.resources import DEMO

ROOT = Path(__file__).parents[2]


def blocks(page):
    return re.findall(r"```\w*\n(.*?)```", page.read_text("utf-8"), re.S)


PAGES = {
    page.stem: commands
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    if (commands := re.findall(r"^(?:.*\| )?treeview(?: .*)?$", "".join(blocks(page)), re.M))
}
# These need a shell, another machine or a file that is not ours, or have tests of their own that take long.
ONLY_PARSED = re.compile(r"\| treeview|--scheduler|--morphodita|treeview train|--models")
PLACEHOLDERS = {"FILE...": "en.conllu", "FILE": "corpus.treex.gz", "N": "2", "IN": "en.conllu", "OUT": "out.treex"}
TEXTS = {
    "The dog sleeps.\nThey talked about the new school.\n": "news.en in.en test.en SOURCE.en english/1.en texts/1.en",
    "Pes spí.\nMluvili o nové škole.\n": "news.cs human.cs test.cs story.cs new.cs today.cs dev-reference.txt "
    "second.cs third.cs systems/a.cs systems/b.cs dev/a.cs dev/b.cs test/a.cs test/b.cs",
    "Pes spí.\nMluvili o nová škola.\n": "mt.cs MT.cs machine.cs machine/1.cs old.cs last-release.cs first.cs "
    "systems/c.cs dev/c.cs test/c.cs",
}
NEW_RULE = '''

@block("mine.new_rule", layer="t")
def new_rule(node, run):
    """Changes nothing."""
'''


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")

    def put(names, content):
        for name in names.split():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content)

    for text, names in TEXTS.items():
        put(names, text.encode())
    put("corpus.treex.gz czeng.treex.gz czeng/1.treex.gz pairs/1.treex.gz", Path(DEMO).read_bytes())
    pairs = [line.split("\t") for line in (ROOT / "training/demo.tsv").read_text("utf-8").splitlines()[1:]]
    for column, names in ((1, "en.conllu en_pud.conllu corpus.conllu"), (2, "cs.conllu cs_pud.conllu")):
        text = folder / f"demo.{names[:2]}"
        text.write_text("".join(f"{pair[column]}\n" for pair in pairs), "utf-8")
        assert main(["analyse", str(text), "--lines", "-o", str(folder / names.split()[0])]) == 0
        put(names, (folder / names.split()[0]).read_bytes())
    own_block, own_scenario = blocks(ROOT / "docs/blocks.md")[:2]
    put("mine.py", (own_block + NEW_RULE).encode())
    put("mine.scen", f"{own_scenario}off mine.new_rule\n".encode())
    case = {"version": 1, "input": {"en": "I see a dog."}, "scenario": own_scenario, "expected": "Vidím pejska."}
    put("cases/dog.case.json", json.dumps(case).encode())
    for layer in "wma":
        shutil.copy(ROOT / f"tests/io/samples/cat.{layer}", folder)
    put("sample.t.gz", gzip.compress((ROOT / "tests/io/samples/cat.t").read_bytes()))
    return folder


def words_of(command):
    words = shlex.split(command.rpartition("| ")[2].partition(" > ")[0], comments=True)[1:]
    words = [PLACEHOLDERS.get(word, word) for word in words]
    return [str(found) for word in words for found in (sorted(Path().glob(word)) if "*" in word else [word])]


@pytest.mark.parametrize("name", PAGES)
def test_the_commands_run(name, files, tmp_path, monkeypatch, capsys, no_user_blocks):
    monkeypatch.chdir(shutil.copytree(files, tmp_path / "work"))
    for command in PAGES[name]:
        words = words_of(command)
        if not words or words[0] not in COMMANDS:  # it opens the window
            parser_for("").parse_args(words)
        elif ONLY_PARSED.search(command):
            parser_for(words[0]).parse_args(words[1:])
        else:
            if words[0] == "mark":  # a student hands the exercise in untouched
                Path("answers").mkdir()
                shutil.copy("homework.treex", "answers")
            status = main(words)
            printed = capsys.readouterr()
            assert status == 0, f"{command}\n{printed.err}{printed.out}"
            if redirected := re.search(r" > (\S+)", command):
                Path(redirected[1]).write_text(printed.out, "utf-8")
