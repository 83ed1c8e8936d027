from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import treeview
from treeview.cli import main
from treeview.corpus.comparing.differences import compare_zones
from treeview.corpus.comparing.documents import passages
from treeview.corpus.comparing.taking import take
from treeview.corpus.editing.attributes import set_attribute
from treeview.corpus.editing.refusal import EditError
from treeview.corpus.editing.sentences import join_sentences
from treeview.corpus.editing.structure import add_generated_node, delete, rehang
from treeview.resources import DEMO


def conllu(*sentences):
    """Each word is form/head/relation."""
    text = ""
    for sentence in sentences:
        words = [word.split("/") for word in sentence.split()]
        text += "".join(f"{n}\t{f}\t{f}\tX\t_\t_\t{h}\t{r}\t_\t_\n" for n, (f, h, r) in enumerate(words, 1)) + "\n"
    return text


@pytest.fixture
def files(tmp_path):
    left = conllu("Rain/0/root", "She/2/nsubj sent/0/root e-mail/2/obj from/5/case home/2/obl", "Bye/0/root")
    right = conllu("She/2/nsubj sent/0/root e/5/compound -/5/punct mail/2/obj from/7/case home/5/nmod", "Bye/0/root")
    (tmp_path / "en_a.conllu").write_text(left)
    (tmp_path / "en_b.conllu").write_text(right)
    return tmp_path / "en_a.conllu", tmp_path / "en_b.conllu"


def settle(zones, side):
    """Take one side of every difference, leaving for later those that wait for another."""
    for _ in range(100):
        for difference in compare_zones(*zones):
            try:
                take(difference, zones, side)
                break
            except EditError:
                continue
    return compare_zones(*zones)


def test_the_command_lists_differences_and_scores_across_tokenizations(files, capsys):
    assert main(["diff", *map(str, files)]) == 1
    out, err = capsys.readouterr()
    assert out.splitlines()[:3] == [
        "2\ten\ta\te-mail\ttokens\te-mail\te - mail",
        "2\ten\ta\thome\thead\tsent\tmail",
        "2\ten\ta\thome\tUD relation\tobl\tnmod",
    ]
    assert "# words: 71.43% (5 of 6 and 8)" in out
    assert "# a-heads: 57.14% (4 of 6 and 8)" in out
    assert "# labels: 57.14% (4 of 6 and 8), kappa 0.737" in out
    assert "sentence 1 of the first has no partner" in err


@pytest.fixture
def segmented(tmp_path):
    """The second file lacks a sentence, joins two, and moves the boundary between two more."""
    left = conllu(
        "Rain/0/root", "Go/0/root !/1/punct", "Run/0/root now/1/advmod", "Hi/0/root", "A/0/root b/1/dep", "c/0/root"
    )
    right = conllu("Go/0/root !/1/punct Run/1/parataxis now/3/obl", "Hi/0/root", "A/0/root", "b/0/root c/1/dep")
    (tmp_path / "en_a.conllu").write_text(left)
    (tmp_path / "en_b.conllu").write_text(right)
    return [treeview.load(tmp_path / name) for name in ("en_a.conllu", "en_b.conllu")]


def test_text_that_the_two_sides_segment_differently_is_compared(segmented):
    pairs, scores = treeview.compare(*segmented)
    assert [pair.spans for pair in pairs] == [(range(1, 3), range(1)), (range(4, 6), range(2, 4))]
    assert [(one.title, one.values, one.sentences) for one in pairs[0].differences] == [
        ("sentences", ("! | Run", "one sentence"), (1, 0)),
        ("head", ("the root", "Go"), (2, 0)),
        ("UD relation", ("root", "parataxis"), (2, 0)),
        ("UD relation", ("advmod", "obl"), (2, 0)),
    ]
    assert (scores["words"], scores["a-heads"]) == (1, 5 / 8)


@pytest.mark.parametrize("side", [0, 1])
def test_either_segmentation_can_be_taken_and_comes_first(segmented, side):
    pairs, _ = treeview.compare(*segmented)
    with pytest.raises(EditError, match="Take that difference first"):
        take(pairs[0].differences[1], passages(segmented, pairs[0].spans, pairs[0].zones), side)
    for _ in range(20):
        for pair in treeview.compare(*segmented)[0][:1]:
            take(pair.differences[0], passages(segmented, pair.spans, pair.zones), side)
    assert treeview.compare(*segmented)[0] == [] and not segmented[side].journal.done
    assert len(segmented[0]) - 1 == len(segmented[1]) == 5 - side


def test_a_parallel_file_is_resegmented_in_all_its_languages():
    mine, theirs = treeview.load(DEMO), treeview.load(DEMO)
    for index in reversed(range(0, len(theirs) - 1, 3)):
        join_sentences(theirs[index])
    pairs, scores = treeview.compare(mine, theirs)
    assert len(pairs) == 2 * (len(mine) - len(theirs)) and scores["functors"] == 1


def test_a_file_agrees_with_itself(capsys):
    assert main(["diff", str(DEMO), str(DEMO)]) == 0
    assert "# functors: 100.00%" in capsys.readouterr().out


def test_unrelated_files_are_refused(files, capsys):
    assert main(["diff", str(files[0]), str(DEMO)]) == 1
    assert "nothing to compare" in capsys.readouterr().err


@pytest.mark.parametrize("side", [0, 1])
def test_either_side_can_be_taken(files, side):
    documents = [treeview.load(path) for path in files]
    zones = [documents[0][1].zone("en")], [documents[1][0].zone("en")]
    assert settle(zones, side) == []
    assert not documents[side].journal.done
    assert zones[0][0].trees["a"].text() == zones[1][0].trees["a"].text()


def test_t_trees_are_compared_by_their_words_and_settled():
    documents = treeview.load(DEMO), treeview.load(DEMO)
    zones = tuple([document[0].zone("cs")] for document in documents)
    [verb] = zones[1][0].trees["t"].root.children
    first, last = verb.children[0], verb.children[-1]
    set_attribute([first], "functor", "MEANS")
    rehang([verb.children[0]], add_generated_node(verb, "#Gen", "ADDR"))
    delete([last])
    differences, scores = treeview.compare(*documents)
    assert {one.kind for pair in differences for one in pair.differences} >= {"#head", "functor", "#node"}
    assert 0.9 < scores["functors"] < scores["a-heads"] == 1
    assert settle(zones, 1) == []


@st.composite
def annotations(draw):
    """Some tokenization and tree of one string."""
    cuts = [0, *sorted(draw(st.sets(st.integers(1, 7)))), 8]
    forms = ["abcdefgh"[start:end] for start, end in pairwise(cuts)]
    order = draw(st.permutations(range(1, len(forms) + 1)))
    heads = {word: draw(st.sampled_from(order[:at])) if at else 0 for at, word in enumerate(order)}
    return " ".join(f"{form}/{heads[n]}/{'dep' if heads[n] else 'root'}" for n, form in enumerate(forms, 1))


@given(annotations(), annotations())
def test_taking_every_difference_leaves_none(tmp_path_factory, left, right):
    folder, zones = tmp_path_factory.mktemp("pair"), []
    for name, sentence in (("en_a.conllu", left), ("en_b.conllu", right)):
        (folder / name).write_text(conllu(sentence))
        zones.append([treeview.load(folder / name)[0].zone("en")])
    assert settle(tuple(zones), 0) == []
    assert [(n["form"], n.parent.ord) for n in zones[0][0].trees["a"].nodes] == [
        (n["form"], n.parent.ord) for n in zones[1][0].trees["a"].nodes
    ]
