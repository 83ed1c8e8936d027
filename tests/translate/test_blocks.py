"""Every block has a case where it fires and one where it must not; they are the rows of cases/*.tsv.

Block; an input; a fact that the block makes true; another input; a fact that must stay false ("-": no change at all).
An input is English to translate, "cs: " and Czech to analyse, "ud: " and parsed English, or English | Czech for Depfix.
"bank: " is an English t-tree with no tense, as treebanks have them.
"words: " is English text that becomes a plain UD tree. A row may instead name the test file that has the cases.
"""

from pathlib import Path

import pytest

from treeview.model import Document
from treeview.translate import plans
from treeview.translate.block import blocks
from treeview.translate.completion import ud_completion
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import load_scenario, switched

FILES = sorted(Path(__file__).with_name("cases").glob("*.tsv"))
LINES = [line for path in FILES for line in path.read_text("utf-8").splitlines()]
ROWS = {name: rest for name, *rest in (line.split("\t") for line in LINES if not line.startswith("#"))}
CASES = {name: row for name, row in ROWS.items() if len(row) > 1}


def prepare(text):
    bundle = Document().add_bundle()
    english, _, czech = text.removeprefix("ud: ").removeprefix("bank: ").partition(" | ")
    if text.startswith("cs: "):
        bundle.add_zone("cs", sentence=text[4:])
        return bundle, load_scenario("analyse", zone="cs")
    if text.startswith("words: "):
        bundle.add_zone("en", sentence=text[7:])
        return bundle, ud_completion(bundle)
    bundle.add_zone("en", sentence=english)
    if text.startswith("ud: "):
        run_scenario(load_scenario("parse", zone="en", source=""), bundle)
    if text.startswith("bank: "):
        run_scenario(load_scenario("analyse", zone="en"), bundle)
        for node in bundle.tree("en", "t").nodes:
            node["gram/tense"] = ""
    if not czech:
        return bundle, plans.translation(bundle).scenario
    bundle.add_zone("cs", "ref" if czech.startswith("ref: ") else "tst", sentence=czech.removeprefix("ref: "))
    return bundle, plans.post_editing(bundle).scenario


def name(node):
    return node["form"] or node["t_lemma"] or node["lemma"]


def facts(zone):
    """The zone as lines: the words in order, each edge, and each attribute with links spelled as words."""
    lines = [f"sentence={zone['sentence']}"] if zone else []
    for layer, tree in zone.trees.items() if zone else ():
        lines.append(f"{layer}: {' '.join(map(name, tree.nodes))};")
        for node in tree.nodes:
            lines.append(f"{layer}:{name(node.parent)}>{name(node)}")
            lines.append(f"{layer}:{name(node)} has {' '.join(node.attributes)};")
            for key in node.attributes:
                lines.append(f"{layer}:{name(node)} {key}={' '.join(map(name, node.links(key))) or node[key]}")
    return "\n".join(lines)


def around(block, text):
    """The facts before and after the block's first run."""
    bundle, scenario = prepare(text)
    scenario = switched(scenario, on=[block])
    at = [entry.name for entry in scenario].index(block)
    states = []
    for part in (scenario[:at], scenario[at : at + 1]):
        assert not run_scenario(part, bundle).failures
        states.append(facts(bundle.zones.get(scenario[at].zone)))
    return states


def test_every_block_has_its_cases_and_a_description():
    bundled = {name: block for name, block in blocks().items() if block.function.__module__.startswith("treeview.")}
    assert set(ROWS) == set(bundled)
    for name in ROWS.keys() - CASES.keys():
        assert name in (Path(__file__).parents[1] / ROWS[name][0]).read_text("utf-8")
    assert all(block.description for block in bundled.values())


@pytest.mark.parametrize("block", CASES)
def test_block_fires(block):
    text, fact, _, _ = CASES[block]
    before, after = around(block, text)
    assert fact not in before
    assert fact in after, after


@pytest.mark.parametrize("block", CASES)
def test_block_holds_back(block):
    _, _, text, fact = CASES[block]
    before, after = around(block, text)
    assert after == before if fact == "-" else fact not in after
