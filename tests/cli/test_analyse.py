"""`treeview analyse` and `treeview align`, and with them the block analysis.mark_automatic."""

import shutil
from pathlib import Path

import pytest
from ufal.udpipe import InputFormat, ProcessingError, Sentence, Sentences, Trainer

import treeview
from treeview.cli import main
from treeview.translate.analysis import segmenting
from treeview.translate.analysis.universal import is_marked

SAMPLES = Path(__file__).parents[1] / "io" / "samples"
STORY = "Pes spal u kamen. Přišel jsem,\nabych ho nakrmil.\n\nVenku  pršelo.\n"
GERMAN = [
    ("Der Hund schläft .", "der Hund schlafen .", "DET NOUN VERB PUNCT", "2 3 0 3", "det nsubj root punct"),
    ("Die Katze spielt .", "der Katze spielen .", "DET NOUN VERB PUNCT", "2 3 0 3", "det nsubj root punct"),
]


@pytest.fixture
def analyse(tmp_path):
    def run(source, output, *options, status=0):
        if isinstance(source, str):
            (tmp_path / "in.txt").write_bytes(source.encode())
            source = tmp_path / "in.txt"
        assert main(["analyse", str(source), "-o", str(tmp_path / output), "--jobs", "1", *options]) == status
        return tmp_path / output

    return run


@pytest.fixture(scope="module")
def german_model(tmp_path_factory):
    text = ""
    for columns in GERMAN * 30:
        words = enumerate(zip(*map(str.split, columns), strict=True), 1)
        text += "".join(f"{n}\t{f}\t{le}\t{u}\t_\t_\t{h}\t{d}\t_\t_\n" for n, (f, le, u, h, d) in words) + "\n"
    reader, sentences, error = InputFormat.newConlluInputFormat(), Sentences(), ProcessingError()
    reader.setText(text)
    while reader.nextSentence(sentence := Sentence()):
        sentences.append(sentence)
    options = "epochs=3;batch_size=1;dimension=16", "iterations=2", "iterations=10;hidden_layer=20"
    model = Trainer.train("morphodita_parsito", sentences, Sentences(), *options, error)
    path = tmp_path_factory.mktemp("model") / "german-tiny.udpipe"
    path.write_bytes(model)
    return path


def test_running_text_becomes_valid_ud_trees(analyse):
    output = analyse(STORY, "story.conllu", "--lang", "cs")
    trees = [bundle.tree("cs", "a") for bundle in treeview.load(output, language="cs")]
    assert [tree.text() for tree in trees] == ["Pes spal u kamen.", "Přišel jsem, abych ho nakrmil.", "Venku pršelo."]
    assert ["# newpar" in tree.root["comments"] for tree in trees] == [True, False, True]
    dog = trees[0].nodes[0]
    assert (dog["lemma"], dog["upos"], dog["feats/Case"], dog["deprel"]) == ("pes", "NOUN", "Nom", "nsubj")
    assert all(map(is_marked, trees))


def test_a_messy_file_gives_the_same_as_a_clean_one(analyse):
    clean = analyse(STORY, "clean.conllu", "--lang", "cs")
    messy = "\ufeff\r\n" + STORY.replace("\n", "\r\n").replace("š", "s\u030c").rstrip()
    assert analyse(messy, "MESSY.CONLLU", "--lang", "cs").read_bytes() == clean.read_bytes()


def test_a_line_is_one_tree_with_one_root(analyse):
    [first, second] = treeview.load(analyse("It rains. We stay.\n\nGood.", "en.conllu", "--lang", "en", "--lines"))
    assert len(first.tree("en", "a").root.children) == 1
    assert second.tree("en", "a").root["sent_id"] == "s3"


def test_segmenting_in_pieces_loses_no_text(monkeypatch):
    monkeypatch.setattr(segmenting, "PIECE", 30)
    text = "The dog slept. It dreamt of a long walk along the river and back. " * 4
    sentences = [sentence for sentence, _ in segmenting.segment([text], "en")]
    assert " ".join(sentences) == text.strip()
    assert len(sentences) == 8


def test_parallel_lines_get_all_layers_and_links(tmp_path):
    (tmp_path / "a.en").write_text("The dog sleeps.\n")
    (tmp_path / "a.cs").write_bytes("Pes spí.\n".encode())
    assert treeview.analyse(tmp_path / "a.en", tmp_path / "a.cs", output=tmp_path / "a.treex.gz", lines=True) == []
    [bundle] = treeview.load(tmp_path / "a.treex.gz")
    assert [other["t_lemma"] for other in bundle.tree("cs", "t").nodes[0].aligned()] == ["dog"]
    assert all(map(is_marked, bundle.trees()))


def test_an_overlong_sentence_keeps_every_word(analyse):
    text = "We saw " + "a red fox, " * 200 + "and a hare."
    [bundle] = treeview.load(analyse(text, "long.treex", "--lang", "en", "--lines"))
    assert bundle.tree("en", "a").text() == text
    assert sum(node["t_lemma"] == "fox" for node in bundle.tree("en", "t").nodes) == 200


