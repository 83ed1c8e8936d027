"""What follows each edit: references, the sentence's text, and the labels that depend on it."""

import shutil

import pytest

from tests.corpus.editing.story import find, saved_story, story
from tests.io.helpers import SAMPLES, changes, contents, problems
from treeview.corpus import editing
from treeview.corpus.editing import completion
from treeview.corpus.editing.sentences import parted_links
from treeview.corpus.editing.tagsets import CzechTagset
from treeview.io import WouldLose, load, new_document
from treeview.model import ZoneName


@pytest.fixture
def samples(tmp_path):
    return shutil.copytree(SAMPLES, tmp_path / "samples")


def flat(sentence, *words, **attributes):
    """An a-tree; a word that ends in + has no space after it."""
    tree = new_document().add_bundle().add_zone("en", sentence=sentence).add_tree("a")
    for word in words:
        tree.root.add_child({"form": word.rstrip("+"), "no_space_after": "1" * word.endswith("+"), **attributes})
    return tree


def test_deleting_a_node_removes_the_links_from_sentences_that_were_never_read(tmp_path):
    document = story()
    editing.add_coreference(find(document, 2, "t", "kočka"), find(document, 1, "t", "kočka"))
    document.save(path := tmp_path / "story.treex")
    document = load(path)
    editing.delete([find(document, 1, "t", "kočka")])
    assert "coref_text.rf" not in find(document, 2, "t", "kočka")
    document.journal.undo()
    assert find(document, 2, "t", "kočka")["coref_text.rf"] == find(document, 1, "t", "kočka").id


def test_joining_tokens_redirects_links_and_keeps_the_higher_word_s_analysis():
    document = story()
    old, dog = find(document, 0, "a", "old", "en"), find(document, 0, "t", "dog", "en")
    assert editing.join_tokens(old) is old
    assert (old["form"], old["afun"], old.parent["form"]) == ("old dog", "Sb", "sleeps")
    assert dog.link("a/lex.rf") is old and [word["form"] for word in old.aligned()] == ["Starý", "pes"]
    assert document[0].zone("en")["sentence"] == "The old dog sleeps."


def test_punctuation_that_is_split_off_takes_no_annotation():
    document = story()
    editing.set_attribute([word := find(document, 0, "a", "pes")], "form", "„pes")
    mark, rest = editing.split_token(word, 1)
    assert rest is word and (mark["tag"], mark["afun"], mark.aligned()) == ("Z:-------------", "AuxG", [])
    assert document[0].zone("cs")["sentence"] == "Starý „pes spí."


def test_a_conjunct_that_leaves_its_coordination_is_no_member():
    tree = flat("", "cats", "and", "dogs", "run")
    cats, both, dogs, run = tree.nodes
    both["afun"], cats["is_member"], dogs["is_member"] = "Coord", "1", "1"
    editing.rehang([cats, dogs], both)
    editing.rehang([dogs], run)
    assert (cats["is_member"], dogs["is_member"]) == ("1", "")
    with pytest.raises(editing.EditError, match="below itself"):
        editing.rehang([both], cats)


@pytest.mark.parametrize(
    ("sentence", "words", "gone", "left"),
    [
        ("Hello, world.", ["Hello+", ",", "world+", "."], 1, "Hello world."),
        ("Hello, big world.", ["Hello+", ",", "big", "world+", "."], 3, "Hello, big."),
        ("a (big cat)", ["a", "(+", "big", "cat+", ")"], 2, "a (cat)"),
        ('He said  "no" twice.', ["He", "said", "``", "no", "''", "twice", "."], 0, 'said  "no" twice.'),
    ],
)
def test_the_text_changes_only_where_the_words_do(sentence, words, gone, left):
    tree = flat(sentence, *words)
    editing.delete([tree.nodes[gone]])
    assert tree.zone["sentence"] == left


def test_corefud_mentions_follow_their_words():
    tree = flat("NewYork is big", "NewYork", "is", "big")
    tree.nodes[0]["misc"] = ("Entity=(e1-place)", "Gloss=x")
    new, york = editing.split_token(tree.nodes[0], 3)
    assert (new["misc"], york["misc"]) == ("Entity=(e1-place|Gloss=x", "Entity=e1)")
    editing.delete([york])
    assert new["misc"] == "Entity=(e1-place)|Gloss=x"
    tree.bundle.journal.undo()
    assert editing.join_tokens(new)["misc"] == "Entity=(e1-place)|Gloss=x"


def test_a_split_sentence_keeps_coreference_and_parts_its_translation_by_alignment():
    document = story()
    editing.add_coreference(he := find(document, 1, "t", "#PersPron", "en"), dog := find(document, 0, "t", "dog", "en"))
    editing.join_sentences(document[0])
    cuts = editing.suggest_cuts(find(document, 0, "a", "Viděl"))
    assert cuts == {ZoneName("en"): 5, ZoneName("cs"): 4} and parted_links(document[0], cuts) == []
    assert len(parted_links(document[0], {**cuts, ZoneName("en"): 7})) == 2
    second = editing.split_sentence(document[0], cuts)
    assert [bundle.index for bundle in document] == [0, 1, 2] and second is document[1]
    assert second.node(he.id)["coref_text.rf"] == dog.id
    assert second.tree("en", "t").root.link("atree.rf") is second.tree("en", "a").root


