"""Whole sentences: the published examples, the shared guards, and what must stay as it is."""

import unicodedata

import pytest

import treeview
from treeview.io import read_lines

# Further changes, which are right: the published examples show the effect of single fixes.
FURTHER = {", a Nelson Mandelovi": " a Nelsonovi Mandelovi", "možné pokračování": "Možné pokračování"}


def fixed(english, czech):
    return treeview.depfix_lines([english], [czech])[0]


def test_each_published_example_gets_its_correction(shared):
    rows = [line.split("\t") for line in read_lines(shared / "linguistics" / "depfix-examples.tsv")[1:]]
    _, sources, drafts, expected = zip(*rows, strict=True)
    for published, further in FURTHER.items():
        expected = [text.replace(published, further) for text in expected]
    assert treeview.depfix_lines(sources, drafts) == expected


def test_decomposed_text_gets_the_same_fixes():
    draft, expected = (
        unicodedata.normalize("NFD", text) for text in ("Ženy zpíval o nová škola.", "Ženy zpívaly o nové škole.")
    )
    assert fixed("The women sang about the new school.", draft) == expected


@pytest.mark.parametrize(
    ("english", "czech"),
    [
        ("“We would come,” they said…", " „Přišli\u00a0bychom“ ,řekli…\t"),
        ("The children are not only playing.", "Děti si nejen hrají."),
        ("He did not come until Monday.", "Přišel až v pondělí."),
        ("The house stands by the river.", "Dům stojí u řeky."),
        ("He took it with him.", "Vzal si to s sebou."),
        ("It is a really good film.", "Je to fakt dobrej film."),
        ("They all left, but I stayed at home.", "Všichni odešli, ale já jsem zůstal doma."),
        ("We talked about Xqzt.", "Mluvili jsme o Xqzt."),
    ],
)
def test_a_good_line_stays_byte_for_byte(english, czech):
    assert fixed(english, czech) == czech


def test_must_not_becomes_a_ban():
    assert fixed("You must not smoke here.", "Tady musíte kouřit.") == "Tady nesmíte kouřit."


def test_a_wrong_form_is_found_under_the_tag_that_it_ought_to_have():
    assert fixed("My sister lives in a small town.", "Moje sestra žije v malý město.").endswith("v malém městě.")


def test_an_ordinal_gets_a_full_stop():
    assert fixed("He won the 3rd race.", "Vyhrál 3rd závod.") == "Vyhrál 3. závod."


def test_coordinated_subjects_take_an_animate_plural():
    assert fixed("The boy and the girl came home.", "Chlapec a dívka přišla domů.") == "Chlapec a dívka přišli domů."


def test_every_firing_has_a_reason_and_a_confidence():
    review = treeview.review_depfix(
        ["The state helped the children and their parents."], ["Stát pomohla dětem a jejich rodičů."]
    )
    [_, firing] = (row.firing for row in review.rows)
    assert (firing.rule, firing.old, firing.new) == ("depfix.analyser_suggestion", "rodičů", "rodičům")
    assert "no rule explains it" in firing.reason
    assert "genitive → dative" in firing.reason
    assert 0.5 <= firing.confidence < 1
