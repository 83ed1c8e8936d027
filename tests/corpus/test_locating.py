from pathlib import Path

import pytest

import treeview
from treeview.corpus.locating import Locator

SAMPLES = Path(__file__).parents[1] / "io" / "samples"
TEXTS = ["Sat the cat.", "Education sat.", "The cat sat.", "Kočka seděla.", "猫が座った"]


def places(search):
    return [tuple(place) for place in search if place]


@pytest.fixture
def document(tmp_path):
    word = "1\tx\tx\tX\t_\t_\t0\troot\t_\t_"
    text = "".join(f"# sent_id = {9 - n}\n# text = {text}\n{word}\n\n" for n, text in enumerate(TEXTS))
    (tmp_path / "en.conllu").write_text(text, "utf-8")
    return treeview.load(tmp_path / "en.conllu")


@pytest.mark.parametrize(
    ("query", "sentences"),
    [
        ("the  CAT sat", [2, 0]),
        ("cat", [0, 2]),
        ("kocka sed", [3]),
        ("座", [4]),
        ("2", [1]),
        ("7", [2]),
        ("5", [4]),
        ("(", []),
        (" ", []),
    ],
)
def test_a_number_comes_first_then_an_id_the_phrase_and_its_words(document, query, sentences):
    assert [sentence for sentence, _ in places(Locator(document).matching(query))] == sentences


def test_edits_are_seen_after_a_search(document):
    locator = Locator(document)
    assert places(locator.with_words("dog")) == []
    document[1].zone("en")["sentence"] = "A dog."
    assert (places(locator.with_words("dog")), places(locator.with_words("education"))) == ([(1, "")], [])


def test_a_word_is_addressed_by_sent_id_and_number(document):
    assert places(Locator(document).with_id("8#1")) == [(1, document[1].tree("en", "a").nodes[0].id)]


@pytest.mark.parametrize("name", ["pair.treex", "cat.t", "cs_walk.conllu", "grove_links.xml", ""])
def test_every_node_is_found_by_its_id(name):
    document = treeview.load(SAMPLES / name)
    nodes = [(bundle.index, node.id) for bundle in document for tree in bundle.trees() for node in tree.nodes]
    assert nodes
    assert [place for place in nodes if place not in places(Locator(document).with_id(place[1]))] == []
