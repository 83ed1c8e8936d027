import math

import pytest

from tests.corpus.editing.story import find, story
from treeview.corpus import editing
from treeview.drawing.look import Setup
from treeview.drawing.morph import Morph, Scene
from treeview.drawing.trees import TreeLayout

SETUP = Setup(lambda text, font: len(text) * font.pixels / 2)


def picture(tree):
    return TreeLayout(tree, SETUP).picture


@pytest.fixture
def document():
    document = story()
    editing.structure.add_generated_node(find(document, 2, "t", "live", "en"), "#Gen", "MANN")
    return document


@pytest.fixture
def morph(document):
    surface, deep = (document[2].tree("en", layer) for layer in "at")
    return Morph(Scene.of(surface, picture(surface)), picture(deep), deep)


def seen(morph, time):
    return {glyph.id: (opacity, glyph.dot.centre) for opacity, part in morph.at(time).layers for glyph in part.glyphs}


@pytest.mark.parametrize(("time", "layer"), [(0, "a"), (1, "t")])
def test_it_starts_and_ends_with_the_two_trees_exactly(document, morph, time, layer):
    whole, film = picture(document[2].tree("en", layer)), morph.at(time)
    assert seen(morph, time) == {glyph.id: (1, glyph.dot.centre) for glyph in whole.glyphs}
    edges = {edge.node: list(edge.points) for _, part in film.layers for edge in part.edges}
    assert edges == {edge.node: list(edge.points) for edge in whole.edges}
    assert (film.width, film.height) == (whole.width, whole.height)


def test_a_function_word_folds_into_its_content_word_before_anything_else_moves(document, morph):
    word, host = (find(document, 2, "a", form, "en").id for form in ("in", "town"))
    frames = [frame for step in range(101) if word in (frame := seen(morph, step / 100))]
    distances = [math.dist(frame[word][1], frame[host][1]) for frame in frames]
    assert distances == sorted(distances, reverse=True) and distances[-1] < 1 < distances[0]
    assert len({frame[host] for frame in frames}) == 1


def test_a_generated_node_grows_out_of_its_parent_last(document, morph):
    node = find(document, 2, "t", "#Gen", "en")
    assert morph.born == {node.id}
    first = next(frame for step in range(101) if node.id in (frame := seen(morph, step / 100)))
    assert math.dist(first[node.id][1], first[node.parent.id][1]) < 1
    assert first[node.parent.id] == seen(morph, 1)[node.parent.id]


def test_trees_with_no_word_in_common_are_not_animated(document, morph):
    english, czech = document[2].tree("en", "t"), document[2].tree("cs", "a")
    assert morph.length and not Morph(Scene.of(english, picture(english)), picture(czech), czech).length
