"""Treelet pairs are read off aligned t-trees, and counted into a grammar."""

from math import log2

import pytest

from treeview.model import Document
from treeview.translate.training.pairs import Pair
from treeview.translate.treelets.estimator import TreeletEstimator
from treeview.translate.treelets.extraction import Extraction
from treeview.translate.treelets.grammar import Grammar
from treeview.translate.treelets.treelet import Part, decoded, encoded, in_words

TAKE_PART = "take VB v:fin 0, part NN n:obj 1, race NN n:in+X 1", "účastnit_se Vf v:fin 0, závod NN n:2 1", {1: 1, 3: 2}


def aligned(english, czech, links):
    """A node is its lemma, tag, formeme and parent."""
    bundle, nodes = Document().add_bundle(), []
    for language, text in (("en", english), ("cs", czech)):
        zone = bundle.add_zone(language)
        words, own = zone.add_tree("a").root, [zone.add_tree("t").root]
        rows = [row.split() for row in text.split(", ")]
        for lemma, tag, formeme, _ in rows:
            word = words.add_child({"form": lemma, "tag": tag.ljust(15 * (language == "cs"), "-")})
            own.append(own[0].add_child({"t_lemma": lemma, "formeme": formeme, "a/lex.rf": word.id}))
        for node, row in zip(own[1:], rows, strict=True):
            node.parent = own[int(row[3])]
        nodes.append(own)
    return Pair(bundle.zone("en"), bundle.zone("cs"), {nodes[0][a]: nodes[1][b] for a, b in links.items()})


def rules(*pair):
    return {in_words(left): right and in_words(right) for left, right in Extraction(aligned(*pair)).pairs()}


def test_two_nodes_become_one_and_their_slot_is_paired():
    assert rules(*TAKE_PART)["take (part n:obj) ⟨n:in+X⟩"] == "účastnit_se ⟨n:2⟩"


def test_a_slot_needs_a_counterpart():
    assert not rules(*TAKE_PART)["take ⟨n:obj⟩"]


def test_one_node_becomes_two():
    found = rules("hobby NN n:subj 0", "zájmový AA adj:attr 2, činnost NN n:1 0", {1: 2})
    assert found == {"hobby": "(zájmový adj:attr) činnost"}


def test_a_spare_word_is_not_claimed_while_an_english_one_is_spare_too():
    found = rules("odd JJ adj:attr 2, dog NN n:subj 0", "divný AA adj:attr 2, pes NN n:1 0", {2: 2})
    assert (found["dog"], found["(odd adj:attr) dog"]) == ("pes", "(divný adj:attr) pes")


def test_the_head_may_change():
    found = rules("most JJ adj:attr 2, dog NN n:subj 0", "většina NN n:1 0, pes NN n:2 1", {1: 1, 2: 2})
    assert found["(most adj:attr) dog"] == "většina (pes n:2)"


def test_words_that_were_torn_apart_make_no_rule():
    czech = "rychle Dg adv 2, běžet Vf v:fin 0, pes NN n:1 2"
    found = rules("fast JJ adj:attr 2, dog NN n:subj 3, run VB v:fin 0", czech, {1: 1, 2: 3, 3: 2})
    assert not found["(fast adj:attr) dog"]
    assert found["((fast adj:attr) dog n:subj) run"] == "(rychle adv) běžet (pes n:1)"


def test_two_slots_keep_their_partners():
    english = "tell VB v:fin 0, boy NN n:obj 1, dog NN n:about+X 1"
    found = rules(english, "pes NN n:o+6 2, říci Vf v:fin 0, kluk NN n:3 2", {1: 2, 2: 3, 3: 1})
    assert found["tell ⟨a n:obj⟩ ⟨b n:about+X⟩"] == "říci ⟨a n:3⟩ ⟨b n:o+6⟩"


def test_a_treelet_survives_its_encoding():
    for pair in Extraction(aligned(*TAKE_PART)).pairs():
        assert all(decoded(encoded(treelet)) == treelet for treelet in pair if treelet)


def grammar(folder, pairs):
    estimator = TreeletEstimator()
    for pair in pairs:
        estimator.add(estimator.observe(aligned(*pair)), 1)
    list(estimator.write(folder))
    return Grammar(folder)


def waiting(noun, formeme):
    return f"wait VB v:fin 0, {noun} NN n:for+X 1", f"čekat Vf v:fin 0, {noun} NN {formeme} 1", {1: 1, 2: 2}


WAIT_FOR = encoded((Part("wait", "VB"), Part("", "", "n:for+X", 0)))


def test_probabilities_are_relative_frequencies_and_a_single_example_is_not_kept(tmp_path):
    pairs = [waiting("a", "n:na+4"), waiting("b", "n:na+4"), waiting("c", "n:na+4"), waiting("d", "n:4")]
    [rule] = grammar(tmp_path, pairs).rules(WAIT_FOR)
    assert in_words(decoded(rule.czech)) == "čekat ⟨n:na+4⟩"
    assert rule.seen == pytest.approx(3, rel=0.05)
    assert rule.scores == pytest.approx([log2(3 / 5), log2(3 / 4), log2(4 / 5), log2(4 / 5)], abs=0.07)


def test_a_repeated_sentence_counts_once(tmp_path):
    assert grammar(tmp_path, [waiting("a", "n:na+4")] * 5).rules(WAIT_FOR) == []
