import errno
import gzip
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.io.helpers import SAMPLES, contents, rewrite
from treeview.io import Cancelled, ChangedOnDisk, FileError, load, new_document

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")


@pytest.fixture
def edited(samples):
    """A document with unsaved edits in two files."""
    document = load(samples / "cat.t")
    document[0].node("a1-1").update({"lemma": "kocour", "afun": "Obj"})
    return document


@posix
def test_permissions_and_symlinks_stay(samples):
    (samples / "pair.treex").chmod(0o640)
    (samples / "link.treex").symlink_to("pair.treex")
    document = load(samples / "link.treex")
    document[2].zone("cs")["sentence"] = "Mrzne"
    document.save()
    assert ((samples / "link.treex").is_symlink(), (samples / "pair.treex").stat().st_mode & 0o777) == (True, 0o640)
    assert b"Mrzne" in (samples / "pair.treex").read_bytes()


def test_one_read_only_file_stops_the_whole_save(edited, samples):
    (samples / "cat.a").chmod(0o444)
    with pytest.raises(FileError, match=r"cat\.a: the file is read-only"):
        edited.save()
    assert contents(samples) == contents(SAMPLES)


def test_a_disk_that_fills_up_at_the_second_file_changes_neither(edited, samples, monkeypatch):
    room = [True]

    def fsync(_):
        if not room:
            raise OSError(errno.ENOSPC, "No space left on device")
        room.pop()

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(FileError, match="No space"):
        edited.save()
    assert contents(samples) == contents(SAMPLES)


def test_a_save_that_failed_between_files_can_be_repeated(edited, samples, monkeypatch):
    def replace(source, target, real=os.replace):
        if target.name == "cat.a":
            raise PermissionError(errno.EACCES, "In use")
        real(source, target)

    with monkeypatch.context() as patch, pytest.raises(FileError, match="In use"):
        patch.setattr(os, "replace", replace)
        edited.save()
    edited.save()
    node = load(samples / "cat.t")[0].node("a1-1")
    assert (node["lemma"], node["afun"]) == ("kocour", "Obj")


def test_another_programs_change_is_noticed_even_with_the_same_size_and_time(edited, samples):
    status = (samples / "cat.m").stat()
    os.utime(rewrite(samples / "cat.m", "pršet", "mžít"), ns=(status.st_atime_ns, status.st_mtime_ns))
    assert (samples / "cat.m").stat().st_size == status.st_size
    theirs = contents(samples)
    with pytest.raises(ChangedOnDisk, match=r"cat\.m"):
        edited.save()
    assert contents(samples) == theirs
    edited.save(overwrite=True)
    edited.journal.undo()
    edited.save()
    assert contents(samples) == contents(SAMPLES)


def test_a_changed_file_that_we_did_not_edit_is_left_alone(edited, samples):
    rewrite(samples / "cat.w", "Prší", "Mží")
    edited.save(overwrite=True)
    assert "Mží" in (samples / "cat.w").read_text("utf-8")


def test_a_converted_document_guards_its_new_file(edited, samples):
    edited.save(samples / "cat.treex")
    edited.journal.undo()
    edited.save()
    assert "kocour" not in (samples / "cat.treex").read_text("utf-8")
    rewrite(samples / "cat.treex", "Prší", "Mží")
    with pytest.raises(ChangedOnDisk):
        edited.save()


def test_cancelling_changes_nothing(edited, samples):
    def progress(fraction):
        if fraction == 1:
            raise Cancelled

    with pytest.raises(Cancelled):
        edited.prepare_save().run(progress)
    assert contents(samples) == contents(SAMPLES)


def test_a_job_saves_the_moment_it_was_prepared(edited, samples):
    job = edited.prepare_save()
    edited[0].node("a1-1").remove()
    with ThreadPoolExecutor() as pool:
        pool.submit(job.run).result()
    assert load(samples / "cat.t")[0].node("a1-1")["lemma"] == "kocour"


def test_the_suffix_decides_packing_and_undo_gives_the_packed_bytes_back(samples):
    original = (samples / "pair.treex").read_bytes()
    load(samples / "pair.treex").save(samples / "PAIR.TREEX.GZ")
    assert gzip.decompress((samples / "PAIR.TREEX.GZ").read_bytes()) == original
    (samples / "pair.treex.gz").write_bytes(packed := gzip.compress(original))
    document = load(samples / "pair.treex.gz")
    document[2].zone("cs")["sentence"] = "Mrzne"
    document.save()
    document.journal.undo()
    document.save()
    assert (samples / "pair.treex.gz").read_bytes() == packed


def test_impossible_targets_get_a_message(tmp_path):
    for path, message in [
        (None, "needs a name"),
        (tmp_path / "a.doc", "must end in"),
        (tmp_path / "no/a.treex", "a.treex"),
    ]:
        with pytest.raises(FileError, match=message):
            new_document().save(path)


def test_the_documented_interface_needs_no_qt_and_importing_it_is_free(samples):
    script = """import sys, treeview
assert "treeview.io" not in sys.modules
doc = treeview.load(sys.argv[1]); tree = doc[1].tree("cs", "a"); tree.nodes[0]["lemma"] = "x"; doc.save(sys.argv[2])
assert "PySide6" not in sys.modules"""
    subprocess.run([sys.executable, "-c", script, samples / "pair.treex", samples / "other.treex"], check=True)
    assert load(samples / "other.treex")[1].node("cs-a2-1")["lemma"] == "x"


@pytest.mark.parametrize("names", [["en_walk.conllu", "cs_walk.conllu"], ["."]])
def test_several_processes_convert_to_the_same_bytes(samples, tmp_path, monkeypatch, names):
    for path in samples.glob("*.conllu"):
        path.write_bytes((path.read_bytes().rstrip() + b"\n\n") * 50)
    monkeypatch.setattr("treeview.io.conversion.MANY", 0)
    document = load(*(samples / name for name in names))
    document[1].trees()[0].nodes[0]["lemma"] = "x"
    assert document.export(tmp_path / "1.treex") == document.export(tmp_path / "2.treex", jobs=2)
    assert (tmp_path / "1.treex").read_bytes() == (tmp_path / "2.treex").read_bytes()


def test_a_copy_replaces_none_of_several_parallel_files(samples):
    before, paths = contents(samples), [samples / "en_walk.conllu", samples / "cs_walk.conllu"]
    with pytest.raises(FileError, match="would replace an input"):
        load(*paths).export(paths[0])
    assert contents(samples) == before
