"""Scores from sentence statistics are sacrebleu's own."""

import pytest
import sacrebleu

from treeview.translate.metrics.surface import scores, sentence_statistics, statistics

REFERENCES = ["Starý pes spí na zahradě za domem.", "Děti si hrají.", "", "Cena vzrostla o 3,5 %, řekl ministr."]
TRANSLATIONS = ["Starý pes spí na zahradu za domem.", "", "Navíc", "Cena vzrostla o 3.5%, ministr řekl. "]


def test_the_scores_are_those_of_sacrebleu():
    found = scores(statistics(TRANSLATIONS, REFERENCES))
    assert found.bleu == pytest.approx(sacrebleu.corpus_bleu(TRANSLATIONS, [REFERENCES]).score)
    assert found.chrf == pytest.approx(sacrebleu.corpus_chrf(TRANSLATIONS, [REFERENCES]).score)
    assert 0 < found.bleu < found.chrf < 100


def test_one_sentence_is_rescored_by_exchanging_its_row():
    total = statistics(TRANSLATIONS, REFERENCES).sum(0)
    old, new = sentence_statistics([TRANSLATIONS[0], REFERENCES[0]], REFERENCES[0])
    assert scores(total - old + new) == scores(statistics([REFERENCES[0], *TRANSLATIONS[1:]], REFERENCES))


def test_no_sentences_score_nothing():
    assert scores(statistics([], [])) == (0, 0)
