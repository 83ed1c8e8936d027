"""The scenario stsg, mostly with a grammar of a few rules and weights that favour them."""

import re
from itertools import product

import pytest

import treeview
from treeview.cli import main
from treeview.model import Document, Step
from treeview.translate import plans
from treeview.translate.block import Run
from treeview.translate.debugging.candidates import pin
from treeview.translate.debugging.edits import what_if
from treeview.translate.debugging.timeline import record
from treeview.translate.debugging.why import why
from treeview.translate.models import ModelChoice, bundled_models, chosen_models
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import load_scenario, open_scenario
from treeview.translate.treelets import derivation
from treeview.translate.treelets.beam import best_derivation
from treeview.translate.treelets.estimator import Observed, TreeletEstimator
from treeview.translate.treelets.expansions import Expansions
from treeview.translate.treelets.features import tuned_weights
from treeview.translate.treelets.matching import VARIANTS
from treeview.translate.treelets.pairs import treelet_pairs

RULES = {
    "dog|NN||||| small|JJ|adj:attr|0|<||": "štěně|N||||0|",
    "boat|NN|||||": "člun|N||||0| motorový|A|adj:attr|0|<||",
    "watch|VB||||| ||n:obj|0|||": "koukat|V||||0| ||n:na+4|0||1|",
    "tea|NN||||| hot|JJ|adj:attr|0|<||": "horkost|N||||1| čaj|N|n:2|0|>|0|",
    "worker|NN||||| cheap|JJ|adj:attr|0|<||": "otrok|N||||0|number=pl",
}
STSG = load_scenario("stsg", source="en", target="cs_tst")
NAMES = [entry.name for entry in STSG]


@pytest.fixture(scope="module")
def small_grammar(tmp_path_factory):
    folder, estimator = tmp_path_factory.mktemp("models"), TreeletEstimator()
    estimator.add(Observed([f"{english}\t{czech}" for english, czech in RULES.items()], []), 20)
    (folder / "treelets").mkdir()
    list(estimator.write(folder / "treelets"))
    return chosen_models(ModelChoice(str(folder)))


@pytest.fixture
def models(small_grammar, monkeypatch):
    monkeypatch.setattr(derivation, "tuned_weights", lambda: tuned_weights() | {"rules": 100})
    return small_grammar


def translated(english, models=None):
    bundle = Document().add_bundle()
    bundle.add_zone("en", sentence=english)
    return record(plans.plan(open_scenario("stsg"), bundle), bundle.snapshot(), models)


def until(block, english, models=None):
    bundle = Document().add_bundle()
    bundle.add_zone("en", sentence=english)
    assert not run_scenario(
        load_scenario("analyse", zone="en") + STSG[: NAMES.index(block) + 1], bundle, models
    ).failures
    return bundle.tree("cs", "t", "tst")


def node(bundle, lemma):
    return next(node for node in bundle.tree("cs", "t", "tst").nodes if node["t_lemma"] == lemma)


def test_rules_are_listed_only_where_they_fit(models):
    tree = until("treelets.matching_rules", "The small dog sees an old dog.", models)
    listed = [[record["title"] for record in node.records(VARIANTS)] for node in tree.nodes]
    assert listed == [[], ["(small adj:attr) dog → štěně"], [], [], []]


def test_a_word_with_a_modifier_of_its_own_is_not_dropped(models):
    assert "velmi" in translated("A very small dog sleeps.", models).sentence.lower()


def test_the_derivation_covers_every_node_once(models):
    tree = until("treelets.beam_search", "The small dog watches the boat and sleeps.", models)
    pairs = treelet_pairs(tree)
    assert sorted(node.ord for pair in pairs for node in pair.english) == [node.ord for node in tree.nodes]
    assert sorted(pair.is_rule for pair in pairs) == [False, False, True, True, True]


