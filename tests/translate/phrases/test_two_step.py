"""The scenario and its blocks, with the bundled tables."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import treeview
from treeview.cli import main
from treeview.model import Document, ZoneName
from treeview.translate import plans
from treeview.translate.completion import completion
from treeview.translate.debugging.edits import what_if
from treeview.translate.debugging.timeline import record
from treeview.translate.debugging.why import why
from treeview.translate.models import ModelChoice
from treeview.translate.phrases.middle import gloss
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import open_scenario, parse_scenario, read_scenario, switched

GARDEN = "The children played in a small garden."


def timeline(english, off=(), recipe=None):
    bundle = Document().add_bundle()
    bundle.add_zone("en", sentence=english)
    plan = plans.plan(recipe or open_scenario("two-step"), bundle)
    run = record(plan._replace(scenario=switched(plan.scenario, off=off)), bundle.snapshot())
    assert len(run.steps) == len(plan.scenario)
    return run


def translated(english):
    [czech] = treeview.translate_lines([english], scenario="two-step")
    return czech


def middle(bundle, lemma):
    return next(node for node in bundle.tree("cs", "a", "tstmiddle").nodes if node["lemma"] == lemma)


def reasons(run, block):
    return [reason for step in run.steps if step.author == block for _, reason in step.explanations]


def test_the_middle_language_keeps_meaning_and_leaves_case_and_agreement_open():
    run = timeline("The older children did not play in the garden.")
    bundle = run.bundle()
    assert [gloss(middle(bundle, lemma)["tag"]) for lemma in ("starý", "dítě", "hrát")] == [
        ["adjective", "comparative"],
        ["noun", "plural"],
        ["verb", "past", "negated"],
    ]
    assert "children" in middle(bundle, "dítě").parent["phrase"]
    assert any("in the phrase table; in this context it beat" in one for one in reasons(run, "phrases.translate"))


def test_each_english_word_is_in_one_phrase():
    bundle = timeline("The government of the United States approved the tax reform, the minister said.").bundle()
    covered = [word for phrase in bundle.tree("cs", "a", "tstmiddle").root.children for word in phrase.aligned()]
    assert sorted(covered, key=lambda word: word.ord) == list(bundle.tree("en", "a").nodes)


def test_reordering_can_be_forbidden():
    def order(limit):
        text = f"from english\n[One] ${{target}}middle\nphrases.translate source=$source reordering={limit}"
        run = timeline("The factory owner and the ship captain met the minister's adviser.", recipe=read_scenario(text))
        return [phrase.aligned()[0].ord for phrase in run.bundle().tree("cs", "a", "tstmiddle").root.children]

    assert order(0) == sorted(order(0))
    assert order(6) != sorted(order(6))


def test_the_second_step_keeps_the_order_and_inflects():
    run = timeline(GARDEN)
    bundle = run.bundle()
    words = bundle.tree("cs", "a", "tst").nodes
    assert " ".join(word["lemma"] for word in words) == bundle.zone("cs", "tstmiddle")["sentence"]
    assert run.sentence.endswith("malé zahradě.")
    assert any(reason.startswith("feminine, locative fits") for reason in reasons(run, "phrases.inflect"))
    assert "malý zahrada" in timeline(GARDEN, off=["phrases.inflect"]).sentence
    copied = run.until([entry.name for entry in run.plan.scenario].index("phrases.copy_words") + 1).bundle()
    assert not any(word["form"] for word in copied.tree("cs", "a", "tst").nodes)


@pytest.mark.parametrize(
    ("english", "part"),
    [
        ("He was born in 1873.", "v roce 1873"),
        ("She goes to school.", "školy"),
        ("He read the company report yesterday.", "společnosti"),
        ("The walrus is big.", "Mrož"),
        ("We saw a florbix there.", "florbix"),
        ("He said: “Prices are rising.”", "„Ceny"),
        ("It happened in the city.", "ve městě"),
        ("The European Union agreed.", "Evropská unie"),
    ],
)
def test_translations(english, part):
    assert part in translated(english)


@pytest.mark.parametrize(
    "english", ["They did not sleep.", "The minister hasn't signed it.", "He made no mistake.", "It was not approved."]
)
def test_negation_is_never_dropped(english):
    assert any(word.lower().startswith(("ne", "žádn")) for word in translated(english).split())


@pytest.mark.parametrize(
    ("block", "english", "part", "untouched"),
    [
        ("phrases.numbers", "It costs 1,200.5 dollars.", "1 200,5", "It costs 1200 dollars."),
        ("phrases.sentence_starts", "It is raining. Prices are rising.", ". Ceny", "It is raining."),
        ("phrases.spaces", "They bought a Rolls-Royce.", "Rolls-Royce", "Prices rose - slowly."),
    ],
)
def test_surface_blocks(block, english, part, untouched):
    assert part in timeline(english).sentence
    assert part not in timeline(english, off=[block]).sentence
    assert timeline(untouched).sentence == timeline(untouched, off=[block]).sentence


@pytest.mark.parametrize(("before", "after"), [(", když prší , .", "když prší ."), ("vím , že prší", "vím , že prší")])
def test_stray_commas(before, after):
    bundle = Document().add_bundle()
    tree = bundle.add_zone("cs").add_tree("a")
    for lemma in before.split():
        tree.root.add_child({"lemma": lemma})
    assert not run_scenario(parse_scenario("[Commas] cs\nphrases.stray_commas"), bundle).failures
    assert tree.text() == after


def test_why_leads_through_the_middle_language_to_the_english_word():
    run = timeline(GARDEN)
    word = next(node for node in run.bundle().tree("cs", "a", "tst").nodes if node["form"] == "zahradě")
    chain = why(run, word.id)
    assert [link.label for link in chain[:5]] == [
        "Czech word form",
        "Czech tag",
        "Middle tag",
        "Middle phrase",
        "English word form",
    ]
    assert "garden" in [link.value for link in chain]


@pytest.mark.parametrize(
    ("lemma", "change", "ending"),
    [
        ("zahrada", {"lemma": "dům"}, "malém domě."),
        ("zahrada", {"tag": "NN.P.-----A----"}, "malých zahradách."),
        ("zahrada", {"tag": "NN.S7-----A----"}, "zahradou."),
        ("zahrada", {"tag": "nonsense"}, "zahrada."),
    ],
)
def test_an_edit_of_the_middle_language_is_inflected(lemma, change, ending):
    assert what_if(timeline(GARDEN), lambda bundle: middle(bundle, lemma).update(change)).sentence.endswith(ending)


@settings(max_examples=40)
@given(st.lists(st.text(max_size=6) | st.sampled_from(["the", "not", '"', "(", "1,5", "-", ",", "Prague"]), max_size=8))
def test_no_text_makes_it_fail(words):
    text = " ".join(" ".join(words).split())
    assert bool(translated(text)) == bool(text)


def test_a_very_long_line():
    assert translated("the red dog and " * 150).count("červen") > 100


def test_the_command_writes_trees_that_open_again_and_the_middle_language_is_never_analysed(tmp_path):
    (tmp_path / "in.en").write_text(f"{GARDEN}\n", "utf-8")
    assert main(["translate", str(tmp_path / "in.en"), "--scenario", "two-step", "-o", str(tmp_path / "a.treex")]) == 0
    bundle = treeview.load(tmp_path / "a.treex")[0]
    assert "garden" in middle(bundle, "zahrada").parent["phrase"]
    assert ZoneName("cs", "tstmiddle") not in {entry.zone.origin for entry in completion(bundle)}
    assert not run_scenario(completion(bundle), bundle).failures


def test_a_second_run_and_a_saved_scenario_get_zones_of_their_own():
    run = timeline(GARDEN)
    bundle = run.bundle()
    assert not run_scenario(plans.plan(read_scenario(run.plan.text()), bundle).scenario, bundle).failures
    assert [name.selector for name in bundle.zones] == ["", "tstmiddle", "tst", "tst2middle", "tst2"]


def test_it_speaks_as_the_treebank_that_it_was_trained_on(tmp_path):
    (tmp_path / "pets.en").write_text("The dog sleeps.\nWe saw a dog.\n", "utf-8")
    (tmp_path / "pets.cs").write_text("Čokl spí.\nViděli jsme čokla.\n", "utf-8")
    assert treeview.train(tmp_path / "pets.en", tmp_path / "pets.cs", output=tmp_path / "mine") == []
    choice = ModelChoice(str(tmp_path / "mine"))
    assert treeview.translate_lines(["The dog sleeps."], scenario="two-step", models=choice) == ["Čokl spí."]
