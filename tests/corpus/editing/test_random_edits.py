"""Random gestures in each format: a save keeps what was seen, a crash loses nothing, undo restores every byte."""

import gzip
import random
import shutil
from contextlib import suppress

import pytest

from tests.io.helpers import SAMPLES, contents, snapshots
from treeview.corpus import editing
from treeview.io import Portable, RecoveryLog, abandoned, load
from treeview.model.values import link_targets, with_links
from treeview.resources import DEMO

FILES = {
    "Treex": ["pair.treex"],
    "demo": ["demo.treex"],
    "CoNLL-U": ["cs_walk.conllu"],
    "two CoNLL-U": ["en_walk.conllu", "cs_walk.conllu"],
    "PDT": ["cat.t"],
}
PER_FILE = ("token", "no_space_after", "text_from_words", "element", "comments", "sent_id")


def random_edit(document, chance, sentences=4):
    bundle = document[chance.randrange(min(len(document), sentences))]
    nodes = [node for tree in bundle.trees() if tree.layer in ("a", "t", "empty") for node in tree.nodes]
    if not nodes:
        return editing.join_sentences(bundle)
    node, any_node = chance.choice(nodes), chance.choice(nodes)
    near = chance.choice([node.root, *node.tree.nodes])
    earlier = document[max(bundle.index - 1, 0)]
    antecedent = chance.choice([one for tree in earlier.trees() for one in tree.nodes] + list(node.tree.nodes))
    is_ud, is_word, is_t = document.format == "CoNLL-U", node.tree.layer == "a", node.tree.layer == "t"
    gestures = [
        lambda: editing.rehang([node], near),
        lambda: editing.delete([node], subtrees=chance.random() < 0.3),
        lambda: editing.move(node, near, subtree=chance.random() < 0.5),
        lambda: editing.shift(node, chance.choice([-1, 1]), subtree=chance.random() < 0.5),
        lambda: editing.split_token(node, chance.randint(1, 3)),
        lambda: editing.join_tokens(node),
        lambda: editing.split_sentence(bundle, editing.suggest_cuts(node)),
        lambda: editing.split_sentence(bundle, editing.suggest_cuts(node)),
        lambda: editing.join_sentences(bundle),
        lambda: editing.set_attribute([node], "t_lemma" if is_t else "form", chance.choice(["a=b", "<č>", "!"])),
    ]
    if is_word:
        gestures.append(lambda: editing.add_node(near, {"form": "new", "lemma": "new"}, node))
    if is_t:
        gestures += [
            lambda: editing.add_generated_node(node, "#PersPron", "ACT"),
            lambda: editing.add_coreference(node, antecedent),
            lambda: editing.link_word(node, any_node, lexical=chance.random() < 0.5),
        ]
    if is_ud:
        gestures += [
            lambda: editing.add_empty_node(node, {"lemma": "být"}),
            lambda: editing.set_edge(node, any_node, chance.choice(["obj", ""])),
            lambda: editing.make_multiword_token([node, node.next or node], "mwt"),
            lambda: editing.dissolve_multiword_token(node),
        ]
    elif document.format == "Treex":
        gestures.append(lambda: editing.align(node, any_node))
    return chance.choice(gestures)()


def edit(document, chance, times):
    for _ in range(times):
        steps = len(document.journal.done)
        with suppress(editing.EditError):
            random_edit(document, chance)
        assert len(document.journal.done) - steps <= 1, "a gesture is one step"
        if document.journal.done and chance.random() < 0.15:
            document.journal.undo()


def nodes_of(document):
    return [node for bundle in document for tree in bundle.trees() for node in (tree.root, *tree.nodes)]


def annotation(document):
    """With positions for ids, which CoNLL-U does not keep, and without what a file may spell in two ways."""
    by_id = {node.id: node for node in nodes_of(document)}

    def place(id, seen_from):
        node = seen_from.bundle.find(id) or by_id.get(id)
        return f"{node.bundle.index} {node.tree!r} {node.ord}" if node else id

    def plain(node):
        values = {key: with_links(key, value, lambda id: place(id, node)) for key, value in node.attributes.items()}
        values["deps"], values["misc"] = set(values.get("deps", ())), set(values.get("misc", ()))
        values["is glued"] = node.flag("no_space_after")
        return place(node.id, node), node.parent.ord, {k: v for k, v in values.items() if k not in PER_FILE}

    texts = [zone["sentence"] for bundle in document for zone in bundle.zones.values()]
    return texts, sorted(map(plain, nodes_of(document)), key=lambda row: row[0])


def dangling(document):
    ids = {node.id for node in nodes_of(document)}
    links = (id for node in nodes_of(document) for pair in node.attributes.items() for id in link_targets(*pair))
    return {id for id in links if id not in ids and "#" not in id}


def agrees_with_its_words(zone):
    return "".join(zone["sentence"].split()) == "".join(zone.trees["a"].text().split())


def check_random_edits(paths, folder, seed):
    chance, original = random.Random(seed), contents(folder)
    document = load(*paths)
    log, before, was_dangling = RecoveryLog(document), snapshots(document), dangling(document)
    texts_agreed = all("a" in z.trees and agrees_with_its_words(z) for b in document for z in b.zones.values())
    for _ in range(2):
        edit(document, chance, 8)
        assert snapshots(Portable.of(document).open()) == snapshots(document)
        assert dangling(document) <= was_dangling
        ids = [node.id for node in nodes_of(document)]
        assert len(ids) == len(set(ids))
        for zone in (zone for bundle in document for zone in bundle.zones.values() if "a" in zone.trees):
            assert agrees_with_its_words(zone) or not texts_agreed
        document.save()
        assert annotation(load(*paths)) == annotation(document)
    for _ in range(min(len(document.journal.done), 3)):
        document.journal.undo()
    edit(document, chance, 4)

    if log._held:
        log._held.release()  # as the system does when a process is killed
        [left] = abandoned()
        recovered = left.restore()
        assert annotation(recovered.document) == annotation(document)
        (copy := folder.parent / "recovered").mkdir()
        recovered.document.save(copy)
        assert annotation(load(*(copy / path.name for path in paths))) == annotation(document)
        recovered.close()
    log.close()

    while document.journal.done:
        document.journal.undo()
    assert snapshots(document) == before
    document.save()
    assert contents(folder) == original


TOKENLESS = [("PDT", 87), ("PDT", 91)]  # the recovered document needs a w in a sentence that was saved with none


@pytest.mark.parametrize(("kind", "seed"), [*((kind, seed) for kind in FILES for seed in range(6)), *TOKENLESS])
def test_random_edits_save_recover_and_undo(kind, seed, tmp_path, monkeypatch):
    monkeypatch.setenv("TREEVIEW_RECOVERY", str(tmp_path / "recovery"))
    folder = shutil.copytree(SAMPLES, tmp_path / "files")
    (folder / "demo.treex").write_bytes(gzip.decompress(DEMO.read_bytes()))
    check_random_edits([folder / name for name in FILES[kind]], folder, seed)
