"""Whole scenarios: what comes out, what must stay as it was, and what no input may do."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import treeview
from treeview.errors import TreeviewError
from treeview.model import Document
from treeview.resources import DEMO
from treeview.translate import plans
from treeview.translate.completion import completion
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import load_scenario

TRANSLATIONS = {
    "The dog sleeps.": "Pes spí.",
    "The children cannot open the window.": "Děti nemohou otevřít okno.",
    "The children slept.": "Děti spaly.",
    "I have never seen him.": "Nikdy jsem ho neviděl.",
    "Two women were waiting for the train.": "Dvě ženy čekaly na vlak.",
    "The book that I read was very good.": "Kniha, kterou jsem četl, byla velmi dobrá.",
    "I would buy a new car if I had money.": "Koupil bych nové auto, kdybych měl peníze.",
    "“I do not know,” the minister said.": "„Nevím,“ řekl ministr.",
    "The company had 3.5 million customers.": "Společnost měla 3,5 milionu zákazníků.",
    "We sleep. Open the door!": "Spíme. Otevřete dveře!",
    "  ": "",
}
WORDS = "the dog and , ( ) \" not can to of 's 5 1980 May who it . ? - “ was seen have če <b> 😀 \t \0 #Cor $".split(
    " "
)
NOISE = st.lists(st.sampled_from(WORDS), min_size=1, max_size=14).map(" ".join) | st.text(min_size=1, max_size=25)


@pytest.mark.parametrize(("english", "czech"), TRANSLATIONS.items())
def test_translation(english, czech):
    assert treeview.translate_lines([english]) == [czech]


def test_conjuncts_share_a_subject_but_not_a_reflexive_particle():
    bundle = Document().add_bundle()
    bundle.add_zone("cs", sentence="Otcův pes se vrátil a spal.")
    run_scenario(load_scenario("analyse", zone="cs"), bundle)
    assert [node["t_lemma"] for node in bundle.tree("cs", "t").nodes] == ["otec", "pes", "vrátit_se", "a", "spát"]


def test_changing_a_grammateme_makes_the_whole_sentence_agree():
    bundle = Document().add_bundle()
    bundle.add_zone("en", sentence="The old dog sleeps.")
    scenario = plans.translation(bundle).scenario
    synthesis = [entry.name for entry in scenario].index("synthesis.copy_tree")
    run_scenario(scenario[:synthesis], bundle)
    _, dog, sleep = bundle.tree("cs", "t", "tst").nodes
    dog["gram/number"], sleep["gram/tense"] = "pl", "ant"
    run_scenario(scenario[synthesis:], bundle)
    assert bundle.zone("cs", "tst")["sentence"] == "Staří psi spali."


@settings(max_examples=150)
@given(NOISE)
def test_no_text_makes_translation_fail(text):
    assert len(treeview.translate_lines([text])) == 1


@given(NOISE, st.sampled_from(["cs", "en"]))
def test_the_words_of_an_a_tree_spell_the_text_exactly(text, language):
    bundle = Document().add_bundle()
    bundle.add_zone(language, sentence=text)
    assert not run_scenario(load_scenario("analyse", zone=language), bundle).failures
    assert bundle.tree(language, "a").text() == text


def test_depfix_keeps_what_it_does_not_fix():
    draft = " „Přišli\u00a0z  školy“ ,abychom\tje viděli… "
    fixed = treeview.depfix_lines(["They came from school so that we would see them.", "", "Hi"], [draft, "x", ""])
    assert fixed == [draft.replace("z  ", "ze  "), "x", ""]


def test_depfix_leaves_a_word_with_an_english_tag_alone():
    bundle = Document().add_bundle()
    bundle.add_zone("en", sentence="The women sing.")
    zone = bundle.add_zone("cs", "tst", sentence="Ženy zpívá.")
    scenario = plans.post_editing(bundle).scenario
    fixes = [entry.stage for entry in scenario].index("Fixes of words")
    run_scenario(scenario[:fixes], bundle)
    zone.trees["a"].nodes[1]["tag"] = "VBZ"
    assert not run_scenario(scenario[fixes:], bundle).failures
    assert zone["sentence"] == "Ženy zpívá."


@given(NOISE, NOISE)
def test_no_pair_makes_depfix_fail(english, czech):
    assert len(treeview.depfix_lines([english], [czech])) == 1


def test_an_overlong_sentence_is_analysed_in_parts():
    [czech] = treeview.translate_lines([", ".join(["the old dog sleeps in the garden"] * 60)])
    assert czech.count("zahradě") == 60


def test_a_line_past_the_limit_is_refused():
    with pytest.raises(TreeviewError, match=r"Line 2: .*20,000 characters"):
        treeview.translate_lines(["Dogs bark.", "word " * 5000])


def test_a_t_tree_in_treebank_conventions_is_translated():
    bundle = Document().add_bundle()
    bundle.add_zone("en", sentence="We did not live in Prague.")
    run_scenario(load_scenario("analyse", zone="en"), bundle)
    _, live, prague = bundle.tree("en", "t").nodes
    live.update({"gram/tense": "nil", "gram/negation": "neg0", "gram/diathesis": ""})
    for lemma in ("#Neg", "#Gen"):
        live.add_child({"t_lemma": lemma, "formeme": "x", "is_generated": "1"})
    prague.parent = live.add_child({"t_lemma": "#Forn", "formeme": "x", "a/aux.rf": prague.attributes["a/aux.rf"]})
    prague.update({"formeme": "x", "a/aux.rf": ""})
    assert not run_scenario(plans.translation(bundle).scenario, bundle).failures
    assert bundle.zone("cs", "tst")["sentence"] == "Nežili jsme v Praze."


def test_runs_on_the_demo_leave_its_zones_alone_and_fix_its_faults():
    fixed = []
    for bundle in treeview.load(DEMO):
        before = bundle.snapshot().zones
        faulty = plans.TARGET in before
        plan = plans.post_editing(bundle) if faulty else plans.translation(bundle)
        assert not run_scenario(plan.scenario, bundle).failures
        after = bundle.snapshot().zones
        assert after.pop(plan.target) and after == before
        fixed += [bundle.zones[plan.target]["sentence"]] * faulty
    assert fixed == [
        "Učitel nezná odpověď.",
        "Mluvili o nové škole.",
        "Hasiči zachránili kočku.",
        "Dívky se vrátily ze školy.",
    ]


def test_the_demo_is_what_the_pipeline_makes():
    for stored in treeview.load(DEMO):
        bundle = Document().add_bundle(stored.id)
        for name, zone in stored.zones.items():
            bundle.add_zone(*name, sentence=zone["sentence"])
        run_scenario(completion(bundle), bundle)
        assert bundle.snapshot().zones == stored.snapshot().zones, "run python -m training.demo"


@pytest.mark.parametrize("file", ["czeng10-small/1.treex.gz", "pcedt20/test.treex.gz"])
def test_transfer_from_real_t_trees(shared, file):
    for bundle in treeview.load(shared / "data" / "pml" / file):
        plan = plans.translation(bundle)
        assert plan.scenario[0].name == "transfer.copy_tree"
        assert not run_scenario(plan.scenario, bundle).failures
        assert bundle.zones[plan.target]["sentence"]
        assert "#" not in bundle.zones[plan.target]["sentence"]


def test_pdt_a_trees_take_the_same_path_to_t_trees(shared):
    for bundle in treeview.load(shared / "data" / "pml" / "pdt20-sample" / "sample0.a.gz"):
        before = bundle.tree("cs", "a").rows()
        assert not run_scenario(completion(bundle), bundle).failures
        assert bundle.tree("cs", "a").rows() == before
        assert all(node["formeme"] for node in bundle.tree("cs", "t").nodes)
