"""No tree, however wrong, makes the a-layer or t-layer fail or lose a word."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treeview.io import load
from treeview.model import Document
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import load_scenario
from treeview.translate.syntax import aux, lex

WORDS = """
in/IN/ADP front/NN/NOUN of/IN/ADP to/TO/PART be/VB/AUX able/JJ/ADJ can/MD/AUX have/VBZ/VERB going/VBG/VERB not/RB/PART
and/CC/CCONJ but/CC/CCONJ who/WP/PRON herself/PRP/PRON he/PRP/PRON Mary/NNP/PROPN ago/RB/ADV as/RB/ADV well/RB/ADV
,/,/PUNCT (/-LRB-/PUNCT )/-RRB-/PUNCT ./././ –/Z:-------------/PUNCT 5/C=-------------/NUM pes/NNMP2-----A----/NOUN
být/VB-S---3P-AA---/AUX moci/VpQW---XR-AA---/VERB spát/Vf--------A----/VERB ten/PDZS6----------/DET že/J,/SCONJ
mít/VsNS---XX-AP---/VERB v/RR--6----------/ADP rámci/NNIS6-----A----/NOUN který/P4YS1----------/DET se/P7/PRON x//X
"""
RELATIONS = """root nsubj nsubj:outer obj obl nmod amod advmod advcl acl xcomp aux cop case mark cc conj conj appos
fixed flat punct nummod:gov expl:pv parataxis"""
AFUNS = "Pred Sb Obj Adv Atr Pnom Atv ExD Coord Coord Apos AuxP AuxC AuxV AuxT AuxR AuxY AuxZ AuxX AuxG AuxK Neg NR"


@st.composite
def trees(draw, key, labels):
    language, bundle = draw(st.sampled_from(["en", "cs"])), Document().add_bundle()
    root = bundle.add_zone(language).add_tree("a").root
    for word in draw(st.lists(st.sampled_from(WORDS.split()), max_size=12)):
        form, tag, upos = word.split("/")[:3]
        root.add_child(
            {"form": form, "lemma": form, "tag": tag, "upos": upos, key: draw(st.sampled_from(labels.split()))}
        )
    attached = [root]
    for node in draw(st.permutations(root.tree.nodes)):
        node.parent = draw(st.sampled_from(attached[::-1]))
        node["is_member"] = "1" * (key == "afun" and draw(st.booleans()))
        attached.append(node)
    return root.tree.zone


def check(zone, *names):
    scenario = tuple(entry for name in names for entry in load_scenario(name, zone=zone.name.label))
    for failure in run_scenario(scenario, zone.bundle).failures:
        pytest.fail(failure.traceback)
    covered = {word for node in zone.trees["t"].nodes for word in (lex(node), *aux(node))}
    for word in set(zone.trees["a"].nodes) - covered:
        assert "AuxK" in (up["afun"] for up in (word, *word.ancestors()))
    assert all(node["formeme"] and node["functor"] and node["nodetype"] for node in zone.trees["t"].nodes)


@given(trees("deprel", RELATIONS))
def test_any_ud_tree(zone):
    check(zone, "a-layer", "t-layer")


@given(trees("deprel", RELATIONS))
def test_any_ud_tree_of_any_language(zone):
    check(zone, "neutral-t-layer")


@given(trees("afun", AFUNS))
def test_any_prague_tree(zone):
    check(zone, "t-layer")


@pytest.mark.parametrize("name", ["pdtc/cmpr9410_001.t", "pdt30/ln94206_1.t.gz", "pcedt20/test.treex.gz"])
def test_treebank_a_trees_get_t_trees_and_stay_as_they_are(shared, name):
    for original in load(shared / "data" / "pml" / name):
        for zone in Document.restore(original.snapshot()).zones.values():
            zone.remove_tree("t")
            before = zone.trees["a"].rows()
            check(zone, "t-layer")
            assert zone.trees["a"].rows() == before
