import pickle
import shutil
from pathlib import Path

from treeview.io import Portable, load, new_document, settings

SAMPLES = Path(__file__).with_name("samples")


def sent(document):
    return pickle.loads(pickle.dumps(Portable.of(document)))


def snapshots(bundles):
    return [bundle.snapshot() for bundle in bundles]


def test_a_portable_document_has_the_edits_even_after_its_file_has_changed(tmp_path):
    path = Path(shutil.copy(SAMPLES / "cs_walk.conllu", tmp_path))
    document = load(tmp_path)
    document[0].tree("cs", "a").nodes[0]["lemma"] = "jiný"
    document.add_bundle().add_zone("cs", sentence="Prší.")
    assert not any(sent(document).files.values())
    path.write_text("")
    shutil.copy(SAMPLES / "en_walk.conllu", tmp_path / "a.conllu")
    assert snapshots(sent(document).open()) == snapshots(sent(document).bundles()) == snapshots(document)


def test_a_document_without_a_file_is_portable():
    document = new_document()
    document.add_bundle().add_zone("en", sentence="It rains.")
    assert snapshots(sent(document).open()) == snapshots(sent(document).bundles()) == snapshots(document)


def test_settings_come_back_and_a_damaged_file_counts_as_none():
    settings.remember("view", {"theme": "dark"})
    assert settings.recall("view") == {"theme": "dark"}
    (settings.settings_folder() / "view.json").write_text("[")
    assert settings.recall("view") == {}
