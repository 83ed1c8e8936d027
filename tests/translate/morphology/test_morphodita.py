"""A dictionary in MorphoDiTa's own binary format, written here and read by the real library."""

import lzma
import sys
from struct import pack

import pytest

from treeview.cli import main
from treeview.errors import TreeviewError
from treeview.translate.models import ModelChoice, Models
from treeview.translate.morphology.generator import Form

morphodita = pytest.importorskip("ufal.morphodita")

# Some forms are wrong on purpose: they show that the dictionary is the one that speaks.
WORDS = {
    ("zahrada", ""): "zahrada NNFS1-----A----; zahradje NNFS6-----A----; zahradé NNFS6-----A---6",
    ("zorb", ""): "zorby NNFP1-----A----; zorbách NNFP6-----A----",
    ("zorbovat", "_:W"): "nezorbuje VB-S---3P-NA---; zorbuje VB-S---3P-AA---",
}


def sized(text):
    return pack("B", len(text.encode())) + text.encode()


def dictionary_data(tag_length):
    """Each form is a root of its own, in a class that has one tag and the empty suffix."""
    entries = {word: [pair.split() for pair in forms.split(";")] for word, forms in WORDS.items()}
    tags = sorted({tag for pairs in entries.values() for _, tag in pairs})
    data = pack("B", tag_length) + 2 * (pack("B", 32) + pack("<32I", 1, 256, 65536, *[8] * 29))
    data, previous = data + pack("<I", len(entries)), 0
    for (lemma, note), pairs in entries.items():
        data += pack("B", previous) + sized(lemma) + (pack("BB", len(note) + 1, 255) + note.encode() if note else b"\0")
        data, previous = data + pack("B", len(pairs)), len(lemma.encode())
        root = previous
        for form, tag in pairs:
            data, root = data + pack("BB", 2 | 8, root) + sized(form) + pack("<H", tags.index(tag)), len(form.encode())
    data += pack("<H", len(tags)) + b"".join(map(sized, tags))
    numbered = pack(f"<{len(tags)}H", *range(len(tags)))
    suffix = pack("<H", len(tags)) + numbered * 2 + pack("<H", len(tags)) + numbered
    return data + pack("<B4I", 1, 2, 0, len(suffix), len(suffix)) + suffix + b"\0\0"


def write_dictionary(path, tag_length=15):
    data = dictionary_data(tag_length)
    packed = lzma.compress(data, lzma.FORMAT_ALONE)
    properties, stream = packed[:5], packed[13:]
    for size in range(len(stream), 0, -1):  # the reader wants the stream without its end mark
        check = (len(data) * 19991 + size * 199999991 + 1234567890) % 2**32
        path.write_bytes(pack("<B3I", 0, len(data), size, check) + properties + stream[:size])
        if morphodita.Morpho.load(str(path)):
            return path
    raise AssertionError("MorphoDiTa does not read the dictionary")


def generator_of(path):
    return Models(ModelChoice(morphodita=str(path))).generator


@pytest.fixture(scope="module")
def dictionary(tmp_path_factory):
    return write_dictionary(tmp_path_factory.mktemp("morphodita") / "český.dict")


def test_the_dictionary_gives_the_forms(dictionary):
    generate = generator_of(dictionary).generate
    assert generate("zahrada", "N..S6..........") == Form("zahradje", "NNFS6-----A----", False)
    assert generate("zahrada", "N..S6.........6").form == "zahradé"
    assert generate("zahrada", "N..P2..........") is None
    assert generate("zorbovat_se", "VB.S...3P......").form == "zorbuje"
    assert generate("zorbovat", "VB.S...3P.N....").form == "nezorbuje"


def test_the_dictionary_gives_the_facts(dictionary):
    generator = generator_of(dictionary)
    assert generator.knows("zorb", "N") and not generator.knows("zorb", "V")
    assert (generator.gender("zorb"), generator.is_plural_only("zorb")) == ("F", True)
    assert generator.aspect("zorbovat") == "cpl"


def test_a_word_that_it_lacks_is_a_guess(dictionary):
    assert generator_of(dictionary).generate("škola", "N..S6..........") == Form("škole", "NNFS6-----A----", True)


def test_the_option(dictionary, tmp_path):
    source, output = tmp_path / "in.cs", tmp_path / "out.cs"
    source.write_text("Pes spí na zahradě.\n", "utf-8")
    options = ["--scenario", "roundtrip", "--morphodita", str(dictionary), "--jobs", "1"]
    main(["translate", str(source), "-o", str(output), *options])
    assert output.read_text("utf-8") == "Pes spí na zahradje.\n"


@pytest.mark.parametrize("content", [b"", b"zahrada NNFS1", b"\0" + b"\xff" * 40])
def test_a_file_that_is_no_dictionary(tmp_path, content):
    (tmp_path / "other.dict").write_bytes(content)
    with pytest.raises(TreeviewError, match=r"other\.dict is not a MorphoDiTa dictionary"):
        generator_of(tmp_path / "other.dict")


def test_a_dictionary_with_other_tags(tmp_path):
    with pytest.raises(TreeviewError, match="not a Czech dictionary"):
        generator_of(write_dictionary(tmp_path / "short.dict", tag_length=3))


def test_a_missing_file(tmp_path):
    with pytest.raises(TreeviewError, match="no such file"):
        generator_of(tmp_path / "absent.dict")


def test_a_missing_extra(dictionary, monkeypatch):
    monkeypatch.setitem(sys.modules, "ufal.morphodita", None)
    monkeypatch.delattr("ufal.morphodita")
    with pytest.raises(TreeviewError, match=r"pip install 'prague-treeview\[morphodita\]'"):
        generator_of(dictionary)
