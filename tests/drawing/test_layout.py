from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st

from treeview.drawing.layout import lay_out, lay_out_phrases
from treeview.drawing.look import Setup
from treeview.drawing.trees import DENSITIES, TreeLayout
from treeview.drawing.words import WordsLayout
from treeview.model import Document


def measure(text, font):
    return len(text) * font.pixels * 0.6


@st.composite
def trees(draw):
    """Any shape, non-projective ones included, with labels of any length."""
    layer = draw(st.sampled_from("at"))
    nodes = [Document().add_bundle().add_zone("cs").add_tree(layer).root]
    keys = st.sampled_from(["form", "lemma", "tag", "afun", "t_lemma", "functor", "formeme", "sentmod"])
    for _ in range(draw(st.integers(0, 40))):
        attributes = draw(st.dictionaries(keys, st.integers(0, 60).map("x".__mul__), max_size=5))
        nodes.append(draw(st.sampled_from(nodes)).add_child(attributes, after=draw(st.sampled_from(nodes))))
    return nodes[0].tree


def apart(a, b, slack=1e-6):
    return min(a.right, b.right) <= max(a.left, b.left) + slack or min(a.bottom, b.bottom) <= max(a.top, b.top) + slack


def check_labels(picture):
    assert all(apart(a.box, b.box) for a, b in combinations(picture.glyphs, 2))
    for glyph in picture.glyphs:
        assert glyph.box.left >= 0 and glyph.box.right <= picture.width and glyph.box.bottom <= picture.height
        assert all(apart(a.box, b.box) for a, b in combinations(glyph.texts, 2))
        for box, _ in glyph.texts:
            assert glyph.box.contains(box.left, box.top) and glyph.box.contains(box.right, box.bottom)


@given(trees(), st.sampled_from(DENSITIES))
def test_labels_never_overlap_and_nodes_stand_in_word_order_below_their_parents(tree, density):
    picture = TreeLayout(tree, Setup(measure), density).picture
    check_labels(picture)
    boxes = [glyph.box for glyph in picture.glyphs]
    assert all(a.middle < b.middle for a, b in pairwise(boxes))
    assert all(boxes[node.ord].top > boxes[node.parent.ord].bottom for node in tree.nodes)


@given(trees(), st.integers(50, 900))
def test_words_wrap_in_order_within_the_width(tree, width):
    picture = WordsLayout(tree, Setup(measure)).wrapped(width)
    check_labels(picture)
    boxes = [glyph.box for glyph in picture.glyphs]
    assert boxes == sorted(boxes, key=lambda box: (box.top, box.left))
    assert all(box.right <= width for previous, box in pairwise(boxes) if previous.top == box.top)


def test_a_long_chain_is_laid_out_far_narrower_than_its_labels_in_a_row():
    boxes = lay_out([0, *range(5000)], [(80, 30)] * 5001)
    assert boxes[-1].right < 5001 * 80 / 4


def test_a_phrase_stands_over_the_middle_of_its_parts_however_wide_it_is():
    _, wide, left, right, last = lay_out_phrases([0, 0, 1, 1, 0], [(10, 9), (90, 9), (20, 9), (20, 9), (30, 9)])
    assert wide.middle == (left.middle + right.middle) / 2
    assert 0 <= wide.left < left.right < right.left < wide.right < last.left and wide.bottom < left.top
