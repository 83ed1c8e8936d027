"""Attribute prediction: training, chaining, advice, the transfer block and `treeview unlikely`."""

import random
from functools import partial

import pytest

import treeview
from treeview.cli import main
from treeview.corpus.teaching import EXERCISE
from treeview.errors import TreeviewError
from treeview.model import Document
from treeview.parallel import ordered_map
from treeview.resources import DEMO, table
from treeview.translate import plans
from treeview.translate.models import ModelChoice
from treeview.translate.prediction.attributes import ATTRIBUTES, aligned_node
from treeview.translate.prediction.chain import Chain
from treeview.translate.prediction.estimator import AttributeEstimator, ChainTrainer
from treeview.translate.prediction.evidence import Evidence
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import parse_scenario
from treeview.translate.training.pairs import aligned_pair

BLOCK = "transfer.predicted_attributes"


def linked(english, czech):
    """A sentence of one node in each language."""
    bundle = Document().add_bundle()
    left, right = (
        bundle.add_zone(language, sentence="x").add_tree("t").root.add_child({"t_lemma": "x", **values})
        for language, values in (("en", english), ("cs", czech))
    )
    left.align(right, "int")
    return left, right


def node(bundle, language, lemma, selector=""):
    return next(node for node in bundle.tree(language, "t", selector).nodes if node["t_lemma"] == lemma)


@pytest.fixture(scope="module")
def analysed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pets")
    (folder / "pets.en").write_text("The government approved the new law.\n", "utf-8")
    (folder / "pets.cs").write_text("Vláda schválila nový zákon.\n", "utf-8")
    treeview.analyse(folder / "pets.en", folder / "pets.cs", output=folder / "law.treex", lines=True)
    return folder / "law.treex"


@pytest.fixture
def document(analysed):
    return treeview.load(analysed)


def test_each_order_lists_every_attribute_once():
    assert {language: sorted(order.split()) for language, order in table("attribute_order")} == {
        "en": sorted(ATTRIBUTES),
        "cs": sorted(ATTRIBUTES),
    }


@pytest.mark.parametrize("chained", [True, False])
def test_only_a_chain_learns_from_earlier_decisions(tmp_path, chained):
    """The aligned node tells nothing here, but the functor tells the formeme."""
    formemes, chance = {"ACT": "n:1", "PAT": "n:4"}, random.Random(0)
    links = [linked({"formeme": "n:obj"}, {"functor": f, "formeme": formemes[f]})[::-1] for f in formemes]
    trainer = ChainTrainer(ATTRIBUTES, chained=chained)
    for _ in range(20):
        trainer.add(Evidence.of(chance.choices(links, k=100)), 1)
    list(trainer.write(tmp_path))
    evidence = Evidence.of(links)
    decided = Chain(tmp_path).predict(
        evidence, lambda row, key, guess: [*formemes][row] if key == "functor" else guess.best
    )
    assert (decided["formeme"] == ["n:1", "n:4"]) == chained


def test_your_own_models_learn_both_directions(tmp_path):
    english, czech = linked({"functor": "BEN"}, {"functor": "ADDR"})
    estimator, observed = AttributeEstimator(), AttributeEstimator.observe(aligned_pair(english.bundle))
    for _ in range(40):
        estimator.add(observed, 1)
    (tmp_path / "attributes").mkdir()
    list(estimator.write(tmp_path / "attributes"))
    for blank, value in ((english, "BEN"), (czech, "ADDR")):
        blank["functor"] = ""
        [advice] = treeview.suggest(english.bundle, ModelChoice(str(tmp_path)))
        assert (advice.node, advice.key, advice.suggested) == (blank.id, "functor", value)
        blank["functor"] = value


def test_the_surest_link_to_the_other_language_counts():
    english, czech = linked({}, {})
    doubtful = english.root.add_child({})
    czech.align(doubtful, "left")
    assert aligned_node(czech) is english and aligned_node(doubtful) is czech
    german = english.bundle.add_zone("de").add_tree("t").root.add_child({})
    german.align(lonely := english.root.add_child({}), "int")
    assert aligned_node(german) is aligned_node(lonely) is None


@pytest.mark.parametrize(("language", "lemma"), [("cs", "schválit"), ("en", "approve")])
def test_a_blank_gets_a_suggestion_and_an_error_a_flag(document, language, lemma):
    assert treeview.unlikely(document) == []
    verb = node(document[0], language, lemma)
    verb["functor"] = ""
    [advice] = (one for one in treeview.suggest(document[0]) if one.node == verb.id)
    assert (advice.key, advice.suggested, advice.is_unlikely) == ("functor", "PRED", False)
    verb["functor"] = "LOC"
    found = treeview.unlikely(document)[0]
    assert (found.lemma, found.advice.value, found.advice.suggested) == (lemma, "LOC", "PRED")


def test_a_value_of_another_convention_is_not_flagged(document):
    node(document[0], "en", "approve")["functor"] = "DESCR"
    assert treeview.unlikely(document) == []


def test_the_command_lists_unlikely_values(document, tmp_path, capsysbinary):
    law = node(document[0], "cs", "zákon")
    law["functor"] = "CONJ"
    document.save(tmp_path / "wrong.treex")
    assert main(["unlikely", str(tmp_path / "wrong.treex")]) == 0
    output = capsysbinary.readouterr()
    [cells] = (line.split("\t") for line in output.out.decode().splitlines())
    assert cells[:6] == ["1", law.id, "zákon", "law", "functor", "CONJ"] and cells[7] == "PAT"
    assert b"1 unlikely value in 8 aligned t-nodes" in output.err


def test_several_processes_find_the_same_values(monkeypatch):
    document = treeview.load(DEMO)
    document[2].tree("cs", "t").root.children[0]["functor"] = "LOC"
    monkeypatch.setattr("treeview.corpus.unlikely.ordered_map", partial(ordered_map, chunk=1))
    assert treeview.unlikely(document, jobs=2) == treeview.unlikely(document) != []


def test_the_command_says_when_nothing_is_aligned(analysed, capsys):
    assert main(["unlikely", str(analysed.with_name("pets.en"))]) == 1
    assert "treeview analyse" in capsys.readouterr().err


def test_an_exercise_is_refused(document):
    document[0][EXERCISE] = "functor"
    with pytest.raises(TreeviewError, match="exercise"):
        treeview.unlikely(document)


@pytest.fixture
def translated(document):
    assert not run_scenario(plans.translation(document[0]).scenario, document[0]).failures
    return node(document[0], "cs", "nový", "tst")


def predict(node, parameters=""):
    return run_scenario(parse_scenario(f"[Test] cs_tst\n{BLOCK} {parameters}"), node.bundle)


def test_the_block_overrules_and_explains(translated):
    assert not predict(translated).steps[0].changes
    translated["gram/degcmp"] = "sup"
    [step] = predict(translated).steps
    assert translated["gram/degcmp"] == "pos"
    assert "going by “new”, the degree of “nový” is pos, not sup" in step.explanations[0].reason


@pytest.mark.parametrize(("origin", "result"), [("first", "adj:attr"), ("pinned", "adj:7"), ("rule", "adj:7")])
def test_the_block_respects_pins_and_rules(translated, origin, result):
    translated.update({"formeme": "adj:7", "formeme_origin": origin})
    predict(translated)
    assert translated["formeme"] == result


def test_the_block_names_an_attribute_that_it_does_not_know(translated):
    assert "“number” is not predicted" in predict(translated, "attributes=number").failures[0].message