def test_a_complete_treebank_comes_out_unchanged(analyse):
    source = SAMPLES / "en_walk.conllu"
    assert analyse(source, "en.conllu").read_bytes() == source.read_bytes()


def test_existing_trees_stay_and_only_new_ones_are_marked(analyse):
    before, after = (treeview.load(path)[0] for path in (SAMPLES / "cat.a", analyse(SAMPLES / "cat.a", "cat.treex")))
    assert after.tree("cs", "a").rows() == before.tree("cs", "a").rows()
    assert (is_marked(after.tree("cs", "a")), is_marked(after.tree("cs", "t"))) == (False, True)


def test_bare_words_get_the_other_columns_and_keep_their_own(analyse, tmp_path):
    words = tmp_path / "en_words.conllu"
    words.write_text("# note\n1\tDogs\thound\t_\t_\t_\t_\t_\t_\tMine=1\n2\tbark\tbark\t_\t_\t_\t_\t_\t_\t_\n\n")
    lines = analyse(words, "out.conllu").read_text().splitlines()
    assert lines[0] == "# note"
    assert "1\tDogs\thound\tNOUN\tNNS\tNumber=Plur\t2\tnsubj\t_\tMine=1" in lines


def test_prague_trees_are_parsed_anew_for_conllu(analyse):
    words = treeview.load(analyse(SAMPLES / "cat.t", "cs.conllu"))[0].tree("cs", "a").nodes
    assert [node["tag"] for node in words] == [
        node["tag"] for node in treeview.load(SAMPLES / "cat.a")[0].tree("cs", "a").nodes
    ]
    assert [node["deprel"] for node in words if node.parent.is_root] == ["root"]


def test_a_udpipe_model_analyses_another_language(analyse, german_model):
    output = analyse("Der Hund schläft .", "de.treex", "--lang", "de", "--lines", "--udpipe", str(german_model))
    [bundle] = treeview.load(output)
    assert [node["deprel"] for node in bundle.tree("de", "a").nodes] == ["det", "nsubj", "root", "punct"]
    assert [node["t_lemma"] for node in bundle.tree("de", "t", "prague").nodes][-2:] == ["Hund", "schlafen"]


def test_a_udpipe_model_replaces_the_analyser_for_english(analyse, german_model):
    output = analyse("Der Hund schläft .", "en.treex", "--lang", "en", "--lines", "--udpipe", str(german_model))
    assert treeview.load(output)[0].tree("en", "a").nodes[2]["lemma"] == "schlafen"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ((), "language is not known"),
        (("--lang", "de"), "German needs a UDPipe model"),
        (("--lang", "de", "--udpipe", "missing.udpipe"), "no such model file"),
        (("--lang", "de", "--udpipe", __file__), "not a UDPipe 1 model"),
    ],
)
def test_what_cannot_be_analysed_is_refused_with_its_cause(analyse, capsys, options, cause):
    assert not analyse("Hallo.", "out.treex", *options, status=1).exists()
    assert cause in capsys.readouterr().err


def test_a_broken_sentence_is_reported_and_kept(analyse, capsys, tmp_path):
    source = Path(shutil.copy(SAMPLES / "en_walk.conllu", tmp_path))
    source.write_bytes(source.read_bytes() + b"1\tbroken\n\n")
    assert analyse(source, "out.conllu", status=1).read_bytes() == source.read_bytes()
    assert "en_walk.conllu:" in capsys.readouterr().err


def test_align_writes_pharaoh_links(tmp_path, capsys):
    (tmp_path / "en").write_text("Yesterday the dog ate bread .\n\n")
    (tmp_path / "cs").write_bytes("Pes včera jedl chléb .\nNic\n".encode())
    assert main(["align", str(tmp_path / "en"), str(tmp_path / "cs"), "--tokenized"]) == 0
    links, empty = capsys.readouterr().out.splitlines()
    assert (set(links.split()) - {"1-0"}, empty) == ({"0-1", "2-0", "3-2", "4-3", "5-4"}, "")


def test_two_czech_versions_are_aligned_one_to_one():
    [links] = treeview.align_lines(["Včera koupil nové auto, řekla."], ["Nová auta si koupili včera, řekla."], "cs,cs")
    assert links == [(0, 4), (1, 3), (2, 0), (3, 1), (4, 5), (5, 6), (6, 7)]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Mrs. Brown paid.", "Then Gov. John F. Smith left at 5 a.m. with her.", "We took vitamin C."]),
        ("cs", ["Přišel MUDr. Novák.", "Mluvil o T. G. Masarykovi."]),
    ],
)
def test_titles_and_initials_end_no_sentence(language, sentences):
    assert [text for text, _ in segmenting.segment([" ".join(sentences)], language)] == sentences
