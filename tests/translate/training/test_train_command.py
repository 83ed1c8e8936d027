"""`treeview train` builds models that translation then uses."""

import pytest

import treeview
from treeview.cli import main
from treeview.errors import TreeviewError
from treeview.io import load, treex_bundle, treex_writer
from treeview.parallel import Progress
from treeview.translate.models import ModelChoice
from treeview.translate.training.run import train
from treeview.translate.transfer.tree_model import TreeModel

# A treebank that calls every dog a cur, which the bundled models never would.
PAIRS = {
    "The dog sleeps.": "Čokl spí.",
    "The old dog runs.": "Starý čokl běží.",
    "We saw a dog.": "Viděli jsme čokla.",
    "The dog saw a cat.": "Čokl viděl kočku.",
}


@pytest.fixture
def texts(tmp_path):
    paths = [tmp_path / "pets.en", tmp_path / "pets.cs"]
    for path, lines in zip(paths, (PAIRS, PAIRS.values()), strict=True):
        path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return paths


def translated(folder, capsysbinary):
    (folder.parent / "in.en").write_text("The dog sleeps.\n")
    assert main(["translate", str(folder.parent / "in.en"), "--models", str(folder), "--jobs", "1"]) == 0
    return capsysbinary.readouterr().out.decode()


@pytest.mark.parametrize("kind", ["text", "conllu", "treex"])
def test_the_models_say_what_the_treebank_says(texts, tmp_path, kind, capsysbinary):
    if kind == "conllu":
        for path in texts:
            treeview.analyse(path, output=f"{path}.conllu", lines=True)
        texts = [f"{path}.conllu" for path in texts]
    elif kind == "treex":
        (tmp_path / "bank").mkdir()
        treeview.analyse(*texts, output=tmp_path / "bank" / "pets.treex.gz", lines=True)
        texts = [tmp_path / "bank"]
    assert main(["train", *map(str, texts), "-o", str(tmp_path / "mine"), "--jobs", "1"]) == 0
    assert b"4 sentence pairs" in capsysbinary.readouterr().err
    assert translated(tmp_path / "mine", capsysbinary) == "Čokl spí.\n"


def test_a_sentence_with_t_trees_alone_is_skipped(texts, tmp_path, capsys):
    treeview.analyse(*texts, output=tmp_path / "pets.treex", lines=True)
    with treex_writer(tmp_path / "deep.treex") as file:
        for bundle in load(tmp_path / "pets.treex"):
            if bundle.index == 1:
                bundle.zone("cs").remove_tree("a")
            file.write(treex_bundle(bundle))
    main(["train", str(tmp_path / "deep.treex"), "-o", str(tmp_path / "mine"), "--jobs", "1"])
    messages = capsys.readouterr().err
    assert "sentence 2: it has a t-tree but no a-tree" in messages
    assert "3 sentence pairs" in messages


def test_a_formeme_that_the_treebank_lacks_is_still_czech(texts, tmp_path):
    treeview.train(*texts, output=tmp_path / "mine")
    [czech] = treeview.translate_lines(["We saw that the dog sleeps."], models=ModelChoice(str(tmp_path / "mine")))
    assert ", že " in czech


def test_a_missing_file_is_reported_before_any_work(texts, tmp_path):
    with pytest.raises(TreeviewError, match=r"absent\.txt"):
        next(train(texts, tmp_path / "mine", czech=[tmp_path / "absent.txt"]))


def test_more_czech_reaches_the_tree_model(texts, tmp_path):
    (tmp_path / "more.txt").write_text("Žirafa spí.\nŽirafa běží.\n", "utf-8")
    assert treeview.train(*texts, output=tmp_path / "mine", czech=[tmp_path / "more.txt"]) == []
    assert TreeModel(tmp_path / "mine" / "tree").frequency("žirafa|N") == 2


def test_a_broken_file_in_a_folder_costs_only_itself(texts, tmp_path):
    (tmp_path / "bank").mkdir()
    treeview.analyse(*texts, output=tmp_path / "bank" / "b.treex", lines=True)
    (tmp_path / "bank" / "a.treex").write_text("<treex_document")
    [problem] = treeview.train(tmp_path / "bank", output=tmp_path / "mine")
    assert "a.treex" in problem and (tmp_path / "mine" / "transfer").is_dir()


def test_one_language_is_refused_and_leaves_nothing(texts, tmp_path):
    with pytest.raises(TreeviewError, match="no English sentence with a Czech translation"):
        treeview.train(texts[1], output=tmp_path / "mine")
    assert not (tmp_path / "mine").exists()


def test_stopping_halfway_leaves_the_old_models(texts, tmp_path):
    treeview.train(*texts, output=tmp_path / "mine")
    before = {path: path.stat().st_mtime_ns for path in (tmp_path / "mine").rglob("*.*")}
    events = train(texts, tmp_path / "mine")
    next(event for event in events if isinstance(event, Progress) and "formemes" in event.stage)
    events.close()
    assert {path: path.stat().st_mtime_ns for path in (tmp_path / "mine").rglob("*.*")} == before


def test_czeng_is_used_with_its_own_trees_and_links(shared, tmp_path, capsysbinary):
    assert treeview.train(shared / "data" / "pml" / "czeng10-small", output=tmp_path / "mine") == []
    assert translated(tmp_path / "mine", capsysbinary).strip()
