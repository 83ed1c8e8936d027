"""Rebuilding a t-tree follows the corrections of its a-tree, and touches nothing else."""

import treeview
from tests.corpus.editing.story import find, saved_story
from treeview.corpus import editing
from treeview.corpus.editing.reanalysis import plan_rebuild
from treeview.translate.completion import completion
from treeview.translate.runner import run_scenario


def wanted(rebuild):
    return [proposal.description for proposal in rebuild.proposals if proposal.is_wanted]


def test_manual_labels_generated_nodes_and_links_stay(tmp_path):
    document = treeview.load(saved_story(tmp_path))
    cat, black = find(document, 1, "t", "kočka"), find(document, 1, "t", "černý")
    editing.set_attribute([black], "functor", "MANN")
    general = editing.add_generated_node(cat.parent, "#Gen", "ADDR")
    editing.add_coreference(find(document, 2, "t", "kočka"), cat)
    editing.rehang([find(document, 1, "a", "černé")], find(document, 1, "a", "kočky"))
    plan_rebuild(cat.tree.zone).apply()
    assert (black.parent, black["functor"], general.exists) == (cat, "MANN", True)
    assert find(document, 2, "t", "kočka")["coref_text.rf"] == cat.id and cat.aligned()


def test_a_word_that_becomes_a_function_word_loses_its_node_and_the_reverse(tmp_path):
    document = treeview.load(saved_story(tmp_path))
    zone = document[0].zone("en")
    editing.set_attribute([find(document, 0, "a", "old", "en")], "afun", "AuxA")
    editing.add_node(
        find(document, 0, "a", "sleeps", "en"), {"form": "well", "lemma": "well", "tag": "RB", "afun": "Adv"}
    )
    plan_rebuild(zone).apply()
    assert [node["t_lemma"] for node in zone.trees["t"].nodes] == ["dog", "sleep", "well"]
    assert [word["form"] for word in zone.trees["t"].nodes[0].links("a/aux.rf")] == ["The", "old"]
    assert wanted(plan_rebuild(zone)) == []


def test_a_correction_from_before_the_file_was_opened_moves_only_the_structure(tmp_path):
    document = treeview.load(path := saved_story(tmp_path))
    editing.rehang([find(document, 1, "a", "černé")], find(document, 1, "a", "kočky"))
    document.save()
    assert wanted(plan_rebuild(treeview.load(path)[1].zone("cs"))) == ["“černý”, parent: “vidět” → “kočka”"]


def test_kept_prague_trees_follow_their_corrected_ud_tree(tmp_path):
    rows = ["Old old ADJ JJ 3 amod", "dogs dog NOUN NNS 3 nsubj", "bark bark VERB VBP 0 root"]
    lines = (f"{n}\t" + "{}\t{}\t{}\t{}\t_\t{}\t{}\t_\t_\n".format(*row.split()) for n, row in enumerate(rows, 1))
    (path := tmp_path / "en_dogs.conllu").write_text("".join(lines), "utf-8")
    [bundle] = treeview.load(path)
    run_scenario(completion(bundle), bundle)
    old, dogs, bark = bundle.tree("en", "a").nodes
    editing.rehang([old], dogs)
    editing.add_node(bark, {"form": "loudly", "lemma": "loudly", "upos": "ADV", "tag": "RB", "deprel": "advmod"})
    plan_rebuild(prague := bundle.zone("en", "prague")).apply()
    assert [node.parent["form"] for node in prague.trees["a"].nodes] == ["dogs", "bark", "", "bark"]
    assert [node.parent["t_lemma"] for node in prague.trees["t"].nodes] == ["dog", "bark", "", "bark"]
    assert prague.trees["t"].nodes[-1].link("a/lex.rf").aligned() == [bundle.tree("en", "a").nodes[-1]]