@pytest.mark.parametrize(
    ("english", "czech"),
    [
        ("The small dog slept.", "Štěně spalo."),
        ("I see a boat.", "Vidím motorový člun."),
        ("The small dog watches the boat.", "Štěně kouká na motorový člun."),
        ("I see the hot tea.", "Vidím horkost čaje."),
        ("The cheap worker slept.", "Otroci spali."),
        ("The cat sleeps.", "Kočka spí."),
    ],
)
def test_substitution_makes_the_sentence(models, english, czech):
    assert translated(english, models).sentence == czech


def test_a_slot_explains_the_formeme_of_its_filler(models):
    run = translated("The cat watches the house.", models)
    link = why(run, node(run.bundle(), "dům").id, "formeme")[0]
    assert link.events[0].block == "treelets.substitution"
    assert "watch ⟨n:obj⟩ → koukat ⟨n:na+4⟩) has a slot for n:na+4" in link.events[0].reason


@pytest.mark.parametrize(("lemma", "english"), [("štěně", {"small", "dog"}), ("motorový", {"boat"})])
def test_why_leads_to_all_the_english_words_of_a_pair(models, lemma, english):
    run = translated("The small dog sees a boat.", models)
    chain = why(run, node(run.bundle(), lemma).link("a/lex.rf").id)
    assert {link.value for link in chain if link.label == "English t-lemma"} == english


@pytest.mark.parametrize(
    ("lemma", "key", "value", "czech"),
    [
        ("štěně", "t_lemma", "pes", "Malý pes kouká na motorový člun."),
        ("motorový", "t_lemma", "gumový", "Štěně kouká na gumový člun."),
        ("člun", "formeme", "n:4", "Štěně (sleduje|pozoruje) motorový člun."),
    ],
)
def test_a_pin_wins_over_any_rule(models, lemma, key, value, czech):
    run = translated("The small dog watches the boat.", models)
    assert re.fullmatch(czech, what_if(run, lambda bundle: pin(node(bundle, lemma), key, value), models).sentence)


def test_a_treelet_that_an_edit_has_broken_is_not_used(models):
    tree = until("treelets.matching_rules", "The small dog sleeps.", models)
    tree.nodes[0].remove()
    assert not run_scenario(STSG[NAMES.index("treelets.beam_search") :], tree.bundle, models).failures
    assert tree.zone["sentence"] == "Pes spí."


def test_a_wide_beam_finds_the_best_of_all_derivations():
    zone = until("treelets.matching_rules", "Ministers took part in talks.").zone
    expansions, weights = Expansions(zone, Run(zone, bundled_models(), Step(""))), tuned_weights()

    def weighed(features):
        return sum(weights[name] * value for name, value in features.items())

    def scores(slot):
        for one in expansions.at[slot.node]:
            if slot.formeme in ("", one.top.formeme):
                own = weighed(one.features) + weights["tree"] * expansions.transitions.score(
                    slot.node, one.top, slot.above
                )
                yield from (own + sum(below) for below in product(*map(scores, one.frontier)))

    found = sum(weighed(one.features) for one in best_derivation(expansions, weights, 1000))
    assert found == pytest.approx(max(scores(*expansions.start)))


def test_the_bundled_grammar_knows_an_idiom(tmp_path, capsysbinary):
    (tmp_path / "in.en").write_text("The minister took part in the meeting.\n\n?\n")
    assert main(["translate", str(tmp_path / "in.en"), "--scenario", "stsg", "--jobs", "1"]) == 0
    first, *others = capsysbinary.readouterr().out.decode().splitlines()
    assert "účastnil" in first and "část" not in first.replace("účast", "")
    assert others == ["", "?"]


def test_a_saved_file_keeps_its_derivation(tmp_path):
    (tmp_path / "in.en").write_text("The cat sleeps.\nThe minister took part in the meeting.\n")
    assert main(["run", "stsg", str(tmp_path / "in.en"), "-o", str(tmp_path / "out.treex"), "--jobs", "1"]) == 0
    pairs = treelet_pairs(treeview.load(tmp_path / "out.treex")[1].tree("cs", "t", "tst"))
    assert [node["t_lemma"] for node in pairs[0].english] == ["take", "part"]
    assert pairs[0].terms and len(pairs[0].czech) == 1
