"""From word links to tables, and from tables to the best paths."""

from itertools import islice
from math import exp
from operator import mul

import pytest

from treeview.errors import TreeviewError
from treeview.model import Document
from treeview.translate.completion import completion
from treeview.translate.models import ModelChoice, Models, bundled_models
from treeview.translate.phrases import inflection, search
from treeview.translate.phrases.blocks import step_weights
from treeview.translate.phrases.english import english_words
from treeview.translate.phrases.estimator import TwoStepEstimator
from treeview.translate.phrases.extraction import phrase_spans
from treeview.translate.phrases.middle import FOLDER, Middle, middle_word
from treeview.translate.phrases.model import TwoStepModel
from treeview.translate.phrases.observation import Czech, Observed, true_cased
from treeview.translate.phrases.table import Row, Table, write_table
from treeview.translate.runner import run_scenario
from treeview.translate.training.pairs import aligned_pair

LINKS = {
    ("The dog sleeps.", "Pes spí."): [(1, 0), (2, 1), (3, 2)],
    ("I see a dog.", "Vidím psa."): [(1, 0), (3, 1), (4, 2)],
    ("I see a dog.", "Vidím zvíře."): [(1, 0), (3, 1), (4, 2)],
    ("He died in 1950.", "Zemřel v roce 1950."): [(1, 0), (2, 1), (3, 3), (4, 4)],
}


def bundle_of(english, czech=""):
    bundle = Document().add_bundle()
    bundle.add_zone("en", sentence=english)
    if czech:
        bundle.add_zone("cs", sentence=czech)
    run_scenario(completion(bundle), bundle)
    return bundle


def trained(observations, folder):
    estimator = TwoStepEstimator()
    for observed in observations:
        estimator.add(observed, 1)
    (folder / FOLDER).mkdir()
    list(estimator.write(folder / FOLDER))
    return Models(ModelChoice(str(folder)))


def lemmas(english, models):
    found = search.PhraseSearch(
        english_words(bundle_of(english).zone("en")), models, step_weights("phrases", search.FEATURES), 6
    )
    return " ".join(word.lemma for option in next(found.paths(8))[0] for word in option.translation.words)


def test_no_link_leaves_a_phrase_pair():
    # the hotel director | ředitel hotelu ,
    spans = {span[:4]: span.is_in_order for span in phrase_spans(3, 3, [(1, 1), (2, 0)])}
    assert spans == {
        (0, 1, 0, 0): True,
        **dict.fromkeys([(0, 2, 1, 2), (0, 2, 1, 3), (1, 2, 1, 2), (1, 2, 1, 3), (2, 3, 0, 1)], False),
        **dict.fromkeys([(0, 3, 0, 2), (0, 3, 0, 3), (1, 3, 0, 2), (1, 3, 0, 3)], True),
    }


@pytest.mark.parametrize(
    ("lemma", "same", "other"),
    [
        ("pes", ("NNMS1-----A----", "NNMS4-----A----"), "NNMP1-----A----"),
        ("malý", ("AAFS6----1A----", "AAMP1----1A----"), "AAFS6----2A----"),
        ("spát", ("VpYS---XR-AA---", "VpTP---XR-AA---"), "VpYS---XR-NA---"),
        ("spát", ("VB-S---3P-AA---", "VB-P---3P-AA---"), "VB-P---1P-AA---"),
        ("on", ("PHZS3--3-------", "P5ZS6--3-------"), "PPFS3--3-------"),
        ("v", ("RR--6----------", "RV--6----------"), "RR--4----------"),
    ],
)
def test_what_the_middle_language_tells_apart(lemma, same, other):
    assert middle_word(lemma, same[0]) == middle_word(lemma, same[1]) != middle_word(lemma, other)


def test_only_a_capital_inside_a_sentence_belongs_to_the_lemma():
    words = [Czech("Celá", "celý", "AA"), Czech("Evropská", "evropský", "AA"), Czech("unie", "unie", "NN")]
    assert [word[:2] for word in true_cased(words)] == [("celá", "celý"), ("Evropská", "Evropský"), ("unie", "unie")]


def test_a_tiny_treebank_gives_tables_that_translate(tmp_path):
    observed = {pair: TwoStepEstimator.observe(aligned_pair(bundle_of(*pair))) for pair in LINKS}
    assert all(set(links) <= set(observed[pair].links) for pair, links in LINKS.items())
    models = trained((observed[pair]._replace(links=links) for pair, links in LINKS.items()), tmp_path)
    model = models.load(TwoStepModel, FOLDER)
    shares = {one.words[0].lemma: exp(one.forward) for one in model.translations(("dog/NN",))}
    assert shares == pytest.approx({"pes": 2 / 3.7, "zvíře": 1 / 3.7}, rel=0.15)
    assert {form for form, _ in model.attested(Middle("pes", "NN.S.-----A----"))} == {"pes", "psa"}
    assert lemmas("The dog died in 2011.", models) == "pes zemřít v rok 2011 ."


def test_with_empty_tables_everything_passes_through(tmp_path):
    assert lemmas("The florbix sleeps.", trained([Observed([], [], [])], tmp_path)) == "The florbix sleeps ."


def test_a_table_reads_back_and_a_damaged_one_is_named(tmp_path):
    rows = [Row(["ž", ""], [-1.5, 2.0]), Row(["a", "ž"], [0.0, -0.25])]
    write_table({"klíč": rows, "other": rows[:1]}, tmp_path / "good")
    assert (Table(tmp_path / "good")["klíč"], Table(tmp_path / "good")["klí"]) == (rows, [])
    with pytest.raises(TreeviewError, match="missing or damaged"):
        Table(tmp_path)


def test_both_searches_list_their_paths_by_the_score_of_their_features():
    models, english = bundled_models(), english_words(bundle_of("The new bank director did not answer us.").zone("en"))
    first, second = step_weights("phrases", search.FEATURES), step_weights("forms", inflection.FEATURES)
    phrases = list(islice(search.PhraseSearch(english, models, first, 6).paths(16), 50))
    words = [(word, "") for option in phrases[0][0] for word in option.translation.words]
    forms = list(islice(inflection.inflected(words, models, second, 8), 50))
    for paths, weights, names in ((phrases, first, search.FEATURES), (forms, second, inflection.FEATURES)):
        scores = [sum(map(mul, map(weights.get, names), features)) for _, features in paths]
        assert len({repr(path) for path, _ in paths}) == len(paths) > 3
        assert scores == pytest.approx(sorted(scores, reverse=True))
