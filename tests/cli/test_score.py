import json
from pathlib import Path

import pytest

from treeview.cli import main

REFERENCE = [f"Starý pes číslo {number} spí na zahradě." for number in range(8)]
BLOCKS = """\
from treeview.translate.block import block

@block("mine.shout")
def shout(zone, run):
    print("noise")
    zone["sentence"] = zone["sentence"].upper()
"""


@pytest.fixture
def score(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    poor = [line.replace("zahradě", "zahrada") for line in REFERENCE]
    for name, lines in {"ref": REFERENCE, "good": REFERENCE, "poor": poor, "slip": poor[:1] + REFERENCE[1:]}.items():
        Path(f"{name}.cs").write_text("\n".join(lines) + "\n", "utf-8")

    def run(arguments):
        return main(["score", "--ref", "ref.cs", "--surface", *arguments.split()]), *capsys.readouterr()

    return run


def test_the_report_lists_figures_and_sentences(score):
    status, out, _ = score("poor.cs good.cs --baseline good.cs --sentences 1")
    assert status == 0 and "good → poor: 8 of 8 sentences changed: 0% better, 100% worse, 0% same" in out
    assert "significantly worse" in out and out.count("spí na [zahrada].") == 2 and "SemPOS" not in out


def test_a_file_from_windows_scores_the_same(score):
    Path("saved.CS").write_text("\ufeff" + "\r\n".join(REFERENCE), "utf-8", newline="")
    report = json.loads(score("good.cs saved.CS --json")[1])
    assert report["systems"]["saved"]["chrF"]["value"] == 100 and report["comparisons"]["saved"]["changed"] == 0


@pytest.mark.parametrize(
    ("systems", "statuses"),
    [
        ("good.cs poor.cs", [1, 1, 1]),
        ("good.cs slip.cs", [0, 1, 1]),
        ("poor.cs good.cs", [0, 0, 1]),
        ("good.cs ref.cs", [0, 0, 0]),
    ],
)
def test_the_exit_status_follows_the_rule(score, systems, statuses):
    assert [score(f"{systems} --fail-if {rule}")[0] for rule in ("significant", "worse", "changed")] == statuses


def test_a_users_block_that_does_harm_fails_the_build(score, request):
    from treeview.translate.debugging.user_blocks import use_files

    request.addfinalizer(lambda: use_files([]))
    Path("mine.py").write_text(BLOCKS, "utf-8")
    Path("mine.scen").write_text(
        "from czech text\n[Mine] $target\nanalysis.copy_sentence source=$source\noff mine.shout\n", "utf-8"
    )
    status, out, err = score("--source good.cs --scenario mine.scen --blocks mine.py --on mine.shout --json")
    assert status == 1 and "after is significantly worse than before in BLEU, chrF, NIST" in err
    assert json.loads(out)["comparisons"]["after"]["sentences"][0]["parts_at"] == "mine.shout"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "no output to score"),
        ("missing.cs", "missing.cs"),
        ("good.cs --fail-if worse", "needs a baseline"),
        ("good.cs --scenario depfix", "--off or --on"),
        ("--off synthesis.clitics", "takes the source"),
    ],
)
def test_mistakes_are_explained(score, arguments, message):
    status, out, err = score(arguments)
    assert (status, out) == (1, "") and message in err
