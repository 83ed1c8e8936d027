"""The benchmark of the interfaces leaves no feature out."""

import re
from pathlib import Path

import treeview
from benchmarks.interfaces import python, window
from benchmarks.interfaces.command import command
from benchmarks.interfaces.features import FEATURES, named
from benchmarks.interfaces.measuring import Measurement, measure, offering
from benchmarks.interfaces.report import Row, gaps
from treeview import cli
from treeview.gui.window import COMMANDS


def test_every_subcommand_is_timed_with_arguments_that_it_takes():
    lines = [line.words for feature in FEATURES if (line := command(feature, 1)) and line.words != ["--help"]]
    assert {words[0] for words in lines} == set(cli.COMMANDS)
    for name, *words in lines:
        cli.parser_for(name).parse_args(words)


def test_every_python_call_is_timed():
    assert set(re.findall(r"\btreeview\.(\w+)\(", Path(python.__file__).read_text("utf-8"))) == set(treeview.__all__)


def test_whatever_has_a_command_is_timed_in_the_window_by_commands_that_it_has():
    assert all("window" in offering(feature) for feature in FEATURES if "command" in offering(feature))
    assert set(re.findall(r'user\.(?:do|timed)\("(\w+)"', Path(window.__file__).read_text("utf-8"))) <= set(COMMANDS)


def test_a_measurement_has_time_memory_and_proof(tmp_path):
    for interface in ("window", "command"):
        measured = measure(named("help"), 0, interface, tmp_path, in_cpu_time=False)
        assert measured.seconds > 0 and measured.memory > 0 and measured.proof is True


def test_results_that_differ_or_are_empty_prove_nothing():
    def row(*proofs):
        measured = [Measurement(seconds, 0, 0, proof) for seconds, proof in zip((3, 1), proofs, strict=True)]
        return Row(named("diff"), 500, dict(zip(("command", "python"), measured, strict=True)), [])

    assert row(7, 7).is_proved and not row(7, 8).is_proved and not row(0, 0).is_proved
    assert "- 3.0×, 3.00 s against 1.00 s: diff, 500 sentences, command" in gaps([row(7, 7)])
