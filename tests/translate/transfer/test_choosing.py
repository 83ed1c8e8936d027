"""Candidates, their scores, pins, and the blocks that fire only after a certain choice."""

import pytest

import treeview
from treeview.io import treex_bundle, treex_writer
from treeview.model import Document
from treeview.translate import plans
from treeview.translate.models import bundled_models
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import parse_scenario, switched
from treeview.translate.transfer.candidates import FORMEMES, LEMMAS, best_first, logprob, source
from treeview.translate.transfer.lexicon import lexicon


class Translation:
    """`pins` are attributes by English lemma, set as soon as the tree is copied."""

    def __init__(self, english, off=(), **pins):
        self.bundle = Document().add_bundle()
        self.bundle.add_zone("en", sentence=english)
        scenario = switched(plans.translation(self.bundle).scenario, off=off)
        copied = [entry.name for entry in scenario].index("transfer.copy_tree") + 1
        run_scenario(scenario[:copied], self.bundle)
        for lemma, values in pins.items():
            self[lemma].update(values | {f"{key}_origin": "pinned" for key in values})
        trace = run_scenario(scenario[copied:], self.bundle)
        assert not trace.failures
        self.fired = {step.author for step in trace.steps if step.changes}
        self.text = self.bundle.zone("cs", "tst")["sentence"]

    def __getitem__(self, english):
        return next(node for node in self.bundle.tree("cs", "t", "tst").nodes if source(node)["t_lemma"] == english)


def test_candidates_are_ranked_and_carry_each_models_score():
    treat = Translation("She was taken to hospital to treat a laceration.")["treat"]
    assert (treat["t_lemma"], treat["formeme"]) == ("léčba", "n:k+3")
    assert "viterbi" in (treat["t_lemma_origin"], treat["formeme_origin"])
    for kind, own in ((LEMMAS, "score_dictionary"), (FORMEMES, "score_valency")):
        candidates = treat.records(kind.key)
        assert candidates == sorted(candidates, key=logprob, reverse=True)
        assert sum(2 ** logprob(candidate) for candidate in candidates) < 1.02
        fields = {field for candidate in candidates for field in candidate}
        assert {own, "score_maxent", "score_static", "score_emission", "score_transition", "cut_by"} <= fields


def test_candidates_survive_saving_as_treex(tmp_path):
    translation = Translation("She came to treat him.")
    with treex_writer(tmp_path / "out.treex") as out:
        out.write(treex_bundle(translation.bundle))
    saved = treeview.load(tmp_path / "out.treex")[0].node(translation["treat"].id)
    assert all(saved.records(kind.key) == translation["treat"].records(kind.key) != [] for kind in (LEMMAS, FORMEMES))


def test_a_pinned_lemma_stays_and_its_child_follows_it():
    assert Translation("She helps children.").text == "Pomáhá dětem."
    assert Translation("She helps children.", help={"t_lemma": "podporovat"}).text == "Podporuje děti."


@pytest.mark.parametrize(
    ("english", "lemma", "pin"),
    [
        ("Prices rose this year.", "year", {"t_lemma": "rok"}),
        ("The prime minister sleeps.", "prime", {"t_lemma": "první"}),
        ("He came in 1980.", "1980", {"formeme": "n:po+6"}),
        ("The dog sleeps.", "dog", {"formeme": "n:s+7"}),
        ("He paid $500.", "$", {"t_lemma": "zlatka"}),
    ],
)
def test_no_rule_overwrites_a_pin(english, lemma, pin):
    node = Translation(english, **{lemma: pin})[lemma]
    assert all((node[key], node[f"{key}_origin"]) == (value, "pinned") for key, value in pin.items())


def test_valency_raises_what_the_english_parent_takes():
    def dative(**options):
        candidates = Translation("She gave Mary a book.", **options)["Mary"].records(FORMEMES.key)
        return next(logprob(candidate) for candidate in candidates if candidate["formeme"] == "n:3")

    assert dative() > dative(off=["transfer.valency"])
    assert "transfer.valency" not in Translation("Dogs sleep.").fired


