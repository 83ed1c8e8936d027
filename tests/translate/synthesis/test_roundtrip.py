"""Czech to the t-layer and back, with and without an edit in between."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import treeview
from tests.translate.synthesis.trees import VALUES, bundle_of, synthesize
from treeview.cli import main
from treeview.model import Document
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import load_scenario
from treeview.translate.syntax import first

SENTENCES = [
    "Včera jsem mu koupil pět zralých banánů.",
    "Ženy, které pracovaly na otcově zahradě, se vrátily ze školy.",
    "Chtěli, abychom nikomu nic neříkali.",
    "Budeme muset prodat svůj starý dům.",
    "Zůstala bych doma, ale nesmím.",
    "Kdybych měl čas, šel bych do kina.",
]
REGENERATE = load_scenario("roundtrip", source="cs", target="cs_tst")


def analysed(sentence):
    bundle = Document().add_bundle()
    bundle.add_zone("cs", sentence=sentence)
    assert not run_scenario(load_scenario("analyse", zone="cs"), bundle).failures
    return bundle


def regenerated(bundle):
    failures = run_scenario(REGENERATE, bundle).failures
    assert not failures, failures[0].traceback
    return bundle.zone("cs", "tst")["sentence"]


@pytest.mark.parametrize("sentence", SENTENCES)
def test_the_sentence_comes_from_the_t_tree_alone(sentence):
    bundle = analysed(sentence)
    bundle.zone("cs").remove_tree("a")
    bundle.zone("cs")["sentence"] = ""
    assert regenerated(bundle) == sentence


def test_the_copy_holds_no_inflected_word_and_no_tag():
    bundle = analysed(SENTENCES[1])
    surface = {node[key] for node in bundle.tree("cs", "a").nodes for key in ("form", "tag")}
    surface -= {node["lemma"] for node in bundle.tree("cs", "a").nodes}
    assert {"pracovaly", "otcově", "které"} <= surface
    assert [entry.name for entry in REGENERATE[:1]] == ["synthesis.copy_t_tree"]
    run_scenario(REGENERATE[:1], bundle)
    values = " ".join(node[key] for node in bundle.tree("cs", "t", "tst").nodes for key in node.attributes)
    assert "pracovat" in values
    assert not surface & set(values.replace(":", " ").replace("+", " ").split())
    assert not any(key.startswith("a/") for node in bundle.tree("cs", "t", "tst").nodes for key in node.attributes)


def test_the_command(tmp_path):
    (tmp_path / "in.cs").write_text("\n".join(SENTENCES[:2]) + "\n", "utf-8")
    main(
        ["translate", str(tmp_path / "in.cs"), "--scenario", "roundtrip", "-o", str(tmp_path / "out.cs"), "--jobs", "1"]
    )
    assert (tmp_path / "out.cs").read_text("utf-8").splitlines() == SENTENCES[:2]


@pytest.mark.parametrize(
    ("sentence", "lemma", "value", "expected"),
    [
        ("Starý muž, který přišel, byl unavený.", "muž", "pl", "Staří muži, kteří přišli, byli unavení."),
        ("Náš nový učitel je mladý.", "učitel", "fem", "Naše nová učitelka je mladá."),
        ("Vrátil se ke své práci.", "#PersPron", "1", "Vrátil jsem se ke své práci."),
        ("Včera jsem se vrátil.", "#PersPron", "fem", "Včera jsem se vrátila."),
        ("Včera jsem se vrátil.", "#PersPron", "pl", "Včera jsme se vrátili."),
        ("Děti čtou knihu.", "číst", "ant", "Děti četly knihu."),
        ("Děti čtou knihu.", "číst", "post", "Děti budou číst knihu."),
        ("Děti čtou knihu.", "číst", "deb", "Děti musí číst knihu."),
        ("Děti čtou knihu.", "číst", "cdn", "Děti by četly knihu."),
        ("Děti čtou knihu.", "číst", "neg1", "Děti nečtou knihu."),
        ("Děti byly unavené.", "dítě", "sg", "Dítě bylo unavené."),
        ("Viděl jsem ji včera.", "vidět", "post", "Budu ji vidět včera."),
        ("Vláda považuje zákon za špatný.", "zákon", "pl", "Vláda považuje zákony za špatné."),
        ("Muž prodal své auto a odešel.", "prodat", "pas", "Jeho auto bylo prodáno mužem a odešel."),
        ("Stal se prezidentem.", "stát_se", "sim", "Stává se prezidentem."),
        ("Soused si koupil auto.", "koupit", "pas", "Auto bylo koupeno sousedem."),
        ("Soused koupil auto.", "koupit", "sim", "Soused kupuje auto."),
        ("Nová vláda schválila zákony.", "schválit", "pas", "Zákony byly schváleny novou vládou."),
        ("Zákony byly schváleny novou vládou.", "schválit", "act", "Nová vláda schválila zákony."),
    ],
)
def test_the_sentence_follows_an_edit(sentence, lemma, value, expected):
    bundle = analysed(sentence)
    first(bundle.tree("cs", "t").nodes, "t_lemma", lemma).update(VALUES[value])
    assert regenerated(bundle) == expected


@pytest.mark.parametrize(("name", "least"), [("czeng10/f00002.treex.gz", 60), ("pdt20-sample/sample6.t.gz", 35)])
def test_treebank_t_trees(shared, name, least):
    from sacrebleu import BLEU

    bundles = list(treeview.load(shared / "data/pml" / name))[:50]
    originals = [bundle.zone("cs")["sentence"] or bundle.tree("cs", "a").text() for bundle in bundles]
    assert BLEU().corpus_score(list(map(regenerated, bundles)), [originals]).score > least


LEMMAS = "pes být se smát_se #PersPron #Cor #Neg #Forn #EmpNoun #Comma , - “ ( pět 2,5 který jenž nic a nový Zorb _ to"
FORMEMES = """n:1 n:4 n:X n:v+6 n:z+2 n:5 n:attr adj:attr adj:poss adj:1 adv x drop - ??? v:fin v:rc v:inf v:aby+fin
    v:li+fin v:o_tom_že+fin n:elided n: :+"""


@st.composite
def any_tree(draw):
    size = draw(st.integers(1, 7))
    order, rows = draw(st.permutations(range(1, size + 1))), {}
    extras = [*VALUES, "member", "member", "member", "generated", "parenthesis", "passive", "reflexive", "ACT", "PAT"]
    for rank, position in enumerate(order):
        values = draw(st.lists(st.sampled_from([*extras, *(f"@{other}" for other in order)]), max_size=5))
        lemma, shape = draw(st.sampled_from(LEMMAS.split())), draw(st.sampled_from(FORMEMES.split()))
        rows[position] = " ".join([lemma, shape, str(draw(st.sampled_from([0, *order[:rank]]))), *values])
    return "; ".join(row for _, row in sorted(rows.items()))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(any_tree())
def test_no_t_tree_makes_a_block_fail(tree):
    bundle = bundle_of(tree)
    synthesize(bundle)
    assert all(node["form"] and len(node["tag"]) == 15 for node in bundle.tree("cs", "a").nodes)
