"""PDT sets, other PML through its schema, stand-off alignment, folders and lists."""

import pytest

from tests.io.helpers import SAMPLES, changes, contents, problems, rewrite, snapshots
from treeview.io import ChangedOnDisk, FileError, WouldLose, as_documents, load


def saved_changes(document, folder):
    document.save()
    before, after = contents(SAMPLES), contents(folder)
    return {str(name): changes(before[name], after[name]) for name in before if before[name] != after[name]}


def test_the_top_layer_brings_those_below_with_no_schema(samples):
    document = load(samples / "cat.t")
    cat = document[0].tree("cs", "t").nodes[0].link("a/lex.rf")
    assert [cat[key] for key in ("form", "lemma", "afun")] == ["Kočka", "kočka", "Sb"]
    assert document[0].zone("cs")["sentence"] == "Kočka spí."
    assert document.notes == ["The lexicon vallex.xml is missing; links into it are kept."]


@pytest.mark.parametrize("name", ["cat.a", "cat.m", "cat.w"])
def test_a_lower_layer_opens_alone(samples, name):
    assert load(samples / name)[0].tree("cs", "a").text().startswith("Kočka spí.")


def test_each_edit_goes_to_the_file_that_owns_it(samples):
    document = load(samples / "cat.t")
    cat, _, stop = document[0].tree("cs", "a").nodes
    cat.update({"afun": "Obj", "lemma": "kocour", "no_space_after": "1"})
    document[0].node("t1-1")["a/lex.rf"] = stop.id
    assert saved_changes(document, samples) == {
        "cat.t": ["-<lex.rf>a#a1-1</lex.rf>", "+<lex.rf>a#a1-3</lex.rf>"],
        "cat.a": ["-<afun>Sb</afun>", "+<afun>Obj</afun>"],
        "cat.m": ["-<lemma>kočka</lemma>", "+<lemma>kocour</lemma>"],
        "cat.w": ["+<no_space_after>1</no_space_after>"],
    }


def test_a_new_word_gets_its_m_and_its_w(samples):
    document = load(samples / "cat.t")
    tree = document[0].tree("cs", "a")
    word = tree.nodes[0].add_child({"form": "Pra", "no_space_after": "1", "afun": "Atr"}, after=tree.root)
    tree.zone["sentence"] = tree.text()
    document[0].node("t1-1")["a/aux.rf"] = (word.id,)
    assert f"+<LM>a#{word.id}</LM>" in saved_changes(document, samples)["cat.t"]
    for name in ("cat.t", "cat.m", "cat.w"):
        assert load(samples / name)[0].tree("cs", "a").text().startswith("PraKočka spí.")


@pytest.mark.parametrize(
    ("missing", "layers", "text"), [("cat.w", "at", "Kočka spí ."), ("cat.m", "at", ""), ("cat.a", "t", "")]
)
def test_a_missing_layer_is_said_and_the_rest_opens(samples, missing, layers, text):
    (samples / missing).unlink()
    document = load(samples / "cat.t")
    assert any(missing in note and "missing" in note for note in document.notes)
    assert ("".join(document[0].zone("cs").trees), document[0].zone("cs")["sentence"]) == (layers, text)
    document[0].node("t1-1")["functor"] = "PAT"
    document.save()
    assert changes((SAMPLES / "cat.t").read_bytes(), (samples / "cat.t").read_bytes())[1:] == [
        "+<functor>PAT</functor>"
    ]


def test_a_broken_sentence_of_a_lower_layer_names_that_file(samples):
    rewrite(samples / "cat.m", "</lemma>", "</lema>")
    first, second = load(samples / "cat.t")
    assert (f"{samples / 'cat.m'}:16: " in first.error, second.zone("cs")["sentence"]) == (True, "Prší")


def test_another_folder_gets_the_lower_layers(samples, tmp_path):
    (copy := tmp_path / "copy").mkdir()
    document = load(samples / "cat.t")
    document[0].node("a1-1")["lemma"] = "kocour"
    document.save(copy / "cat.t")
    assert contents(samples) == contents(SAMPLES)
    assert snapshots(load(copy / "cat.t")) == snapshots(document)
    document.journal.undo()
    document.save()
    assert contents(copy) == {name: data for name, data in contents(SAMPLES).items() if name.stem == "cat"}