def test_a_new_node_never_takes_an_id_that_went_to_the_second_half(tmp_path):
    document = load(path := saved_story(tmp_path))
    editing.split_sentence(document[0], editing.suggest_cuts(find(document, 0, "a", "spí")))
    document.save()
    document = load(path)
    assert not document[1].find(editing.add_node(find(document, 0, "a", "pes"), {"form": "tu"}).id)


def test_unknown_content_moves_with_its_node_to_another_sentence(samples):
    document = load(samples / "pair.treex")
    editing.split_sentence(document[0], {ZoneName("cs"): 1, ZoneName("en"): 1})
    editing.join_sentences(document[1])
    document.save()
    text = (samples / "pair.treex").read_text("utf-8")
    assert '<house_style mood="calm">' in text and "'checked' => 1" in text and "<AM>PAR</AM>" in text
    assert [bundle.zone("cs")["sentence"] for bundle in load(samples / "pair.treex")] == [
        "Vrány",
        "& straky létají Sněží",
        "Taje",
    ]


def test_pdt_sentences_are_regrouped_on_every_layer_but_the_source_text(samples):
    document, before = load(samples / "cat.t"), contents(samples)
    editing.join_sentences(document[0])
    editing.split_sentence(document[0], editing.suggest_cuts(find(document, 0, "a", "spí")))
    editing.join_tokens(find(document, 1, "a", "spí"))
    document.save()
    assert [path.suffix for path, data in sorted(contents(samples).items()) if data != before[path]] == [
        ".a",
        ".m",
        ".t",
    ]
    words = load(samples / "cat.m")
    assert [[word["token"] for word in bundle.tree("cs", "a").nodes] for bundle in words] == [
        ["Kočka"],
        ["spí .", "Prší"],
    ]
    assert problems(load(samples / "cat.t")) == []


def test_a_split_changes_only_its_own_lines_of_conllu(samples):
    document, before = load(path := samples / "en_walk.conllu"), (samples / "en_walk.conllu").read_bytes()
    editing.split_sentence(document[0], editing.suggest_cuts(document[0].tree("en", "a").nodes[1]))
    document.save()
    assert sorted(line for line in changes(before, path.read_bytes()) if line.startswith("+")) == [
        "+",
        "+# sent_id = walk-1b",
        "+# text = He",
        "+# text = came",
        "+1\tHe\the\tPRON\tPRP\tCase=Nom\t0\troot\t_\t_",
        "+1\tcame\tcome\tVERB\tVBD\t_\t0\troot\t_\t_",
    ]


def test_lines_of_plain_text_are_split_and_joined(tmp_path):
    (path := tmp_path / "en.txt").write_bytes(b"One. Two.\r\nThree\r\nfour.\r\nFive.")
    document = load(path)
    editing.join_sentences(document[1])
    editing.split_sentence(document[0], {ZoneName("en"): 1})
    document.save()
    assert path.read_bytes() == b"One.\r\nTwo.\r\nThree four.\r\nFive."


def test_sentences_of_two_files_are_not_joined(tmp_path):
    for name in ("1", "2"):
        story().save(tmp_path / f"{name}.treex")
    document = load(tmp_path)
    with pytest.raises(editing.EditError, match="another document"):
        editing.join_sentences(document[2])
    editing.join_sentences(document[3])
    document.save()
    assert [len(load(tmp_path / f"{name}.treex")) for name in "12"] == [3, 2]


def test_a_format_that_cannot_regroup_says_so_before_writing(samples):
    document, before = load(samples / "grove_links.xml"), contents(samples)
    editing.split_sentence(document[0], editing.suggest_cuts(document[0].trees()[0].nodes[1]))
    with pytest.raises(WouldLose, match="split or joined"):
        document.save()
    assert contents(samples) == before


def test_completion_has_the_schema_s_values_and_the_document_s(samples):
    document = load(samples / "cat.t")
    vocabulary, node = completion.Vocabulary(document), find(document, 0, "t", "kočka")
    list(vocabulary.reading())

    def offered(key, typed):
        return [one.text for one in completion.matching(completion.choices(node, key, vocabulary, typed), typed)]

    assert offered("functor", "pa")[0] == "PAT" and offered("functor", "addressee") == ["ADDR"]
    assert offered("t_lemma", "prš") == ["pršet"] and "???" not in offered("gram/sempos", "")


def test_the_czech_tagset_has_no_impossible_tag():
    tags = CzechTagset(["VB-S---3P-AAI--"])
    assert all(tag in tags for tag in ("NNFS2-----A----", "VpQW---XR-AA---", "VB-S---3P-AAI--"))
    assert not any(tag in tags for tag in ("NNFS2--3--A----", "VpQS---XR-AA---", "RR--5----------", "NN"))
    assert tags.nearest("A", "NNFP6-----N----") == "AAFP6----1N----"
