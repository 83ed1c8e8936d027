from collections import Counter

import pytest

import treeview
from treeview.errors import TreeviewError
from treeview.translate import batch, runner
from treeview.translate.combine.outputs import Line
from treeview.translate.metrics.switching import both_runs

ENGLISH = ["He works in the water.", "", "The dog sleeps."]
CZECH = ["Pracuje ve vodě.", "", "Pes spí."]
FAULTY = ["Pracuje v vodě.", "Navíc.", "Pes spí."]


@pytest.mark.parametrize(
    ("scenario", "source", "drafts", "block"),
    [
        ("translate", ENGLISH, None, "synthesis.vocalization"),
        ("translate", ENGLISH, None, "analysis.english_formemes"),
        ("roundtrip", CZECH, None, "synthesis.vocalization"),
        ("depfix", ENGLISH, FAULTY, "depfix.vocalization"),
    ],
)
def test_both_runs_give_what_the_scenario_gives_by_itself(scenario, source, drafts, block):
    systems = {"mt": drafts} if drafts else {}
    found = treeview.score_switch(CZECH, source, systems, off=[block], scenario=scenario, surface=True)
    setup, lines = batch.setup_for(scenario), batch.paired(source, drafts)
    before, after = ([r.text for r in batch.process_lines(lines, s)] for s in (setup, setup._replace(off=(block,))))
    assert found.texts.systems == {"before": before, "after": after} and before != after
    assert (found.partings[1].block, found.partings[1].run) == (block, "before")


def test_a_combination_can_be_switched_too():
    systems = {"a": FAULTY, "b": CZECH, "c": CZECH}
    found = treeview.score_switch(CZECH, None, systems, off=["combine.sentence"], surface=True)
    assert found.texts.systems["before"] == treeview.combine_lines(systems)
    assert found.texts.systems["after"][0] == FAULTY[0]


def test_a_block_can_be_switched_on(tmp_path):
    (scenario := tmp_path / "mine.scen").write_text("include translate\nwithout synthesis.vocalization\n", "utf-8")
    found = treeview.score_switch(CZECH, ENGLISH, on=["synthesis.vocalization"], scenario=scenario, surface=True)
    [sentence] = found.compare("before", "after").changed
    assert (sentence.number, sentence.verdict, found.partings[1].run) == (1, "better", "after")


@pytest.mark.parametrize(("english", "later"), [(ENGLISH[0], 2), (ENGLISH[2], 1)])
def test_blocks_run_twice_only_after_the_runs_part(monkeypatch, english, later):
    ran, original = Counter(), runner.run_block
    monkeypatch.setattr(runner, "run_block", lambda entry, *rest: ran.update([entry.name]) or original(entry, *rest))
    _, parting = both_runs(batch.setup_for("translate")._replace(off=("synthesis.vocalization",)), Line(1, {}, english))
    assert (ran["analysis.parse"], ran["transfer.copy_tree"], ran["synthesis.sentence"]) == (1, 1, later)
    assert bool(parting) == (later == 2)


def test_what_fails_without_the_block_is_reported():
    found = treeview.score_switch(CZECH[:1], ENGLISH[:1], off=["synthesis.copy_tree"], surface=True)
    assert found.problems and all(problem.startswith("Line 1, after: ") for problem in found.problems)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "name a block"),
        ({"off": ["synthesis.nothing"]}, "has no block"),
        ({"on": ["synthesis.clitics"]}, "is on in the scenario translate already"),
        ({"off": ["depfix.tense"], "scenario": "depfix"}, "takes the source and one translation"),
    ],
)
def test_a_switch_that_makes_no_sense_is_refused(options, message):
    with pytest.raises(TreeviewError, match=message):
        treeview.score_switch(CZECH, ENGLISH, **options)
