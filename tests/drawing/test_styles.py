"""TrEd's two styles, the legend, and that nothing is told by colour alone."""

import typing
from itertools import combinations

import pytest

from treeview.drawing import conventions, style
from treeview.drawing.labels import label
from treeview.drawing.legend import legend
from treeview.drawing.look import PDT, STYLES, TREEX, Look, Setup
from treeview.drawing.marks import Highlight, Marks
from treeview.drawing.page import picture_of
from treeview.drawing.picture import Text
from treeview.drawing.shapes import shapes
from treeview.model import Document, Record


def measure(text, font):
    return 6.0 * len(text)


@pytest.fixture
def tree():
    return Document().add_bundle().add_zone("cs").add_tree("t")


def written(node, look):
    return ["".join(span.text for span in line) for line in label(node, look, look.lines(node.tree.layer))]


def test_pdt_writes_topic_and_focus_that_its_dots_show_in_colour(tree):
    values = {"functor": "PAT", "tfa": "f", "is_member": "1", "formeme": "n:4", "gram/sempos": "n.denot"}
    node = tree.root.add_child({"t_lemma": "dům", "nodetype": "complex", "is_parenthesis": "1", **values})
    assert written(node, Look(PDT)) == ["dům", "f_PAT_M_P", "n.denot"]
    assert written(node, Look(TREEX)) == ["dům", "PAT.member n:4"]
    colours = [style.LIGHT[conventions.dot(node, Look(name), (0, 0)).colour] for name in (PDT, TREEX)]
    assert colours == ["#ffff00", "#4488ff"]


def test_pdt_thins_the_halves_of_edges_next_to_a_coordination(tree):
    verb = tree.root.add_child({"functor": "PRED"})
    conjunction = verb.add_child({"functor": "CONJ"})
    member = conjunction.add_child({"functor": "ACT", "is_member": "1"})
    assert conventions.edge_strokes(conjunction, Look(PDT)) == (style.PDT_DEPENDENCY, style.MEMBER)
    assert conventions.edge_strokes(member, Look(PDT)) == (style.MEMBER, style.PDT_DEPENDENCY)


def test_only_pdt_draws_discourse_and_special_coreference(tree):
    first, connective = tree.root.add_child({"t_lemma": "jít"}), tree.root.add_child({"t_lemma": "ale"})
    link = Record({"target_node.rf": first.id, "t-connectors.rf": (connective.id,)})
    tree.root.add_child({"t_lemma": "stát", "discourse": (link,), "coref_special": "exoph"})
    arrows = {
        name: [edge.stroke for edge in picture_of(tree, Setup(measure, Look(name))).edges if edge.is_arrow]
        for name in STYLES
    }
    assert arrows == {TREEX: [], PDT: [style.DISCOURSE, style.EXOPHORA]}


def test_any_attribute_can_be_put_on_a_line(tree):
    node = tree.root.add_child({"t_lemma": "dům", "gram/number": "pl", "gram/gender": "inan", "is_generated": "1"})
    look = Look().with_lines("t", (("word", "is_generated"), (), ("grammatemes",), ("gram/number",)))
    assert written(node, look) == ["dům generated", "pl.inan", "pl"]
    assert look.with_lines("t", look.usual_lines("t")) == Look()


def test_kinds_of_line_differ_in_more_than_colour():
    edges = (style.DEPENDENCY, style.NON_DEPENDENCY, style.MEMBER, style.STRAY_MEMBER, style.SHARED_MODIFIER)
    for strokes in (edges, set(conventions.REFERENCES.values())):
        assert all(a.dashes != b.dashes or abs(a.width - b.width) > 0.8 for a, b in combinations(strokes, 2))


def test_marks_differ_in_more_than_colour(tree):
    id = tree.root.add_child({"t_lemma": "dům"}).id
    picture = picture_of(tree, Setup(measure))
    marks = [Marks(), Marks(id), Marks(related={id}), Marks(changed={id: {"t_lemma"}}), Marks(groups=[{id}])]
    marks += [Marks(highlights={highlight: {id}}) for highlight in typing.get_args(Highlight)]

    def outlines(marks):
        drawn = (shape for shape in shapes(picture, marks, measure) if not isinstance(shape, Text))
        return [(shape[0], shape.stroke and shape.stroke[1:]) for shape in drawn]

    assert all(outlines(a) != outlines(b) for a, b in combinations(marks, 2))


def test_the_legends_have_every_stroke_that_a_tree_can_have():
    drawn = {getattr(shape, "stroke", None) for name in STYLES for shape in legend(Look(name), measure).shapes}
    strokes = {value for value in vars(style).values() if isinstance(value, style.Stroke)}
    assert strokes - drawn == {style.ARC, style.BRACKET}  # these carry their own labels
