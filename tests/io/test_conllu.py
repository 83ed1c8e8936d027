import gzip

import pytest

from tests.io.helpers import SAMPLES, changes, problems, rewrite, snapshots
from treeview.io import FileError, WouldLose, load

ORIGINAL = (SAMPLES / "cs_walk.conllu").read_bytes()
SPELLINGS = {
    "clean": lambda data: data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "bom": lambda data: b"\xef\xbb\xbf" + data,
    "bom inside": lambda data: data.replace(b"\n\n", b"\n\n\xef\xbb\xbf", 2),
    "no final newline": lambda data: data.rstrip(),
    "trailing spaces": lambda data: data.replace(b"_\n", b"_ \n").replace(b"=No\n", b"=No \n"),
    "blank lines": lambda data: b"\n" + data.replace(b"\n\n", b"\n \n\n"),
}


@pytest.fixture
def path(samples):
    return samples / "cs_walk.conllu"


def saved_changes(document):
    document.save()
    assert not any(bundle.error for bundle in load(*document.paths))
    return [line.replace("\t", " ") for line in changes(ORIGINAL, document.paths[0].read_bytes())]


def saved_lines(document, index, *columns):
    document.save()
    lines = document.paths[0].read_text("utf-8").split("\n\n")[index].split("\n")
    return [" ".join(line.split("\t")[column] for column in columns) for line in lines if line[0] != "#"]


def test_words_tokens_and_edges(path):
    first, second, third = load(path)
    tree = first.tree("cs", "a")
    assert tree.text() == tree.zone["sentence"] == "Přišel, abys viděl x=y."
    assert [tree.nodes[0][key] for key in ("upos", "tag", "feats/Gender", "no_space_after")] == [
        "VERB",
        "Vp",
        "Masc",
        "1",
    ]
    assert [(node["fused_form"], node["fused_with_next"]) for node in tree.nodes[2:4]] == [("abys", "1"), ("abys", "")]
    assert tree.nodes[4].attributes["misc"] == ("Tag=a", "Tag=a", "Bare")
    assert second.tree("cs", "a").text() == "Eva čaj, Jan nač?"
    assert second.tree("cs", "a").nodes[0].links("deps") == [second.tree("cs", "empty").nodes[0]]
    assert third.zone("cs")["sentence"] == "Ticho"  # there is no text comment


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_any_spelling_reads_the_same_and_stays(path, spelling):
    path.write_bytes(SPELLINGS[spelling](ORIGINAL))
    document = load(path)
    assert snapshots(document) == snapshots(load(SAMPLES / "cs_walk.conllu"))
    for bundle in document:
        bundle.tree("cs", "a").nodes[0]["form"] += "!"
    document.save()
    expected = ORIGINAL.decode()
    for form in ("Přišel", "Eva", "Ticho"):
        expected = expected.replace(f"1\t{form}\t", f"1\t{form}!\t")
    assert path.read_bytes() == SPELLINGS[spelling](expected.encode())


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("broken", [b"", b"1 spaces \xff\n\n"])
def test_to_treex_and_back_restores_the_file(path, tmp_path, spelling, broken):
    path.write_bytes(original := SPELLINGS[spelling](broken + ORIGINAL))
    document = load(path)
    document.save(tmp_path / "between.treex")
    between = load(tmp_path / "between.treex")
    assert (snapshots(between), problems(between)) == (snapshots(document), [])
    between.save(tmp_path / "back.conllu")
    assert (tmp_path / "back.conllu").read_bytes() == original


def test_an_edit_made_in_treex_comes_back(path, tmp_path):
    load(path).save(tmp_path / "between.treex")
    document = load(tmp_path / "between.treex")
    document[0].tree("cs", "a").nodes[3]["lemma"] = "by"
    document.save()
    document = load(tmp_path / "between.treex")
    document.save(path)
    assert saved_changes(document) == [
        "-4 bys být AUX Vc Person=2|Mood=Cnd 5 aux 5:aux _",
        "+4 bys by AUX Vc Person=2|Mood=Cnd 5 aux 5:aux _",
    ]


