"""`treeview run`, `blocks` and `test`, the user's own blocks, and traces."""

import json
import re
from pathlib import Path

import pytest

import treeview
from treeview.cli import main
from treeview.io import FileError
from treeview.model import Document
from treeview.translate import plans
from treeview.translate.debugging import cases, traces
from treeview.translate.debugging.timeline import Timeline, record
from treeview.translate.debugging.user_blocks import BlockFileError, user_blocks

MANUAL = (Path(__file__).parents[2] / "docs" / "blocks.md").read_text("utf-8")
FAULTY = """\
from treeview.translate.block import block

@block("mine.fail", layer="t")
def fail(node, run):
    if node["t_lemma"] == "pes":
        node["t_lemma"] = "kočka"
        raise ValueError("no dogs")

@block("mine.number", layer="t")
def number(node, run):
    if node["t_lemma"] == "pes":
        node["gram/number"] = 2
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, no_user_blocks):
    monkeypatch.chdir(tmp_path)
    write("in.en", "The dog sleeps.\n\nWe work.\n")
    write("faulty.py", FAULTY)
    write("faulty.scen", "include translate\nbefore synthesis.copy_tree mine.fail\nafter mine.fail mine.number\n")


def write(name, text):
    Path(name).write_text(text, "utf-8")


def test_the_block_of_the_manual_does_what_the_manual_says(capsys):
    code, scenario = (re.search(rf"```{kind}\n(.*?)```", MANUAL, re.S)[1] for kind in ("python", "text"))
    english, czech = re.search(r"turns \*(.+?)\* into \*(.+?)\*", MANUAL).groups()
    assert len(code.splitlines()) <= 10
    write("mine.py", code), write("mine.scen", scenario), write("in.en", english)
    assert main(["translate", "in.en", "--blocks", "mine.py", "--scenario", "mine.scen"]) == 0
    assert capsys.readouterr().out == f"{czech}\n"
    assert main(["blocks", "--blocks", "mine.py"]) == 0
    assert "mine.replace_lemma old=pes new=pejsek" in capsys.readouterr().out


@pytest.mark.parametrize("command", [["translate", "in.en", "--scenario"], ["run", "-o", "out.cs"]])
def test_every_block_that_raises_is_reported_and_costs_only_its_step(capsys, command):
    arguments = [*command, "faulty.scen", *(["in.en"] if command[0] == "run" else ["-o", "out.cs"])]
    assert main([*arguments, "--blocks", "faulty.py"]) == 1
    assert Path("out.cs").read_text("utf-8") == "Pes spí.\n\nPracujeme.\n"
    first, second = capsys.readouterr().err.splitlines()
    assert first.startswith("in.en:") and first.endswith("1: ValueError: no dogs (in mine.fail)")
    assert "gram/number must be text" in second


def test_worker_processes_get_the_users_blocks(capsys):
    write("in.en", "We work.\n" * 49 + "The dog sleeps.\n")
    assert main(["run", "faulty.scen", "in.en", "--blocks", "faulty.py", "--jobs", "2", "--off", "mine.number"]) == 1
    assert capsys.readouterr().err == "in.en: sentence 50: ValueError: no dogs (in mine.fail)\n"


def test_a_scenario_does_not_load_code(capsys):
    assert main(["translate", "in.en", "--scenario", "faulty.scen"]) == 1
    assert "faulty.scen:2: there is no block called mine.fail" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("source", "message"),
    [("x = (", "faulty.py:1: "), ("\nimport nothing_at_all", "faulty.py:2: ModuleNotFoundError"), ("", "no block")],
)
def test_a_file_that_does_not_load_leaves_the_blocks_as_they_were(source, message):
    treeview.load_blocks("faulty.py")
    before = user_blocks()
    write("faulty.py", source)
    with pytest.raises(BlockFileError, match=message):
        treeview.load_blocks("faulty.py")
    assert user_blocks() == before


def test_a_block_with_a_bundled_name_replaces_it_until_it_is_gone():
    write("faulty.py", FAULTY.replace("mine.fail", "synthesis.vocalization"))
    assert "synthesis.vocalization" in treeview.load_blocks("faulty.py")
    write("faulty.py", FAULTY)
    assert treeview.load_blocks("faulty.py") == ["mine.fail", "mine.number"]
    assert treeview.translate_lines(["The dog sleeps."]) == ["Pes spí."]


def test_a_printed_scenario_runs_like_the_bundled_one(capsys):
    assert main(["blocks", "translate"]) == 0
    write("mine.scen", "\ufeff" + capsys.readouterr().out.replace("\n", "\r\n"))
    assert treeview.translate_lines(["The dog sleeps."], scenario="mine.scen") == ["Pes spí."]


def test_run_adds_trees_and_keeps_what_was_there():
    assert main(["run", "analysis", "in.en", "-o", "analysed.treex"]) == 0
    assert main(["run", "translate", "analysed.treex", "-o", "translated.treex.gz"]) == 0
    before, after = treeview.load("analysed.treex")[0], treeview.load("translated.treex.gz")[0]
    assert after.tree("en", "t").rows() == before.tree("en", "t").rows()
    assert after.zone("cs", "tst")["sentence"] == "Pes spí."


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "nothing", "in.en"], "neither a file nor a bundled scenario"),
        (["run", "synthesis", "in.en"], "only a part"),
        (["run", "translate", "in.en", "-o", "out.trees"], "the name must end in"),
        (["run", "depfix", "in.en"], "sentence 1: it has no Czech text"),
        (["run", "translate", "in.en", "-o", "in.en"], "would replace an input"),
        (["translate", "in.en", "--scenario", "depfix"], "it is for depfix"),
        (["translate", "in.en", "--off", "mine.x"], "no block mine.x"),
        (["translate", "in.en", "--trace", "in.en"], "a file of its own"),
        (["test", "."], "no test cases"),
    ],
)
def test_a_mistake_is_named(capsys, arguments, message):
    assert main(arguments) == 1
    assert message in capsys.readouterr().err
    assert Path("in.en").read_text().startswith("The dog")


@pytest.mark.parametrize("name", ["trace.jsonl", "trace.jsonl.gz"])
def test_a_trace_rebuilds_every_sentence_as_the_run_left_it(name):
    write("in.en", "The dog sleeps.\n\nWe need input.\n")
    assert main(["run", "analysis", "in.en", "-o", "analysed.treex"]) == 0
    assert main(["run", "translate", "analysed.treex", "--trace", name]) == 0
    document = treeview.load("analysed.treex")
    starts = list(traces.sentence_starts(name))
    assert len(starts) == 2
    for (place, start), bundle in zip(starts, (document[0], document[2]), strict=True):
        recording = traces.read_recording(name, place, start.position)
        replayed = Timeline(recording.start, recording.plan, recording.steps).bundle()
        assert replayed.snapshot()[1:] == record(plans.translation(bundle), bundle.snapshot()).bundle().snapshot()[1:]


def test_each_line_of_a_trace_is_a_change_with_its_reason():
    write("mt.cs", "Pes spí.\n\nŽeny zpíval.\n"), write("in.en", "The dog sleeps.\n\nThe women were singing.\n")
    assert main(["depfix", "in.en", "mt.cs", "--trace", "trace.jsonl"]) == 0
    changes = list(map(json.loads, Path("trace.jsonl").read_text("utf-8").splitlines()))
    assert all({"sentence", "block", "node", "attribute", "old", "new"} <= change.keys() for change in changes)
    [fix] = (change for change in changes if change["attribute"] == "form" and change["old"])
    assert (fix["sentence"], fix["old"], fix["new"]) == (3, "zpíval", "zpívaly") and fix["reason"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda lines: [lines[0].replace('"version": 1', '"version": 9'), *lines[1:]], ":1: .*version 9"),
        (lambda lines: [*lines[:20], lines[20][:30]], ":21: .*not JSON"),
        (lambda lines: [line for line in lines if '"#node"' not in line], "does not follow"),
        (lambda lines: ["[1]"], ":1: this is not a trace"),
        (lambda lines: [], "empty"),
    ],
)
def test_a_damaged_trace_names_line_and_cause(spoil, message):
    main(["translate", "in.en", "--trace", "trace.jsonl"])
    write("trace.jsonl", "\n".join(spoil(Path("trace.jsonl").read_text("utf-8").splitlines())))
    with pytest.raises(FileError, match=message):
        traces.read_recording("trace.jsonl")


def test_a_folder_of_cases_is_replayed(capsys):
    bundle = Document().add_bundle()
    bundle.add_zone("en", sentence="The dog sleeps.")
    typed = record(plans.translation(bundle), bundle.snapshot())
    analysed = typed.until(len(typed.plan.analysis)).bundle()
    Path("cases/more").mkdir(parents=True)
    cases.save_case("cases/more/trees.case.json", record(plans.translation(analysed), analysed.snapshot()), "Pes spí.")
    cases.save_case("cases/right.case.json", typed, "Pes spí.")
    assert main(["test", "cases"]) == 0
    cases.save_case("cases/wrong.case.json", typed, "Pejsek spí.")
    write("cases/broken.case.json", '{"version": 1}')
    assert main(["test", "cases"]) == 1
    out = capsys.readouterr().out
    assert "expected: Pejsek spí.\n  got:      Pes spí." in out and "'input' is missing" in out
    assert out.endswith("2 of 4 passed\n")


@pytest.mark.parametrize(("scenario", "part"), [("translate", "Pes spí."), ("analysis", "dog ACT n:subj")])
def test_a_traced_run_becomes_a_case_that_compares_its_sentence_or_its_trees(scenario, part):
    assert main(["run", scenario, "in.en", "--trace", "trace.jsonl"]) == 0
    timeline = Timeline(*traces.read_recording("trace.jsonl")[:3])
    output = cases.output_of(timeline)
    assert part in output
    for expected, passes in ((output, True), (output.replace(part, "other"), False)):
        cases.save_case("one.case.json", timeline, expected)
        assert (not cases.run_case("one.case.json").problems) == passes
