import math

import pytest

from treeview.drawing import style
from treeview.drawing.columns import columns, zone_title
from treeview.drawing.conventions import edge_strokes
from treeview.drawing.labels import label
from treeview.drawing.look import Look, Setup
from treeview.drawing.page import picture_of
from treeview.model import Document, ZoneName


@pytest.fixture
def zone():
    return Document().add_bundle().add_zone("cs")


def tree_label(node, style="Treex"):
    return label(node, Look(style), Look(style).lines(node.tree.layer))


def word_label(node):
    return label(node, Look(), Look().lines("m"))


def texts(label):
    return ["".join(span.text for span in line) for line in label]


def test_a_t_node_shows_lemma_functor_formeme_and_its_words_in_order(zone):
    preposition = zone.add_tree("a").root.add_child({"form": "k"})
    noun = preposition.add_child({"form": "domu"})
    attributes = {"t_lemma": "dům", "functor": "DIR3", "subfunctor": "to", "formeme": "n:k+3", "is_member": "1"}
    node = zone.add_tree("t").root.add_child({**attributes, "a/lex.rf": noun.id, "a/aux.rf": (preposition.id,)})
    assert texts(tree_label(node)) == ["dům", "DIR3.to.member n:k+3", "k domu"]


def test_a_lemmas_technical_suffix_stands_apart(zone):
    node = zone.add_tree("a").root.add_child({"form": "Brně", "lemma": "Brno-1_;G_^(město)", "tag": "NNNS6-----A----"})
    assert [span.text for span in word_label(node)[1]] == ["Brno", "-1_;G"]
    node.update({"form": "COVID-19", "lemma": "COVID-19"})
    assert [span.text for span in word_label(node)[1]] == ["COVID-19"]


def test_coordination_follows_treds_conventions(zone):
    verb = zone.add_tree("a").root.add_child({"form": "žije", "afun": "Pred"})
    conjunction = verb.add_child({"form": "a", "afun": "Coord"})
    shared = conjunction.add_child({"form": "jen", "afun": "AuxZ"})
    preposition = conjunction.add_child({"form": "v", "afun": "AuxP"})
    member = preposition.add_child({"form": "lese", "afun": "Adv", "is_member": "1"})
    stray = verb.add_child({"form": "vlk", "is_member": "1"})
    assert [texts(tree_label(node))[1] for node in (member, stray)] == ["Adv_Co", "!!_Co"]
    assert [edge_strokes(node, Look())[0] for node in (verb, conjunction, shared, preposition, member, stray)] == [
        style.NON_DEPENDENCY,
        style.DEPENDENCY,
        style.SHARED_MODIFIER,
        style.MEMBER,
        style.MEMBER,
        style.STRAY_MEMBER,
    ]


def test_a_generated_node_is_a_square_with_an_arrow_to_its_antecedent(zone):
    tree = zone.add_tree("t")
    noun = tree.root.add_child({"t_lemma": "vlk"})
    tree.root.add_child({"t_lemma": "#Cor", "is_generated": "1", "coref_gram.rf": (noun.id, "elsewhere")})
    picture = picture_of(tree, Setup(lambda text, font: 7 * len(text)))
    assert [glyph.dot.square for glyph in picture.glyphs] == [False, False, True]
    arrow, stub = (edge.points for edge in picture.edges if edge.is_arrow)
    assert math.dist(arrow[-1], picture.glyphs[1].dot.centre) == pytest.approx(5)
    assert stub[1][0] < stub[0][0] and picture.glyphs[2].texts[1].span.text == "←elsewhere"


def test_english_is_first_and_prague_trees_stand_under_their_origin():
    bundle = Document().add_bundle()
    for name in ("cs_tst", "cs", "en", "en_prague"):
        bundle.add_zone(*ZoneName.parse(name)).add_tree("a")
    t_tree = bundle.zone("en", "prague").add_tree("t")
    english, *_ = table = columns(bundle)
    assert [zone_title(column.name) for column in table] == ["English", "Czech", "Czech, translation (tst)"]
    assert english.tree("t") is t_tree
    assert english.tree("m", prague=True) is english.tree("a") is bundle.tree("en", "a")
    assert english.tree("a", prague=True) is bundle.tree("en", "a", "prague")


def test_attributes_with_unknown_names_still_label_a_node():
    root = Document().add_bundle().add_zone("und").add_tree("a").root
    lines = tree_label(root.add_child({"orth": "owls", "gloss": "birds"}))
    assert [[span.text for span in line] for line in lines] == [["owls"], ["gloss: birds"]]