def test_an_object_under_a_verbal_noun_is_genitive():
    reading = Translation("He reads books.", read={"t_lemma": "čtení", "formeme": "n:1"})
    assert "transfer.choice_repairs" in reading.fired
    assert "transfer.choice_repairs" not in Translation("He reads books.").fired
    assert reading["book"]["formeme"] == "n:2"


def test_a_verb_before_a_noun_becomes_an_adjective():
    translation = Translation("The whimpering dog sleeps.")
    assert "transfer.attributive_verbs" in translation.fired and translation["whimper"]["t_lemma"].endswith("cí")
    assert "transfer.attributive_verbs" not in Translation("The dog whimpers.").fired


@pytest.mark.parametrize(
    ("english", "czech", "rule"),
    [
        ("My old friend's dog sleeps.", "Pes mého", "transfer.attribute_order"),
        ("It is big enough.", "dost velk", "transfer.early_words"),
    ],
)
def test_rules_keep_czech_order_without_the_classifier(english, czech, rule):
    assert czech in Translation(english, off=["transfer.word_order"]).text
    assert czech not in Translation(english, off=["transfer.word_order", rule]).text
    assert rule not in Translation("The very old dog sleeps.", off=["transfer.word_order"]).fired


@pytest.mark.parametrize(
    ("english", "word_class", "czech"),
    [
        ("tested", "JJ", "testovaný|A"),
        ("testable", "JJ", "testovatelný|A"),
        ("stupidly", "RB", "hloupě|D"),
        ("antinuclear", "JJ", "protijaderný|A"),
        ("privatize", "VB", "privatizovat|V"),
        ("chicago", "NNP", None),
        ("lukashenko", "NNP", "Lukašenko|N"),
    ],
)
def test_a_rare_word_is_derived(english, word_class, czech):
    assert next(iter(best_first(lexicon(bundled_models()).derived(english, word_class)[1])), None) == czech


def test_the_dictionary_knows_what_the_corpus_lacks():
    assert not bundled_models().transfer.lemmas.counts.outcomes("hygrometer NN")
    assert Translation("The hygrometer fell.")["hygrometer"].records(LEMMAS.key)[0]["origin"] == "dictionary"


@pytest.mark.parametrize(
    ("english", "czech"),
    [
        ("A ninety-one-year-old man sleeps.", "91letý muž"),
        ("Forty-four women came.", "44 žen"),
        ("The firm paid $2bn.", "2 miliardy dolarů"),
        ("The 1980s were good.", "80. léta"),
        ("It was built in the 1800s.", "v 19. století"),
        ("It was built in the 1900s.", "ve 20. století"),
        ("He came on May 5, 2010.", "5. května 2010"),
        ("He came on May 05.", " 5. května"),
        ("Some 30 people came.", "si 30 lidí"),
    ],
)
def test_numbers_are_written_the_czech_way(english, czech):
    assert czech in Translation(english).text


def test_a_score_is_not_added_up():
    assert "12" not in Translation("They scored a ten-two victory.").text


@pytest.mark.parametrize(("english", "czech"), [("Obama", "Obamová"), ("Mao", "Maová"), ("Ochoa", "Ochoová")])
def test_a_womans_surname_loses_one_vowel_at_most(english, czech):
    assert czech in Translation(f"Mrs {english} came.").text


def test_a_word_of_no_open_class_is_looked_up_in_a_fixed_order():
    """A set of word classes would be walked in another order by each process."""
    known = lexicon(bundled_models())
    for english in ("round", "light", "back", "fine"):
        assert known.derived(english, "FW")[1] == known.plain(english, "NN")


def test_an_initial_may_become_any_of_those_that_it_is_like():
    """C is in two groups of like initials, and both count."""
    translation = Translation("George Chekhov sleeps.")
    name = translation["Chekhov"]
    LEMMAS.propose(name, {"static": (1, {"Čechov|N": 0.4, "Tschechow|N": 0.3, "Puškin|N": 0.3})})
    assert not run_scenario(parse_scenario("[Names] cs_tst\ntransfer.name_filter"), translation.bundle).failures
    assert [candidate["t_lemma"] for candidate in LEMMAS.live(name)] == ["Čechov", "Tschechow"]
