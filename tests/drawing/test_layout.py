from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st

from treeview.drawing.layout import lay_out, lay_out_phrases, storeys
from treeview.drawing.look import STYLES, Look, Setup
from treeview.drawing.page import picture_of
from treeview.drawing.picture import Text
from treeview.drawing.trees import DENSITIES, TreeLayout
from treeview.drawing.words import WordsLayout
from treeview.model import Document, Record

KEYS = ["form", "lemma", "tag", "afun", "t_lemma", "functor", "formeme", "sentmod", "tfa", "fused_form"]


def measure(text, font):
    return len(text) * font.pixels * 0.6


@st.composite
def scenes(draw, layers="at"):
    """A tree of any shape, non-projective ones included, with labels of any length, in either style, partly folded."""
    zone = Document().add_bundle().add_zone("cs", sentence=draw(st.sampled_from(["", "שלום"])))
    nodes = [zone.add_tree(draw(st.sampled_from(layers))).root]
    texts = st.integers(0, 60).map("x".__mul__)
    for _ in range(draw(st.integers(0, 30))):
        attributes = draw(st.dictionaries(st.sampled_from(KEYS), texts, max_size=5))
        attributes |= draw(
            st.sampled_from(
                [
                    {},
                    {"fused_with_next": "1"},
                    {"coref_text.rf": (nodes[-1].id, "in another sentence")},
                    {"deps": tuple(Record({"parent.rf": node.id, "deprel": "obl:about"}) for node in nodes[-4::3])},
                ]
            )
        )
        nodes.append(draw(st.sampled_from(nodes)).add_child(attributes, after=draw(st.sampled_from(nodes))))
    folded = {node.id for node in draw(st.lists(st.sampled_from(nodes), max_size=1))}
    return nodes[0].tree, Setup(measure, Look(draw(st.sampled_from(STYLES))), folded)


def apart(a, b, slack=1e-6):
    return min(a.right, b.right) <= max(a.left, b.left) + slack or min(a.bottom, b.bottom) <= max(a.top, b.top) + slack


def check_labels(picture):
    texts = [text for glyph in picture.glyphs for text in glyph.texts]
    texts += [shape for shape in picture.backdrop if isinstance(shape, Text)]
    assert all(apart(a.box, b.box) for a, b in combinations(picture.glyphs, 2))
    assert all(apart(a.box, b.box) for a, b in combinations(texts, 2))
    for box in (item.box for item in (*picture.glyphs, *texts)):
        assert box.left >= 0 and box.top >= 0 and box.right <= picture.width and box.bottom <= picture.height
    for glyph in picture.glyphs:
        assert all(picture.glyph_at(*box.centre) is glyph for box, _ in glyph.texts)


def in_reading_order(tree, picture):
    middles = [glyph.box.middle for glyph in picture.glyphs]
    return all(a > b if tree.zone["sentence"] else a < b for a, b in pairwise(middles))


@given(scenes(), st.sampled_from(DENSITIES))
def test_labels_never_overlap_and_nodes_stand_in_word_order_below_their_parents(scene, density):
    tree, setup = scene
    picture = TreeLayout(tree, setup, density).picture
    check_labels(picture)
    assert in_reading_order(tree, picture)
    boxes = {tree.bundle.node(glyph.id): glyph.box for glyph in picture.glyphs}
    assert all(box.top > boxes[node.parent].bottom for node, box in boxes.items() if not node.is_root)
    for node in tree.nodes:
        assert (node in boxes) != any(above.id in setup.folded and not above.is_root for above in node.ancestors())


@given(scenes("p"))
def test_labels_of_phrases_never_overlap(scene):
    check_labels(picture_of(*scene))


@given(scenes(), st.sampled_from(["arcs", "table"]))
def test_labels_of_arcs_and_cells_of_tables_never_overlap(scene, form):
    tree, setup = scene
    picture = picture_of(tree, setup._replace(look=setup.look.with_form(tree.layer, form)))
    check_labels(picture)
    assert form == "table" or in_reading_order(tree, picture)


@given(scenes("a"), st.integers(50, 900))
def test_words_wrap_in_order_within_the_width_or_stand_in_one_row(scene, width):
    words = WordsLayout(*scene)
    picture = words.wrapped(width)
    check_labels(picture)
    boxes = [glyph.box for glyph in picture.glyphs]
    assert [box.top for box in boxes] == sorted(box.top for box in boxes)
    rows = [(a, b) for a, b in pairwise(boxes) if a.top == b.top]
    assert all(max(a.right, b.right) - min(a.left, b.left) <= width for a, b in rows)
    check_labels(words.row(width, 20))
    assert in_reading_order(scene[0], words.row(width, 20))


def test_arcs_that_nest_or_cross_get_storeys_of_their_own():
    assert storeys([(0, 4), (1, 2), (3, 2), (5, 3)]) == [2, 1, 1, 1]
    assert storeys([(0, 2), (1, 3)]) == [1, 2]


def test_a_long_chain_is_laid_out_far_narrower_than_its_labels_in_a_row():
    boxes = lay_out([0, *range(5000)], [(80, 30)] * 5001)
    assert boxes[-1].right < 5001 * 80 / 4


def test_a_phrase_stands_over_the_middle_of_its_parts_however_wide_it_is():
    _, wide, left, right, last = lay_out_phrases([0, 0, 1, 1, 0], [(10, 9), (90, 9), (20, 9), (20, 9), (30, 9)])
    assert wide.middle == (left.middle + right.middle) / 2
    assert 0 <= wide.left < left.right < right.left < wide.right < last.left and wide.bottom < left.top
