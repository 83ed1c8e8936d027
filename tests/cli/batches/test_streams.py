"""Pipes, constant memory, progress bars and --jobs."""

import gzip
import os
import sys
import time
import tracemalloc
from pathlib import Path

import pytest

import treeview
from treeview.cli import main, parser_for, progress
from treeview.parallel import Progress

DOGS = "# sent_id = {}\r\n1\tDogs\tdog\tNOUN\t_\t_\t2\tnsubj\t_\t_\r\n2\tbark\tbark\tVERB\t_\t_\t0\troot\t_\t_\r\n\r\n"
ODD = "#odd  spacing\r\n1\tCats\tcat\tNOUN\t_\tZ=1|A=2\t0\troot\t_\t_\r\n\r\n\r\nnot a sentence\r\n\r\n"


@pytest.fixture
def typed(bench, monkeypatch):
    """Puts bytes on standard input."""
    with open("typed", "w+b") as file:
        monkeypatch.setattr(sys, "stdin", file)
        yield lambda content: (file.write(content), file.seek(0))


@pytest.mark.parametrize("command", ["translate --scenario shout.scen", "run shout.scen - --lang en"])
def test_each_line_is_answered_before_the_next_is_given(bench, command):
    process = bench.start(*command.split(), "--blocks", "mine.py", "--jobs", "2")
    for word in (b"one", b"two"):
        process.stdin.write(word + b"\n")
        process.stdin.flush()
        assert process.stdout.readline() == word.upper() + b"!\n"
    out, err = process.communicate(b"more\n" * 200)
    assert (out, err, process.returncode) == (b"MORE!\n" * 200, b"", 0)


def test_a_reader_that_has_seen_enough_ends_the_run_quietly(bench):
    process = bench.start("translate", *bench.shout, "--jobs", "1")
    process.stdout.close()
    process.stdin.write(b"one\n")
    process.stdin.flush()
    assert (process.wait(), process.stderr.read()) == (1, b"")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_standard_input_is_read_like_a_file(bench, typed, capsys, pack):
    typed(pack("\ufeffa\r\n\r\nč".encode()))
    assert main(["translate", "-", "-o", "-", *bench.shout]) == 0
    assert capsys.readouterr() == ("A!\n\nČ!\n", "")


@pytest.mark.parametrize(
    ("command", "content", "message"),
    [
        ("depfix in.en - --scenario fix.scen", b"x\n", "-: it ends after 1 lines, but in.en goes on"),
        ("depfix - - --scenario fix.scen", b"x\n", "only one of the texts"),
        ("translate --scenario shout.scen", b"x\ncaf\xe9\n", "-:2: byte 0xE9"),
        ("run shout.scen - --lang en", DOGS.encode(), "only plain text can come through a pipe"),
    ],
)
def test_a_bad_pipe_leaves_no_output(bench, typed, capsys, command, content, message):
    bench.write("in.en", "a", "b")
    typed(content)
    assert main([*command.split(), "--blocks", "mine.py", "-o", "out.cs"]) == 1
    assert message in capsys.readouterr().err
    assert not Path("out.cs").exists()


def test_files_of_unequal_length_are_refused_before_any_work(bench, capsys):
    bench.write("in.en", *"abc")
    bench.write("mt.cs", *"ab")
    assert (main(["depfix", "in.en", "mt.cs", *bench.fix, "--jobs", "1"]), bench.seen()) == (1, [])
    assert "it has 2 lines, but in.en has 3" in capsys.readouterr().err


@pytest.mark.parametrize("output", ["out.cs", "out.treex"])
def test_in_run_a_bad_byte_costs_only_its_line(bench, capsys, output):
    Path("in.en").write_bytes(b"a\ncaf\xe9\nb\n")
    assert main(["run", "shout.scen", "--blocks", "mine.py", "in.en", "-o", output]) == 1
    assert "in.en:2: byte 0xE9" in capsys.readouterr().err
    texts = [[zone["sentence"] for zone in bundle.zones.values()][-1:] for bundle in treeview.load(output)]
    assert ["".join(text) for text in texts] == ["A!", "", "B!"]