def test_the_text_keeps_its_place_and_its_equals_sign(path):
    document = load(path)
    document[0].zone("cs")["sentence"] = "a = b"
    assert saved_changes(document) == ["-# text = Přišel, abys viděl x=y.", "+# text = a = b"]


def test_a_new_word_renumbers_heads_ranges_and_edges(path):
    document = load(path)
    tree = document[1].tree("cs", "a")
    tree.nodes[0].add_child({"form": "Jen"}, after=tree.root)
    assert saved_lines(document, 1, 0, 6, 8, 9) == [
        "0.1 _ 0:root _",
        "1 2 _ _",
        "2 0 0.1:nsubj _",
        "3 2 0.1:obj SpaceAfter=No",
        "4 5 5.1:punct _",
        "5 2 5.1:nsubj _",
        "5.1 _ 0.1:conj _",
        "6-7 _ _ SpaceAfter=No",
        "6 7 7:case _",
        "7 5 2:dep|5.1:obl _",
        "8 2 0.1:punct _",
    ]


@pytest.mark.parametrize(("removed", "rest"), [([4], ["5 co"]), ([5], ["5 na"]), ([4, 5], [])])
def test_deleting_from_a_multiword_token_leaves_no_range(path, removed, rest):
    document = load(path)
    for node in [document[1].tree("cs", "a").nodes[index] for index in removed]:
        node.remove()
    assert saved_lines(document, 1, 0, 1)[6:-1] == rest


@pytest.mark.parametrize(
    "edit",
    [
        lambda na, co: na.add_child({"form": "x"}, after=na),
        lambda na, co: na.move_after(na.root),
        lambda na, co: na.move_after(co),
    ],
    ids=["insert", "move away", "swap"],
)
def test_parting_a_multiword_token_is_not_saved_silently(path, edit):
    document = load(path)
    edit(*document[1].tree("cs", "a").nodes[4:6])
    with pytest.raises(WouldLose, match="multiword token whose words"):
        document.save()
    assert path.read_bytes() == ORIGINAL


def test_an_empty_node_outlives_the_word_before_it(path):
    document = load(path)
    document[1].tree("cs", "a").nodes[3].remove()
    assert saved_lines(document, 1, 0, 8, 9)[3:5] == ["3 3.1:punct _", "3.1 0.1:conj _"]


def test_an_enhanced_edge_inside_a_multiword_token_is_edited(path):
    document = load(path)
    word = document[1].tree("cs", "a").nodes[5]
    word["deps"] = tuple(word.records("deps")[1:])
    assert saved_changes(document)[1:] == ["+6 co co PRON _ _ 4 orphan 4.1:obl _"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2\tčaj\t", "2 čaj\t", ":19: expected 10 tab-separated columns, found 9; a space stands in place of a tab"),
        ("\t1\torphan", "\t5-6\torphan", ":19: HEAD must be a word's number, not “5-6”"),
        ("\t1\torphan", "\t9\torphan", ":19: HEAD is 9, but the last word is 7"),
        ("\t1\torphan", "\t2\torphan", ":19: word 2 depends on itself: the heads form a cycle"),
        ("5-6", "5-9", ":23: the range 5-9 goes past the last word, 7"),
    ],
)
def test_a_broken_sentence_names_its_line_and_is_kept(path, old, new, message):
    broken = rewrite(path, old, new).read_bytes()
    document = load(path)
    assert [bundle.error for bundle in document] == ["", f"{path}{message}", ""]
    document[2].tree("cs", "a").nodes[0]["form"] = "Hluk"
    document.save()
    assert path.read_bytes() == broken.replace(b"Ticho", b"Hluk")


def test_two_files_are_one_document_and_each_gets_its_own_edits(samples):
    paths = (samples / "en_walk.conllu", samples / "cs_walk.conllu")
    document = load(*paths)
    document[2].tree("en", "a").nodes[0]["lemma"] = "hush"
    document.save()
    assert (b"\thush\t" in paths[0].read_bytes(), paths[1].read_bytes(), document.paths) == (True, ORIGINAL, paths)


