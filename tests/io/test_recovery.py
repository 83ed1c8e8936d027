import subprocess
import sys

import pytest

from tests.io.helpers import rewrite
from treeview.io import FileError, RecoveryLog, abandoned, load


def killed(folder, opening, script):
    """Run a script on `document` in a process that is then killed."""
    program = f"""
import os, signal
from treeview.io import *
def die():
    os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
document = {opening}
log = RecoveryLog(document)
{script}
die()"""
    result = subprocess.run([sys.executable, "-c", program], cwd=folder, capture_output=True, text=True)
    assert (result.stderr, result.returncode != 0) == ("", True)


def restore():
    (left,) = abandoned()
    log = left.restore()
    assert abandoned() == []
    return log.document


def forms(document):
    return [node["form"] for node in document[0].tree("en", "a").nodes]


ADD = 'tree = document[0].tree("en", "a"); word = tree.root.add_child({"form": "So"}, after=tree.root)\n'


def test_edits_undo_and_redo_come_back_with_their_history(samples):
    script = 'word["form"] = "Then"; word["form"] = "Now"; j = document.journal; j.undo(); j.undo(); j.redo()'
    killed(samples, 'load("en_walk.conllu")', ADD + script)
    assert [(left.paths, left.steps) for left in abandoned()] == [((samples / "en_walk.conllu",), 6)]
    document = restore()
    assert forms(document) == ["Then", "He", "came"]
    document.journal.redo()
    document.save()
    assert forms(load(samples / "en_walk.conllu"))[0] == "Now"


@pytest.mark.parametrize("target", ["None", '"other.conllu"', '"other.treex"'])
@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('job.run(); word["form"] = "Then"', ["Then", "He", "came"]),
        ('word["form"] = "Then"; job.run()', ["Then", "He", "came"]),
        ('word["form"] = "Then"; job.run(lambda fraction: fraction == 1 and die())', ["Then", "He", "came"]),
        ("job.run(); document.journal.undo()", ["He", "came"]),
    ],
    ids=["after", "during", "killed in it", "undone"],
)
def test_edits_around_a_save_that_renumbers_the_words(samples, target, script, expected):
    killed(samples, 'load("en_walk.conllu")', f"{ADD}job = document.prepare_save({target})\n{script}")
    assert forms(restore()) == expected


def test_a_kill_between_the_files_of_a_save_is_finished(samples):
    script = """document[0].node("a1-1").update({"lemma": "kocour", "afun": "Obj"})
replace = os.replace
os.replace = lambda *paths: (replace(*paths), die())
document.save()"""
    killed(samples, 'load("cat.t")', script)
    half = load(samples / "cat.t")[0].node("a1-1")
    assert (half["lemma"], half["afun"]) == ("kocour", "Sb")
    assert restore()[0].node("a1-1")["afun"] == "Obj"
    assert list(samples.glob(".*")) == []


def test_a_never_saved_document_outlives_two_kills_and_a_torn_line(tmp_path):
    killed(tmp_path, "new_document()", 'document.add_bundle().add_zone("en", sentence="Hi")')
    with abandoned()[0].log.open("ab") as log:
        log.write(b'{"step":"Set')
    killed(
        tmp_path, "new_document()", 'kept = abandoned()[0].restore(); kept.document[0].zone("en")["sentence"] += "!"'
    )
    document = restore()
    assert (document.paths, document[0].zone("en")["sentence"]) == ((), "Hi!")


def test_edits_are_not_replayed_on_a_changed_file_nor_by_another_version(samples):
    killed(samples, 'load("en_walk.conllu")', ADD)
    rewrite(samples / "en_walk.conllu", "came", "went")
    with pytest.raises(FileError, match="has changed since"):
        abandoned()[0].restore()
    rewrite(abandoned()[0].log, '"version":1', '"version":2')
    with pytest.raises(FileError, match="another version"):
        abandoned()[0].restore()
    abandoned()[0].discard()
    assert abandoned() == []


def test_a_living_log_is_not_offered_and_goes_with_saving_or_closing(samples, recovery_folder):
    document = load(samples / "en_walk.conllu")
    log = RecoveryLog(document)
    for finish in (document.save, log.close):
        document[0].zone("en")["sentence"] += "!"
        assert (len(list(recovery_folder.glob("*.jsonl"))), abandoned()) == (1, [])
        finish()
        assert list(recovery_folder.iterdir()) == []


def test_editing_goes_on_when_the_log_cannot_be_written_and_it_catches_up(samples, recovery_folder):
    recovery_folder.write_text("in the way")
    document = load(samples / "en_walk.conllu")
    log = RecoveryLog(document)
    document[0].zone("en")["sentence"] = "first"
    assert log.error
    recovery_folder.unlink()
    document[1].zone("en")["sentence"] = "second"
    assert (log.error, b"first" in next(recovery_folder.glob("*.jsonl")).read_bytes()) == (None, True)
    log.close()
