"""What the inspector says of a node and of a sentence."""

from treeview.gui.facts import facts, sentence_facts
from treeview.model import Document, Record


def test_of_two_candidates_that_are_spelt_alike_only_one_is_chosen():
    variants = tuple(Record({"t_lemma": "stát", "pos": pos, "logprob": "-1"}) for pos in "VN")
    root = Document().add_bundle().add_zone("cs").add_tree("t").root
    node = root.add_child({"t_lemma": "stát", "mlayer_pos": "N", "translation_model/t_lemma_variants": variants})
    assert [fact.meaning for fact in facts(node)["T-lemma candidates"]] == ["verb", "chosen, noun"]


def test_a_gap_in_czeng_is_named_in_words():
    bundle = Document().add_bundle()
    bundle["czeng/missing_sents_before"] = "2"
    assert [fact[:2] for fact in sentence_facts(bundle, "", [])[""]] == [("Gap before, in sentences", "2")]