def test_what_conllu_cannot_carry_is_named_and_treex_takes_it(samples):
    document = load(samples / "en_walk.conllu", samples / "cs_walk.conllu")
    czech = document[0].tree("cs", "a").nodes[0]
    czech["lemma"] = "saved only with the rest"
    czech.align(document[0].tree("en", "a").nodes[1], "int")
    document[1].zone("en").add_tree("t")
    document[2].add_zone("cs", "tst")
    document[2].tree("en", "a").nodes[0]["lemma"] = "a\tb"
    with pytest.raises(WouldLose) as caught:
        document.save()
    assert caught.value.losses == [
        "in zone cs, attribute alignment of a-nodes (sentence 1)",
        "in zone en, the t-tree (sentence 2)",
        "in zone en, a tab, a line break or an invalid character in a value (sentence 3)",
        "zone cs_tst (sentence 3)",
    ]
    assert (samples / "cs_walk.conllu").read_bytes() == ORIGINAL
    document.save(samples / "both.treex.gz")
    assert document.paths == (samples / "both.treex.gz",)
    assert snapshots(load(*document.paths)) == snapshots(document)


def test_unequal_counts_are_refused_and_the_shift_is_found(samples):
    english = samples / "en_walk.conllu"
    english.write_text(english.read_text().split("\n\n", 1)[1])
    with pytest.raises(FileError, match=r"3 sentences, but en_walk.conllu has 2.*sentence 1 is walk-2 in one"):
        load(english, samples / "cs_walk.conllu")


def test_zones_in_sent_id(samples, tmp_path):
    english = samples / "en_walk.conllu"
    load(english, english.with_name("cs_walk.conllu")).save(tmp_path / "zones.conllu")
    assert "# sent_id = walk-2/cs\n" in (tmp_path / "zones.conllu").read_text("utf-8")
    document = load(tmp_path / "zones.conllu")
    assert [[name.label for name in bundle.zones] for bundle in document] == [["en", "cs"]] * 3
    document.save(tmp_path / "zones.treex")
    load(tmp_path / "zones.treex").save(tmp_path / "back.conllu")
    assert (tmp_path / "back.conllu").read_bytes() == (tmp_path / "zones.conllu").read_bytes()


@pytest.mark.parametrize(
    ("name", "argument", "language"),
    [
        ("fi_tdt-ud-dev.conllu", "", "fi"),
        ("my_file.CONLLU", "", "und"),
        ("a.en.conllu.gz", "", "en"),
        ("cs_a.conllu", "sk", "sk"),
    ],
)
def test_language(tmp_path, name, argument, language):
    (tmp_path / name).write_bytes(gzip.compress(ORIGINAL) if name.endswith(".gz") else ORIGINAL)
    assert load(tmp_path / name, language=argument)[0].trees()[0].language == language


def test_a_sentence_that_loses_its_last_word_shifts_nothing(path):
    document = load(path)
    document[2].tree("cs", "a").nodes[0].remove()
    document.save()
    assert len(load(path)) == 3


def test_conllu_plus(tmp_path):
    path = tmp_path / "idioms.cupt"
    path.write_text("# global.columns = ID FORM MWE\n1\tgive\t1:VPC\n2\tup\t1\n\n1\tno\t*\n")
    document = load(path)
    give, up = document[0].tree("und", "a").nodes
    up["MWE"] = give["MWE"]
    document.add_bundle().add_zone("und", sentence="yes").add_tree("a").root.add_child(
        {"form": "yes", "unattached": "1"}
    )
    document.save()
    assert path.read_text().endswith("2\tup\t1:VPC\n\n1\tno\t*\n\n# sent_id = s3\n# text = yes\n1\tyes\t_\n\n")
    up.parent = give
    with pytest.raises(WouldLose, match="HEAD, which is not among the file's columns"):
        document.save()
