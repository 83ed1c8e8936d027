import gc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treeview.model import Bundle, Document, ZoneName


def sentence(text="old dogs sleep here"):
    bundle = Document().add_bundle()
    tree = bundle.add_zone("en", sentence=text).add_tree("a")
    for form in text.split():
        tree.root.add_child({"form": form})
    return bundle, tree


def test_missing_attribute_reads_as_empty_and_empty_removes():
    _, tree = sentence()
    node = tree.nodes[0]
    assert node["gram/number"] == ""
    node["form"] = ""
    assert "form" not in node


def test_cycles_are_refused():
    _, tree = sentence()
    old, dogs, *_ = tree.nodes
    old.parent = dogs
    with pytest.raises(ValueError, match="below itself"):
        dogs.parent = old


def test_a_subtree_moves_whole():
    _, tree = sentence()
    old, dogs, sleep, here = tree.nodes
    old.parent = dogs
    dogs.move_after(sleep, subtree=True)
    assert tree.text() == "sleep old dogs here"
    here.move_before(sleep)
    assert tree.text() == "here sleep old dogs"


def test_removing_a_node_drops_links_to_it_and_undo_restores_them():
    bundle, tree = sentence()
    old, dogs, *_ = tree.nodes
    old.parent = dogs
    psi = bundle.add_zone("cs").add_tree("a").root.add_child({"form": "psi"})
    psi.align(dogs, "int")
    assert dogs.aligned() == [psi]
    dogs.remove()
    assert (psi.aligned(), "alignment" in psi, old.parent) == ([], False, tree.root)
    bundle.journal.undo()
    assert (psi.aligned(), old.parent, tree.text()) == ([dogs], dogs, "old dogs sleep here")


def test_a_step_that_raises_leaves_nothing():
    bundle, tree = sentence()
    before, steps = bundle.snapshot(), len(bundle.journal.done)
    with pytest.raises(ZeroDivisionError), bundle.journal.step("fails"):
        tree.nodes[0].remove()
        tree.nodes[0]["form"] = str(1 / 0)
    assert (bundle.snapshot(), len(bundle.journal.done)) == (before, steps)


def test_listeners_hear_once_a_step():
    bundle, tree = sentence()
    heard = []
    bundle.journal.listeners.append(lambda step: heard.append(step.author))
    tree.nodes[1].remove()
    bundle.journal.undo()
    assert heard == ["Remove node", "Remove node"]


def test_edited_bundles_stay_and_others_are_evicted():
    reads = []

    class Counting(Document):
        def _read(self, index):
            reads.append(index)
            bundle = Bundle(self, index, f"s{index}")
            bundle.load_zone(ZoneName("en"), {"sentence": "text"})
            return bundle

    document = Counting(200)
    document[0].zone("en")["sentence"] = "edited"
    assert sum(1 for _ in document) == 200
    gc.collect()
    assert (document[0].zone("en")["sentence"], document[1].zone("en")["sentence"]) == ("edited", "text")
    assert (reads.count(0), reads.count(1), list(document.touched)) == (1, 2, [0])


EDITS = st.lists(
    st.tuples(st.sampled_from(["set", "hang", "move", "add", "remove", "link", "tree"]), *[st.integers(0, 20)] * 2),
    max_size=25,
)


def edit(tree, kind, first, second):
    if kind == "add" or not tree.nodes:
        tree.root.add_child({"form": str(first)}, after=tree.root)
        return
    node, other = (tree.nodes[n % len(tree.nodes)] for n in (first, second))
    if kind == "set":
        node["lemma"] = "x" * (second % 3)
    elif kind == "hang" and not node.dominates(other):
        node.parent = other
    elif kind == "move":
        node.move_before(other, subtree=first % 2 == 0)
    elif kind == "remove":
        node.remove()
    elif kind == "link":
        node.align(other, "int")
    elif kind == "tree" and "t" in tree.zone.trees:
        tree.zone.remove_tree("t")
    elif kind == "tree":
        tree.zone.add_tree("t").root.add_child({"a/aux.rf": (node.id, other.id)})


@given(EDITS)
def test_any_edits_undo_redo_and_replay_on_a_copy(edits):
    original, _ = sentence()
    before = original.snapshot()
    copy = Document.restore(before)
    for arguments in edits:
        edit(copy.tree("en", "a"), *arguments)
    after = copy.snapshot()
    for node in Document.restore(after).tree("en", "a").nodes:
        assert {other.id for other in node.aligned()} == {other.id for other in copy.node(node.id).aligned()}
    for step in copy.journal.done:
        original.journal.apply(step)
    assert original.snapshot() == after
    while copy.journal.done:
        copy.journal.undo()
    assert copy.snapshot() == before
    while copy.journal.undone:
        copy.journal.redo()
    assert copy.snapshot() == after