def test_a_strangers_lower_layer_is_not_overwritten(samples, tmp_path):
    (tmp_path / "cat.m").write_text("someone else's")
    with pytest.raises(ChangedOnDisk, match=r"cat\.m"):
        load(samples / "cat.t").save(tmp_path / "cat.t")
    assert not (tmp_path / "cat.t").exists()


def test_what_pdt_lacks_is_refused_and_treex_takes_it(samples):
    document = load(samples / "cat.t")
    document[0].node("t1-1")["formeme"] = "n:1"
    document[1].zone("cs")["sentence"] = "Lije"
    with pytest.raises(WouldLose, match=r"(?s)formeme of t-nodes \(sentence 1\).*text that differs"):
        document.save()
    job = document.prepare_save(samples / "cat.treex")
    job.run()
    assert "the meta element of cat.m" in job.losses
    treex = load(samples / "cat.treex")
    assert (snapshots(treex), problems(treex)) == (snapshots(document), [])


def test_checking_needs_no_schema_file(samples):
    assert problems(load(samples / "cat.t")) == []
    rewrite(samples / "cat.a", ">Sb<", ">Subject<")
    assert problems(load(samples / "cat.t")) == [f"{samples / 'cat.a'}:22: “Subject” is not a value of afun"]


def test_import_derive_roles_and_alternatives(samples):
    document = load(samples / "grove.en.xml")
    old, oaks, creak = document[0].tree("en", "a").nodes
    assert (old.id, old.parent, creak.attributes["sense"]) == ("en1", oaks, ("sound", "age"))
    creak.parent = creak.root
    oaks.parent = oaks.root
    with pytest.raises(WouldLose, match="one top node"):
        document.save()
    creak.parent = oaks
    old["sense"] = ("age", "wear")
    old.move_after(creak)
    document.save()
    assert snapshots(load(samples / "grove.en.xml"))[0].zones.popitem()[1][1]["a"][1:] == oaks.tree.rows()[1:]
    old["retired"] = "deleted from the type"
    with pytest.raises(WouldLose, match="attribute retired"):
        document.save()


def test_a_template(samples):
    schema = (samples / "twig_schema.xml").read_text()
    body = schema[schema.index("<type") : schema.index("</pml_schema>")].replace('"twig"', '"ig"')
    template = f'<template name="t">{body}</template><copy template="t" prefix="tw"/></pml_schema>'
    (samples / "twig_schema.xml").write_text(schema[: schema.index("<type")] + template)
    assert load(samples / "grove.en.xml")[0].tree("en", "a").text() == "Old oaks creak"


def test_the_schemas_go_along(samples, tmp_path):
    load(samples / "grove.en.xml").save(tmp_path / "grove.en.xml")
    assert load(tmp_path / "grove.en.xml").notes == []


@pytest.mark.parametrize("href", ["gone.xml", "x-none://nowhere/schema.xml", "private.txt", "grove_schema.xml"])
def test_without_a_usable_schema_the_xml_is_shown_and_nothing_is_pulled_in(samples, href):
    (samples / "private.txt").write_text("<PRIVATE></other>")
    rewrite(samples / "grove_schema.xml", "twig_schema.xml", href)
    document = load(samples / "grove.en.xml")
    assert ("plain XML" in document.notes[0], "PRIVATE" in document.notes[0]) == (True, False)
    document[0].node("en1")["form"] = "Young"
    assert saved_changes(document, samples)["grove.en.xml"] == ["-<form>Old</form>", "+<form>Young</form>"]


def test_stand_off_alignment(samples):
    document = load(samples / "grove_links.xml")
    czech, english = (document[0].tree(language, "a").nodes for language in ("cs", "en"))
    assert [node.aligned() for node in czech] == [[], [english[1]], []]
    english[0].align(czech[0], "manual")
    english[0]["form"] = "Aged"
    assert sorted(saved_changes(document, samples)) == ["grove.en.xml", "grove_links.xml"]
    assert [node["form"] for each in load(*document.paths)[0].tree("cs", "a").nodes for node in each.aligned()] == [
        "Aged",
        "oaks",
    ]
    english[1].remove()
    document.save()
    assert "cs2" not in (samples / "grove_links.xml").read_text()