def test_analysis_reads_running_text_from_a_pipe_and_prints_conllu(typed, capsys):
    typed("Pes spí. Kočka\nloví.\n".encode())
    assert main(["analyse", "--lang", "cs"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line for line in lines if line.startswith("# text")] == ["# text = Pes spí.", "# text = Kočka loví."]


def peak(*words):
    tracemalloc.start()
    try:
        assert main([*words, "--blocks", "mine.py", "--jobs", "1"]) == 0
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("command", ["translate --scenario shout.scen", "run shout.scen"])
def test_memory_does_not_grow_with_a_text(bench, command):
    peaks = []
    for count in (1, 40, 240):
        bench.write("in.en", *["word " * 10_000] * count)
        peaks.append(peak(*command.split(), "in.en", "-o", "out.cs"))
    assert peaks[2] - peaks[1] < 200 * 50_000 / 3


@pytest.mark.parametrize("output", ["out.conllu", "out.treex"])
def test_edited_sentences_are_not_held_in_memory(bench, output):
    bench.write("swell.scen", "[Swell] en", "mine.rename times=10000")
    peaks = []
    for count in (1, 40, 240):
        Path("en.conllu").write_bytes("".join(map(DOGS.format, range(count))).encode())
        peaks.append(peak("run", "swell.scen", "en.conllu", "-o", output))
    assert peaks[2] - peaks[1] < 200 * 50_000 / 3


@pytest.mark.parametrize("suffix", [".conllu", ".treex"])
def test_a_batch_writes_what_saving_the_same_edits_writes(bench, suffix):
    Path("en.conllu").write_bytes(("\ufeff" + DOGS.format(1) + ODD + DOGS.format(2)).encode())
    treeview.load("en.conllu").export("en.treex")
    assert main(["run", "rename.scen", f"en{suffix}", "--blocks", "mine.py", "-o", f"out{suffix}"]) == 1
    document = treeview.load(f"en{suffix}")
    treeview.run("rename.scen", document)
    document.export(f"saved{suffix}")
    written = Path(f"out{suffix}").read_bytes()
    assert (written, written.count(b"hound")) == (Path(f"saved{suffix}").read_bytes(), 2)
    assert suffix == ".treex" or written == Path("en.conllu").read_bytes().replace(b"\tdog\t", b"\thound\t")


@pytest.mark.parametrize(
    "command", ["translate in.en --jobs 1 --scenario", "translate in.en --jobs 2 --scenario", "slides --text crash"]
)
def test_a_block_that_kills_its_process_gives_a_message(command, bench, capsys):
    bench.write("in.en", "a", "crash")
    assert main([*command.split(), "shout.scen", "--blocks", "mine.py", "-o", "out.pdf"]) == 1
    assert "a block crashed it" in capsys.readouterr().err
    assert not Path("out.pdf").exists()


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_bar_shows_only_on_a_terminal(capsys, monkeypatch, is_terminal):
    def events():
        time.sleep(0.15)
        yield from (Progress(1, 2, "Working"), "result")

    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    assert list(progress.followed(events())) == ["result"]
    shown = capsys.readouterr().err
    assert "Working:  50%" in shown if is_terminal else not shown


@pytest.mark.parametrize("jobs", ["0", "-1", "many"])
def test_jobs_start_from_one(capsys, jobs):
    with pytest.raises(SystemExit):
        main(["translate", "--jobs", jobs])
    assert "from 1 up" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's cores")
def test_jobs_default_to_the_cores_that_may_be_used():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(allowed)])
    try:
        assert parser_for("translate").parse_args([]).jobs == 1
    finally:
        os.sched_setaffinity(0, allowed)
