import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treeview.translate.models import bundled_models
from treeview.translate.morphology import derivation

DERIVED = {
    derivation.adverb_of: "rychlý rychle; český česky; dobrý dobře; krátký krátce; častý často; zorbový -",
    derivation.adjective_of_noun: "škola školní; Evropa evropský; trh tržní; Praha pražský; zorb -",
    derivation.noun_of_verb: "léčit léčení; psát psaní; rozhodnout rozhodnutí; vrátit_se vrácení; jít chůze; mít -",
    derivation.passive_adjective: "testovat testovaný; přijmout přijatý; být -",
    derivation.active_adjective: "spát spící; nést nesoucí; obnovit obnovující",
    derivation.potential_adjective: "použít použitelný; vidět viditelný; testovat testovatelný; být -",
}
PAIRS = """udělat dělat; vyrobit vyrábět; přijít přicházet; vzít brát; zjistit zjišťovat; vrátit_se vracet_se
    otevřít otevírat; zvýšit zvyšovat; stát_se stávat_se; získat získávat; odmítnout odmítat; dát dávat"""


@pytest.fixture(scope="module")
def generator():
    return bundled_models().generator


@pytest.mark.parametrize("pair", PAIRS.replace("\n", ";").split(";"))
def test_aspect_pairs_go_both_ways(generator, pair):
    perfective, imperfective = pair.split()
    assert derivation.aspect_partner(generator, perfective) == imperfective
    assert derivation.aspect_partner(generator, imperfective) == perfective


@pytest.mark.parametrize("verb", ["být", "spát", "vědět", "zorbovat"])
def test_some_verbs_have_no_partner(generator, verb):
    assert derivation.aspect_partner(generator, verb) is None


@pytest.mark.parametrize("derive", DERIVED)
def test_derived_words(generator, derive):
    expected = dict(pair.split() for pair in DERIVED[derive].split(";"))
    assert {source: derive(generator, source) or "-" for source in expected} == expected


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("aeíýkrtnovS_ -1", max_size=7))
def test_any_string_gives_a_word_or_none(generator, lemma):
    for derive in (*DERIVED, derivation.aspect_partner):
        assert derive(generator, lemma) != ""
