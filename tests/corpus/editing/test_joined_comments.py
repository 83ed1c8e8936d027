"""Splitting and joining sentences keep a CoNLL-U file valid, and all that its comments say."""

import pytest

import treeview
from treeview.corpus import editing
from treeview.io import load

WORDS = """# text = Eva spí
1\tEva\tEva\tPROPN\t_\t_\t2\tnsubj\t_\t_
2\tspí\tspát\tVERB\t_\t_\t0\troot\t_\t_

"""


def opened(path, comments):
    path.write_bytes("".join(f"# sent_id = e{at}\n{own}\n{WORDS}" for at, own in enumerate(comments, 1)).encode())
    assert not treeview.check(path)
    return load(path)


def saved_comments(document):
    document.save()
    assert not treeview.check(*document.paths)
    return [line for line in document.paths[0].read_text("utf-8").splitlines() if line.startswith("#")]


def test_a_join_keeps_the_ids_of_the_second_sentence(tmp_path):
    second = "# newpar id = p2\n# parallel_id = tale/b\n# text_en = Eva sleeps"
    document = opened(tmp_path / "cs.conllu", ["# parallel_id = tale/a\n# text_en = Eva sleeps", second])
    editing.join_sentences(document[0])
    assert saved_comments(document) == [
        "# sent_id = e1",
        "# parallel_id = tale/a",
        "# text_en = Eva sleeps Eva sleeps",
        "# text = Eva spí Eva spí",
        "# joined_sent_id = e2",
        "# joined_newpar id = p2",
        "# joined_parallel_id = tale/b",
    ]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a/part1 a/part2 a/part3 b", "a/part1 a/part2 b"),
        ("a b/part1 b/part2", "a b/part1"),
        ("a b/alt1 b/alt2 b/alt3", "a b/alt1 b/alt2"),
        ("a b/alt1part1 b/alt1part2 b/alt2part1", "a b/alt1part1 b/alt2part1"),
        ("a/alt1part1 a/alt1part2 a/alt2part1", "a/alt1part1 a/alt2part1"),
    ],
)
def test_a_join_renumbers_the_parts_that_follow(tmp_path, before, after):
    document = opened(tmp_path / "cs.conllu", [f"# parallel_id = tale/{id}" for id in before.split()])
    editing.join_sentences(document[0])
    ids = [line for line in saved_comments(document) if line.startswith("# parallel_id")]
    assert ids == [f"# parallel_id = tale/{id}" for id in after.split()]


def test_a_split_repeats_no_id_and_joining_its_parts_adds_none(tmp_path):
    document = opened(tmp_path / "cs.conllu", ["# parallel_id = tale/a"])
    before = saved_comments(document)
    editing.split_sentence(document[0], editing.suggest_cuts(document[0].tree("cs", "a").nodes[1]))
    assert saved_comments(document) == [*before[:2], "# text = Eva", "# sent_id = e1b", "# text = spí"]
    editing.join_sentences(document[0])
    assert saved_comments(document) == before
