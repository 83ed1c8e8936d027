"""Edits that are made at the end of a run still reach the sentence."""

import pytest

from treeview.translate.debugging.candidates import candidates, pin, translated_node, verdict
from treeview.translate.debugging.edits import Edit, what_if
from treeview.translate.debugging.outcomes import differences, parting


@pytest.fixture(scope="module")
def reading(run):
    timeline = run("The old man reads a book.")
    assert timeline.sentence == "Starý muž čte knihu."
    return timeline


def czech(bundle, english):
    """The t-node that translates an English lemma."""
    return next(node for node in bundle.tree("cs", "t", "tst").nodes if node.link("src_tnode.rf")["t_lemma"] == english)


def find(bundle, zone, layer, name):
    nodes = bundle.tree(zone[:2], layer, zone[3:]).nodes
    return next(node for node in nodes if name in (node["form"], node["t_lemma"]))


def setting(english, key, value):
    return lambda bundle: czech(bundle, english).update({key: value})


def edits(timeline):
    return [entry for entry in timeline.plan.scenario if isinstance(entry, Edit)]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (setting("man", "gram/number", "pl"), "Staří muži čtou knihu."),
        (setting("read", "gram/tense", "ant"), "Starý muž četl knihu."),
        (setting("man", "t_lemma", "žena"), "Stará žena čte knihu."),
        (setting("book", "formeme", "n:o+6"), "Starý muž čte o knize."),
        (lambda b: czech(b, "old").remove(), "Muž čte knihu."),
        (lambda b: czech(b, "book").move_after(czech(b, "book").root), "Knihu starý muž čte."),
        (lambda b: find(b, "en", "t", "book").update({"gram/number": "pl"}), "Starý muž čte knihy."),
        (lambda b: find(b, "en", "a", "book").update({"tag": "NNS"}), "Starý muž čte knihy."),
        (lambda b: find(b, "cs_tst", "a", "knihu").update({"morphcat/case": "7"}), "Starý muž čte knihou."),
        (lambda b: find(b, "cs_tst", "a", "Starý").update({"form": "Mladý"}), "Mladý muž čte knihu."),
    ],
)
def test_an_edit_has_its_consequences(reading, edit, expected):
    assert what_if(reading, edit).sentence == expected


def test_a_node_that_is_rehung_or_added_agrees_with_its_new_parent(reading):
    def rehang(bundle):
        czech(bundle, "old").parent = czech(bundle, "book")
        czech(bundle, "old").move_before(czech(bundle, "book"))

    def add(bundle):
        values = {"t_lemma": "nový", "formeme": "adj:attr", "mlayer_pos": "A"}
        czech(bundle, "book").add_child(values, after=czech(bundle, "read"))

    assert what_if(reading, rehang).sentence == "Muž čte starou knihu."
    assert what_if(reading, add).sentence == "Starý muž čte novou knihu."


def test_edits_add_up_and_survive_an_earlier_one_that_shifts_the_ids(reading):
    timeline = what_if(reading, setting("book", "gram/number", "pl"))
    timeline = what_if(timeline, setting("man", "t_lemma", "žena"))
    timeline = what_if(timeline, lambda bundle: find(bundle, "en", "t", "old").remove())
    assert timeline.sentence == "Žena čte knihy."


def test_a_later_edit_of_the_same_value_replaces_the_earlier(reading):
    timeline = what_if(what_if(reading, setting("man", "t_lemma", "žena")), setting("man", "t_lemma", "učitel"))
    assert (timeline.sentence, len(edits(timeline))) == ("Starý učitel čte knihu.", 1)


def test_an_edit_whose_node_has_gone_says_so(reading):
    timeline = what_if(reading, setting("book", "gram/number", "pl"))
    timeline = what_if(timeline, lambda bundle: find(bundle, "en", "t", "book").remove())
    assert timeline.sentence == "Starý muž čte."
    assert any("no longer applies" in reason for step in timeline.steps for _, reason in step.explanations)


def test_a_pin_keeps_the_candidates_and_says_who_chose(reading):
    other = candidates(czech(reading.bundle(), "book"), "t_lemma")[1]
    bundle = what_if(reading, lambda bundle: pin(czech(bundle, "book"), "t_lemma", other.value, other.pos)).bundle()
    node = translated_node(find(bundle, "en", "a", "book"))
    assert [one.value for one in candidates(node, "t_lemma") if one.is_chosen] == [other.value]
    assert "pinned" in verdict(node, "t_lemma")


def test_a_part_of_speech_that_is_set_stays(reading):
    assert czech(what_if(reading, setting("book", "mlayer_pos", "X")).bundle(), "book")["mlayer_pos"] == "X"


def test_a_grammateme_is_set_before_all_of_synthesis(reading):
    names = [entry.name for entry in what_if(reading, setting("read", "gram/tense", "ant")).plan.scenario]
    assert names[names.index("edit") + 1] == next(name for name in names if name.startswith("synthesis."))


def test_two_outcomes_are_compared_node_by_node(reading):
    plural = what_if(reading, setting("book", "gram/number", "pl"))
    [difference] = differences(reading, plural)
    assert (difference.word, difference.second) == ("book", "knihy (kniha, n:4, plural)")
    assert plural.plan.scenario[parting(reading, plural) - 1] == edits(plural)[0]
    assert parting(reading, reading) == 0