def test_a_folder_shows_each_sentence_once_and_saves_it_where_it_came_from(samples):
    (samples / "torn.treex").write_text("not XML")
    document = load(samples)
    assert len(document) == 2 + 3 + 3 + 1 + 1 + 1 + 3
    assert sum("torn.treex" in note for note in document.notes) == 1
    document[0].node("a1-1")["lemma"] = "kocour"
    document[-1].zone("cs")["sentence"] = "Mrzne"
    assert sorted(saved_changes(document, samples)) == ["cat.m", "pair.treex"]
    document.save(samples.with_name("all.treex"))
    document[2].zone("cs")["sentence"] = "Saved again"
    document.save()
    treex = load(*document.paths)
    assert [treex[2].zone("cs")["sentence"], treex[3].zone("cs")["sentence"]] == ["Saved again", "Eva čaj, Jan nač?"]
    ids = [node.id for bundle in treex for tree in bundle.trees() for node in tree.nodes] + [
        bundle.id for bundle in treex
    ]
    assert (len(set(ids)), problems(treex)) == (len(ids), [])


def test_a_file_list(samples, tmp_path):
    (samples / "work.fl").write_bytes(b"My work\r\ncat.a##2.1\r\n\r\ngone.a\r\ncat.t\r\n")
    document = load(samples / "work.fl")
    assert (len(document), "gone.a" in document.notes[0]) == (4, True)
    document[0].node("a1-1")["lemma"] = "kocour"
    (copy := tmp_path / "copy").mkdir()
    document.save(copy / "work.fl")
    assert load(copy / "work.fl")[2].node("a1-1")["lemma"] == "kocour"
    document[2].node("a1-1")["lemma"] = "kotě"
    with pytest.raises(WouldLose, match="two sentences share"):
        document.save()


def test_a_copy_never_changes_a_lower_layer_of_its_original(samples):
    document = load(samples / "cat.t")
    document[0].tree("cs", "a").nodes[0]["lemma"] = "kocour"
    with pytest.raises(FileError, match="choose another folder"):
        document.export(samples / "copy.t")
    assert contents(samples) == contents(SAMPLES)


def test_a_node_is_not_turned_into_another_kind_to_fit_its_new_parent(tmp_path):
    def kind(name, *below):
        elements = "".join(f'<element name="{each}" type="{each}"/>' for each in below)
        children = f'<member name="in" role="#CHILDNODES"><sequence>{elements}</sequence></member>'
        return f'<type name="{name}"><structure role="#NODE">{children}</structure></type>'

    root = '<root name="text"><sequence role="#TREES"><element name="group" type="group"/></sequence></root>'
    schema = f'<pml_schema version="1.1">{root}{kind("group", "word")}{kind("word", "word", "group")}</pml_schema>'
    tree = "<group><in><word><in><group><in/></group></in></word></in></group>"
    (path := tmp_path / "kinds.xml").write_text(f"<text><head><schema>{schema}</schema></head>{tree}</text>")
    document = load(path)
    document[0].tree("und", "p").nodes[0].remove()
    with pytest.raises(WouldLose, match="a <group> in a place where the schema allows only <word>"):
        document.save()


def test_annotation_that_is_no_tree_shows_the_words_that_it_refers_to(samples):
    head = '<head><references><reffile id="t" href="cat.t"/></references></head>'
    (samples / "cat.st").write_text(f'<?xml version="1.0"?><names>{head}<name id="n1"><of>t#t1-1</of></name></names>')
    assert [node["refers_to"] for node in load(samples / "cat.st")[0].tree("cs", "p").nodes] == ["kočka"]


def test_paths_group_by_what_the_files_hold(samples):
    (samples / "cs_walk.conllu").rename(samples / "cs_walk.txt")
    for name in ("x.en", "x.cs", "x.align"):
        (samples / name).write_text("0-0" if name == "x.align" else "word")
    groups = [["en_walk.conllu", "cs_walk.txt"], ["cat.t"], ["x.en", "x.align", "x.cs"], ["."], ["absent.conllu"]]
    paths = [samples / name for group in groups for name in group]
    assert as_documents(paths) == [[samples / name for name in group] for group in groups]
    with pytest.raises(FileError, match="only CoNLL-U files, or only text files"):
        load(*paths[:3])


@pytest.mark.parametrize(
    ("new", "cause"),
    [("<afun>S & b<", "a bare & must be written as &amp;"), ("<afun><b>Sb<", "<b> is not closed before </afun>")],
)
def test_malformed_xml_is_explained_in_the_files_own_terms(samples, new, cause):
    assert load(rewrite(samples / "cat.a", "<afun>Sb<", new))[0].error.endswith(cause)
