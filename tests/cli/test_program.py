import configparser
import re
import shlex
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from lxml import etree

import treeview
from treeview.cli import COMMANDS, main, parser_for

ROOT = Path(__file__).parents[2]


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"treeview {treeview.__version__}\n"
    assert f"## {treeview.__version__}" in (ROOT / "CHANGELOG.md").read_text("utf-8")


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_the_help_has_examples_that_the_command_accepts(name):
    examples = re.findall(r"^  treeview (.*)", import_module(f"treeview.cli.{name or 'window'}").__doc__, re.M)
    assert examples
    for example in examples:
        words = shlex.split(example.partition(" > ")[0].partition(" < ")[0], comments=True)
        parser_for(words.pop(0) if name else "").parse_args(words)


def test_help_loads_nothing_heavy():
    code = "import sys, treeview.cli as c; c.parser_for('').format_help(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert {"PySide6", "numpy", "lxml", "tqdm"}.isdisjoint(loaded.split())


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")
def test_the_desktop_entry_starts_this_installation_for_its_file_types(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert main(["desktop"]) == 0
    entry = configparser.RawConfigParser()
    entry.read(tmp_path / "applications" / "treeview.desktop")
    assert shlex.split(entry["Desktop Entry"]["Exec"]) == [sys.executable, "-m", "treeview", "%F"]
    types = etree.parse(tmp_path / "mime" / "packages" / "treeview.xml").getroot()
    assert entry["Desktop Entry"]["MimeType"] == "".join(f"{one.get('type')};" for one in types)
    assert main(["desktop", "--remove"]) == 0
    assert not list(tmp_path.rglob("treeview.*"))


def test_listing_the_blocks_imports_no_model_library():
    code = "import sys; from treeview.translate.block import blocks; blocks(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert {"numpy", "onnxruntime", "scipy"}.isdisjoint(loaded.split())


def test_a_mistyped_command_opens_no_window(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["analyze", "story.txt"])
    assert "did you mean analyse?" in capsys.readouterr().err


def test_a_file_that_a_block_leaves_open_is_written_out(tmp_path):
    (tmp_path / "mine.py").write_text(
        f"log = open({str(tmp_path / 'log.txt')!r}, 'w')\nlog.write('kept')\n"
        "from treeview.translate.block import block\n"
        "@block('mine.nothing', layer='a')\ndef nothing(node, run): pass\n"
    )
    command = [sys.executable, "-m", "treeview", "blocks", "--blocks", tmp_path / "mine.py"]
    subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    assert (tmp_path / "log.txt").read_text() == "kept"
