import gzip

import pytest

from treeview.io import FileError, WouldLose, load, read_lines


@pytest.fixture
def paths(tmp_path):
    texts = {
        "talk.en": b"\xef\xbb\xbfgood  night\r\n\r\nbye",
        "talk.cs": "dobrou noc\n\nčau\n".encode(),
        "talk.wa": b"0-0 1?1\n\n0-0\n",
    }
    for name, data in texts.items():
        (tmp_path / name).write_bytes(data)
    return [tmp_path / name for name in texts]


def test_lines_end_only_at_newlines(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress("\ufeffa\u2028b\x0c\r\n\nc".encode()))
    assert read_lines(tmp_path / "a.gz") == ["a\u2028b\x0c", "", "c"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"a\n\xe8aj\n", ":2: byte 0xE8 is not valid UTF-8"),
        (b"a\rb\r", "CR alone"),
        ("čaj".encode("utf-16"), "UTF-16"),
        (gzip.compress(bytes(20 << 20)), "over 250 times its size"),
    ],
    ids=["latin", "cr", "utf-16", "bomb"],
)
def test_bad_bytes_get_their_cause(tmp_path, data, message):
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(FileError, match=message):
        read_lines(tmp_path / "a")


def test_parallel_text_is_edited_in_place(paths):
    document = load(*paths[:2])
    document[1].zone("en")["sentence"] = "hello"
    document.add_bundle().add_zone("cs", sentence="konec")
    document.save()
    assert paths[0].read_bytes() == b"\xef\xbb\xbfgood  night\r\nhello\r\nbye\r\n\r\n"
    assert read_lines(paths[1]) == ["dobrou noc", "", "čau", "konec"]
    document[0].zone("cs").add_tree("a")
    with pytest.raises(WouldLose, match="a-tree of zone cs"):
        document.save()


def test_unequal_line_counts(paths):
    paths[1].write_text("noc\n")
    with pytest.raises(FileError, match=r"1 lines, but talk\.en has 3"):
        load(*paths[:2])


def test_blank_lines_after_the_shortest_text_are_no_sentences_and_stay(paths):
    paths[1].write_bytes(b"dobrou noc\n\nahoj\n \n\n")
    for order in (paths[:2], paths[1::-1], paths):
        assert len(load(*order)) == 3
    document = load(*paths[:2])
    document[2].zone("cs")["sentence"] = "nazdar"
    document.add_bundle().add_zone("cs", sentence="konec")
    document.save()
    assert paths[1].read_bytes() == b"dobrou noc\n\nnazdar\nkonec\n \n\n"
    assert [bundle.zone("cs")["sentence"] for bundle in load(*paths[:2])] == ["dobrou noc", "", "nazdar", "konec"]


def test_pharaoh_links_follow_the_words(paths):
    document = load(*paths)
    tree = document[0].tree("en", "a")
    assert [(node.aligned()[0]["form"], node.records("alignment")[0]["type"]) for node in tree.nodes] == [
        ("dobrou", "sure"),
        ("noc", "possible"),
    ]
    tree.root.add_child({"form": "so"}, after=tree.root)
    document.save()
    assert [read_lines(path)[0] for path in paths] == ["so good night", "dobrou noc", "1-0 2?1"]


def test_a_link_past_the_words_breaks_only_its_sentence(paths):
    paths[2].write_text("0-0\n\n0-4\n")
    assert [bundle.error.partition("talk.wa")[2][:9] for bundle in load(*paths)] == ["", "", ":3: “0-4”"]


def test_export_takes_the_zone_that_the_name_asks_for(paths, tmp_path):
    assert load(*paths[:2]).export(tmp_path / "out.cs") == ["zone en (sentences 1, 2, 3)"]
    assert (tmp_path / "out.cs").read_bytes() == paths[1].read_bytes()
