import pytest

import treeview
from treeview.corpus import editing
from treeview.corpus.editing.header import comments

WORDS = (
    "1\tDogs\tdog\tNOUN\t_\t_\t2\tnsubj\t_\t_\n"
    "2\tbark\tbark\tVERB\t_\t_\t0\troot\t_\t_\n"
    "3\t.\t.\tPUNCT\t_\t_\t2\tpunct\t_\t_\n\n"
)
HEAD = ["# newdoc", "#sent_id=s1", "# note = a=b", "# text = Dogs bark ."]


def conllu(head, words=WORDS):
    return "".join(f"{line}\n" for line in head) + words


@pytest.fixture
def opened(tmp_path):
    def open_with(head):
        (path := tmp_path / "en_dogs.conllu").write_bytes(conllu(head).encode())
        return treeview.load(path)[0].zone("en")

    return open_with


def saved(zone):
    zone.bundle.document.save()
    return zone.bundle.document.paths[0].read_bytes().decode()


def test_comments_are_offered_as_the_file_has_them_and_saved_as_typed(opened):
    zone = opened(HEAD)
    assert comments(zone) == HEAD
    editing.set_comments(zone, ["# sent_id = s2", "", "checked twice", HEAD[3]])
    assert saved(zone) == conllu(["# sent_id = s2", "# checked twice", HEAD[3]])
    zone.bundle.journal.undo()
    assert saved(zone) == conllu(HEAD)


def test_words_follow_a_space_but_not_a_spelling(opened):
    zone = opened(HEAD)
    editing.set_text(zone, "Cats bark.")
    assert saved(zone) == conllu(
        [*HEAD[:3], "# text = Cats bark."], WORDS.replace("root\t_\t_", "root\t_\tSpaceAfter=No")
    )


def test_a_missing_text_is_offered_and_can_be_dropped_again(opened):
    zone = opened([])
    editing.set_comments(zone, comments(zone))
    assert saved(zone) == conllu(["# text = Dogs bark ."])
    editing.set_comments(zone, [])
    assert saved(zone) == WORDS


@pytest.mark.parametrize("lines", [["# text = "], ["# global.columns = ID FORM", *HEAD]])
def test_an_empty_text_and_other_columns_are_refused(opened, lines):
    zone = opened(HEAD)
    with pytest.raises(editing.EditError):
        editing.set_comments(zone, lines)
    assert comments(zone) == HEAD
