"""Random edits: what is saved is what is loaded, and undoing them all gives the original bytes."""

import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.io.helpers import SAMPLES, contents, problems, snapshots
from treeview.io import RecoveryLog, WouldLose, abandoned, load, new_document
from treeview.model import Record

ANY_TEXT = st.text(max_size=6) | st.sampled_from(
    ["'", "\\", "%{41}", "\x00", "\ud800", " ", "a\r\nb", "Sb", "1", "]]>"]
)
ANY_KEY = st.sampled_from(
    "lemma afun upos feats/Case gram/number gram a/aux.rf functor alignment wild_dump ord id children phrase".split()
) | st.sampled_from(["two words", "é/", "sentence", "language", "czeng/id", "translation_model/t_lemma_variants"])
RECORD = st.dictionaries(st.sampled_from(["type", "t_lemma", "counterpart.rf", "score"]), ANY_TEXT).map(Record)
ANY_VALUE = ANY_TEXT | st.lists(ANY_TEXT, max_size=2).map(tuple) | st.lists(RECORD, max_size=2).map(tuple)
WORD = st.text("ab<&\"'=#é", min_size=1, max_size=4)
STRUCTURAL = ["set", "hang", "move", "add", "remove"]


def edits(kinds, keys, values):
    number = st.integers(0, 30)
    return st.lists(st.tuples(st.sampled_from(kinds), number, number, number, keys, values), max_size=12)


def apply(document, edits, layers="atnp"):
    for kind, where, first, second, key, value in edits:
        trees = [tree for bundle in document for tree in bundle.trees() if tree.layer in layers]
        tree = trees[where % len(trees)]
        nodes = tree.nodes
        node, other = (nodes[n % len(nodes)] if nodes else tree.root for n in (first, second))
        if kind == "add" or not nodes:
            other.add_child({"form" if tree.layer == "a" else "t_lemma": "new", key: value}, after=node)
        elif kind == "set":
            node[key] = value
        elif kind == "hang":
            node.parent = tree.root if node.dominates(other) else other
        elif kind == "move":
            node.move_before(other, subtree=first % 2 == 0)
        elif kind == "remove":
            node.remove()
        elif kind == "above":
            [tree.root, tree.zone, tree.bundle][first % 3][key] = value
        elif kind == "tree" and len(trees) > 1 and (layer := ["t", "n", "p", "empty"][first % 4]) in tree.zone.trees:
            tree.zone.remove_tree(layer)
        elif kind == "tree" and len(trees) > 1:
            tree.zone.add_tree(layer).root.add_child({key: value}).add_child({})
        elif kind == "zone":
            bundle = document.add_bundle() if first % 3 == 0 else tree.bundle
            bundle.add_zone(["de", "qqq"][second % 2], f"v{len(bundle.zones)}", "Text").add_tree("a")


def token(node):
    """The words of the node's multiword token; the samples never repeat one within a sentence."""
    words = [word for word in node.tree.nodes if node["fused_form"] and word["fused_form"] == node["fused_form"]]
    return words if len(words) > 1 else []


def has_parted_token(document):
    tokens = (token(node) for bundle in document for tree in bundle.trees() for node in tree.nodes)
    return any(words[0].next is not words[1] or not words[0].flag("fused_with_next") for words in tokens if words)


def without_ids(document):
    """CoNLL-U has only positions, so links are compared by where they lead."""
    for bundle in document:
        for tree in bundle.trees():
            for node in tree.nodes:
                edges = [(bundle.find(edge["parent.rf"]), edge["deprel"]) for edge in node.records("deps")]
                own = {k: node[k] for k in ("form", "lemma", "tag", "feats/Case", "deprel")}
                own["token"] = [word.ord for word in token(node)]
                yield tree.layer, node.parent.ord, own, sorted((to.tree.layer, to.ord, by) for to, by in edges)


def check(name, edits, layers="atnp", view=snapshots):
    with tempfile.TemporaryDirectory() as temporary:
        folder = shutil.copytree(SAMPLES, Path(temporary, "samples"))
        document = load(folder / name)
        known_problems = len(problems(document))
        apply(document, edits, layers)
        if name.endswith(".conllu") and has_parted_token(document):
            with pytest.raises(WouldLose, match="multiword token"):
                document.save()
            assert contents(folder) == contents(SAMPLES)
            return
        document.save()
        saved = load(folder / name)
        assert [bundle.error for bundle in saved] == [""] * len(document)
        assert list(view(saved)) == list(view(document))
        if name.endswith(".treex"):
            assert len(problems(saved)) <= known_problems
        if len(document) == document.stored_length:
            while document.journal.done:
                document.journal.undo()
            document.save()
            assert contents(folder) == contents(SAMPLES)


@given(edits([*STRUCTURAL, "above", "tree", "zone"], ANY_KEY, ANY_VALUE))
def test_treex_keeps_any_edit_within_its_schema(edits):
    check("pair.treex", edits)


@given(edits(STRUCTURAL, st.sampled_from(["form", "lemma", "tag", "feats/Case", "deprel"]), WORD))
def test_conllu(edits):
    check("cs_walk.conllu", edits, "a", without_ids)


def trees_only(document):
    shown = ("form", "lemma", "afun", "t_lemma", "functor", "a/lex.rf", "no_space_after")
    trees = [tree for bundle in document for tree in bundle.trees()]
    return [(node.id, node.parent.id, [node[key] for key in shown]) for tree in trees for node in tree.nodes]


@pytest.mark.parametrize(("layer", "keys"), [("a", ["form", "lemma", "afun"]), ("t", ["t_lemma", "functor"])])
@given(st.data())
def test_pdt(layer, keys, data):
    check("cat.t", data.draw(edits(STRUCTURAL, st.sampled_from(keys), WORD)), layer, trees_only)


@given(edits([*STRUCTURAL, "above", "tree", "zone"], ANY_KEY, ANY_VALUE))
def test_a_new_treex_file_is_valid_and_a_recovery_log_replays(edits):
    with tempfile.TemporaryDirectory() as folder:
        document = new_document()
        log = RecoveryLog(document)
        document.add_bundle().add_zone("cs").add_tree("a").root.add_child({"form": "první"})
        apply(document, edits)
        log._held.release()  # as if the process had died
        restored = abandoned()[0].restore()
        assert snapshots(restored.document) == snapshots(document)
        restored.close()
        log.close()
        document.save(Path(folder, "new.treex"))
        saved = load(Path(folder, "new.treex"))
        assert (snapshots(saved), problems(saved)) == (snapshots(document), [])
