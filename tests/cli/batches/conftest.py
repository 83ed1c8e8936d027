"""A scenario that needs no models, and whose block fails, crashes or waits when a line tells it to."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

import treeview

BLOCKS = """\
import os, pathlib, time
from treeview.translate.block import block

HERE = pathlib.Path(__file__).parent

@block("mine.shout")
def shout(zone, run, mark="!"):
    text = zone.bundle.zones[("en", "")]["sentence"]
    with open(HERE / "seen", "a", encoding="utf-8") as seen:
        seen.write(f"{os.getpid()} {text}\\n")
    if text == "fail":
        raise ValueError("as told")
    if text == "crash":
        os._exit(3)
    while text == "wait" and not (HERE / "go").exists():
        time.sleep(0.02)
    time.sleep(0)  # another thread may run now
    zone["sentence"] = text.upper() + mark

@block("mine.rename", layer="a")
def rename(node, run, times=1):
    if node["form"] == "Dogs":
        node["lemma"] = "hound" * int(times)
"""


class Bench:
    shout = ("--blocks", "mine.py", "--scenario", "shout.scen")
    fix = ("--blocks", "mine.py", "--scenario", "fix.scen")

    def __init__(self):
        self.processes = []

    def write(self, name, *lines):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes("".join(f"{line}\n" for line in lines).encode())

    def read(self, folder):
        files = (path for path in Path(folder).rglob("*") if path.is_file() and not path.name.startswith(".treeview"))
        return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}

    def seen(self):
        """The process and the text of each line that the block has begun."""
        lines = Path("seen").read_text("utf-8").split("\n")[:-1] if Path("seen").exists() else []
        return [tuple(line.split(" ", 1)) for line in lines]

    def forget(self):
        Path("seen").unlink(missing_ok=True)

    def await_line(self, text):
        due = time.monotonic() + 120
        while not (found := [int(pid) for pid, own in self.seen() if own == text]):
            assert time.monotonic() < due
            time.sleep(0.02)
        return found[0]

    def start(self, *words, module="treeview"):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.processes.append(subprocess.Popen([sys.executable, "-m", module, *words], **pipes))
        return self.processes[-1]


@pytest.fixture
def bench(tmp_path, monkeypatch, no_user_blocks):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(treeview.__file__).parents[1]))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    bench = Bench()
    bench.write("mine.py", BLOCKS)
    bench.write("shout.scen", "from english text", "[Shout] $target", "mine.shout")
    bench.write("fix.scen", "from pair text", "[Shout] $target", "mine.shout")
    bench.write("rename.scen", "[Rename] en", "mine.rename")
    yield bench
    for process in bench.processes:
        with process:
            process.kill()
