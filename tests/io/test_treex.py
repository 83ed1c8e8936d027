import gzip
import pickle
import re

import pytest

from tests.io.helpers import SAMPLES, changes, content, problems, rewrite, snapshots
from treeview.io import FileError, WouldLose, load, new_document, start_loading, treex_bundle, treex_writer
from treeview.io.pml import wild
from treeview.model import Document, Record

ORIGINAL = (SAMPLES / "pair.treex").read_bytes()


@pytest.fixture
def path(samples):
    return samples / "pair.treex"


def saved(document):
    document.save()
    again = load(*document.paths)
    assert snapshots(again) == snapshots(document)
    return content(document.paths[0])


def test_values_and_order(path):
    bundle = load(path)[0]
    crows, ampersand, _, fly = bundle.tree("cs", "a").nodes
    assert (crows["form"], ampersand["form"], crows.parent, "ord" in crows) == ("Vrány", "&", fly, False)
    assert [node["form"] for node in crows.aligned()] == ["Crows"]
    assert dict(bundle.node("cs-t1-1").attributes) == {
        "t_lemma": "létat",
        "functor": ("PRED", "PAR"),
        "a/lex.rf": "cs-a1-4",
        "a/aux.rf": ("cs-a1-2",),
        "gram/tense": "sim",
    }
    assert [node["phrase"] or node["form"] for node in bundle.tree("en", "p").nodes] == ["NP", "Crows", "fly"]
    assert bundle.node("en-n1-1").links("a.rf") == crows.aligned()


@pytest.mark.parametrize(
    ("id", "key", "value", "expected"),
    [
        ("cs-a1-1", "lemma", "a<b", ["-<lemma>vrána</lemma>", "+<lemma>a&lt;b</lemma>"]),
        ("cs-a1-1", "lemma", "", ["-<lemma>vrána</lemma>"]),
        ("cs-a1-3", "tag", "N", ["+<tag>N</tag>"]),
        (
            "cs-a1-1",
            "house_style/note",
            "new",
            [
                '-<house_style mood="calm"><note>kept</note></house_style>',
                '+<house_style mood="calm"><note>new</note></house_style>',
            ],
        ),
        ("cs-t1-1", "gram/tense", "ant", ["-<tense>sim</tense>", "+<tense>ant</tense>"]),
        ("cs-t1-1", "a/aux.rf", ("cs-a1-3",), ["-<aux.rf>cs-a1-2</aux.rf>", "+<aux.rf>cs-a1-3</aux.rf>"]),
        ("cs-a1-3", "afun", "it's", [r"+<wild_dump>$VAR1 = {'treeview' => {'afun' => 'it\'s'}};</wild_dump>"]),
        ("cs-a1-2", "upos", "X", ["-<wild_dump>$VAR1 = {", "+<wild_dump>$VAR1 = {'treeview' => {'upos' => 'X'},"]),
    ],
)
def test_one_attribute_changes_one_line(path, id, key, value, expected):
    document = load(path)
    document[0].node(id)[key] = value
    assert changes(ORIGINAL, saved(document)) == expected


def test_own_numbers_stay_until_the_order_changes(path):
    document = load(path)
    crows, _, magpies, _ = document[0].tree("cs", "a").nodes
    crows.parent = magpies
    after = saved(document)
    assert all(kept in after for kept in (b"<ord>10<", b"Vr&#225;ny", b"<!-- checked twice -->", b"<note>kept<"))
    crows.move_after(magpies)
    assert b"<ord>10<" not in saved(document)


def test_a_zone_is_spliced_in(path):
    document = load(path)
    node = document[1].add_zone("cs", "tst", "Prší").add_tree("t").root.add_child({"t_lemma": "pršet"})
    node["translation_model/t_lemma_variants"] = (Record({"t_lemma": "lít", "logprob": "-1", "cut_by": "pruning"}),)
    after = saved(document)
    assert all(line.startswith("+") for line in changes(ORIGINAL, after))
    assert "<t_lemma>lít</t_lemma>" in after.decode()  # TrEd still sees what the schema allows
    assert len(problems(load(path))) == len(problems(load(SAMPLES / "pair.treex"))) == 1


ONE = '<zones><zone language="cs"><sentence>A</sentence></zone></zones>'


@pytest.mark.parametrize(
    "bundles",
    [
        "",
        "<bundles/>",
        "<bundles>\n</bundles>",
        f'<bundles id="s2">{ONE}</bundles>',
        f'<bundles><LM id="s2">{ONE}</LM></bundles>',
    ],
)
def test_sentences_are_added_however_the_list_is_spelled(path, bundles):
    path.write_text(f'<treex_document xmlns="http://ufal.mff.cuni.cz/pdt/pml/"><meta/>{bundles}</treex_document>')
    document = load(path)
    for text in "BC":
        document.add_bundle().add_zone("cs", sentence=text)
    ids = re.findall(rb'id="(\w+)"', saved(document))
    assert len(set(ids)) == len(document) == 2 + (ONE in bundles)


@pytest.mark.parametrize(
    "respell",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data.rstrip(),
        lambda data: re.sub(rb"\n +<", b"\n<", data),
        lambda data: re.sub(rb">\s+<", b"><", data),
        lambda data: data.decode().replace("UTF-8", "ISO-8859-2").encode("iso-8859-2"),
        gzip.compress,
    ],
)
def test_other_spellings_read_the_same_and_stay(path, respell):
    path.write_bytes(respell(ORIGINAL))
    document = load(path)
    assert snapshots(document) == snapshots(load(SAMPLES / "pair.treex"))
    document[0].node("cs-a1-4")["lemma"] = "řítit"
    assert saved(document) == content_of(respell(ORIGINAL.replace("<lemma>létat".encode(), "<lemma>řítit".encode())))


def content_of(data):
    return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data


@pytest.mark.parametrize("indented", [True, False])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Sněží</form>", "Sněží</from>"),
        ("<form>Sněží", "<form>R&D"),
        ('<children id="cs-a2-1">', '<children id="cs-a2-1"><LM>'),
        ('<children id="cs-a2-1">', '<children id="cs-a2-1"></LM>'),
        ('<LM id="s2">', '<LM id="s2>'),
        ('    </LM>\n    <LM id="s4">', '    <LM id="s4">'),
    ],
)
def test_a_broken_sentence_is_kept_and_stops_no_other(path, old, new, indented):
    broken = rewrite(path, old, new).read_bytes()
    path.write_bytes(broken := broken if indented else re.sub(rb"\n +<", b"\n<", broken))
    document = load(path)
    assert [bool(bundle.error) for bundle in document] == [False, True, False]
    first, last = (broken[: broken.index(id)].count(b"\n") + 1 for id in (b'"s2', b'"s4'))
    assert first <= int(re.search(r"pair.treex:(\d+): ", document[1].error)[1]) <= last
    document[2].zone("cs")["sentence"] = "Mrzne"
    document.save()
    assert path.read_bytes() == broken.replace(b"Taje", b"Mrzne")
    document[1].add_zone("en")
    with pytest.raises(WouldLose, match="cannot be read"):
        document.save()


def test_a_file_cut_short_says_so(path):
    path.write_bytes(ORIGINAL[: ORIGINAL.index("Sněží</form>".encode())])
    document = load(path)
    assert [bool(bundle.error) for bundle in document] == [False, True]
    assert "cut short" in document.notes[0]


def test_a_broken_header_hides_no_sentence(path):
    assert len(load(rewrite(path, "<meta/>", "<meta>< </meta>"))) == 3


def test_entities_pull_in_nothing(path, tmp_path):
    (tmp_path / "private.txt").write_text("PRIVATE")
    entity = f'<!DOCTYPE treex_document [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>\n<treex_document'
    document = load(rewrite(rewrite(path, "<treex_document", entity), "Taje", "&e;"))
    assert [bool(bundle.error) for bundle in document] == [False, False, True]
    assert "PRIVATE" not in f"{snapshots(document)}{document[2].error}"


@pytest.mark.parametrize("depth", [60, 3000])
def test_nesting_has_a_limit(path, depth):
    document = load(rewrite(path, "<form>Sněží</form>", "<x>" * depth + "</x>" * depth))
    assert "limit" in document[1].error
    assert document[2].zone("cs")["sentence"] == "Taje"


def test_a_deep_tree_is_saved_up_to_the_limit(tmp_path):
    document = new_document()
    zone = document.add_bundle().add_zone("cs")
    zone.load_tree("a", [(f"n{number}", max(number - 1, 0), {}) for number in range(981)])
    document.save(tmp_path / "deep.treex")
    assert snapshots(load(tmp_path / "deep.treex")) == snapshots(document)
    zone.trees["a"].nodes[-1].add_child({})
    with pytest.raises(WouldLose, match="deeper than 980"):
        document.save()


def test_a_typed_dump_cannot_become_code(path):
    document = load(path)
    document[0].node("cs-a1-3")["wild_dump"] = "$VAR1 = {'a' => system('ls')};"
    assert r"'$VAR1 = {\'a\' => system(\'ls\')};'" in saved(document).decode()


def test_our_part_of_a_dump_survives_treex_writing_it_anew():
    dump = """$VAR1 = {\n  'score' => 3,\n  'treeview' => {\n    'gloss' => "\\x{10d}aj",\n    'rank' => 2\n  }\n};\n"""
    foreign, ours = wild.split(dump)
    assert (foreign.split(), ours) == ("$VAR1 = { 'score' => 3, };".split(), {"gloss": "čaj", "rank": "2"})


def test_a_dump_that_is_no_hash_is_left_whole():
    foreign = "$VAR1 = bless({}, 'Thing');"
    assert wild.split(wild.join(foreign, {"upos": "X"})) == (foreign, {"upos": "X"})


def test_the_writer_streams_bundles_and_leaves_nothing_on_failure(tmp_path):
    bundles = [Document.restore(snapshot) for snapshot in snapshots(load(SAMPLES / "pair.treex"))]
    with treex_writer(tmp_path / "out.treex.gz") as writer:
        for bundle in bundles:
            writer.write(treex_bundle(bundle))
    with pytest.raises(ZeroDivisionError), treex_writer(tmp_path / "out.treex.gz") as writer:
        writer.write(b"half" * (1 // 0))
    document = load(tmp_path / "out.treex.gz")
    assert (snapshots(document), problems(document)) == ([bundle.snapshot() for bundle in bundles], [])
    assert [path.name for path in tmp_path.iterdir()] == ["out.treex.gz"]


@pytest.fixture
def large(tmp_path):
    start, end = ORIGINAL.index(b'\n    <LM id="s1"'), ORIGINAL.index(b"\n  </bundles>")
    copies = (ORIGINAL[start:end].replace(b'id="s', b'id="c%d-s' % copy) for copy in range(1500))
    (tmp_path / "large.treex.gz").write_bytes(gzip.compress(ORIGINAL[:start] + b"".join(copies) + ORIGINAL[end:], 1))
    return tmp_path / "large.treex.gz"


def test_the_first_sentence_can_be_edited_while_the_rest_is_indexed(large):
    document = start_loading(large)
    assert (len(document), document.indexed) == (1, False)
    document[0].zone("cs")["sentence"] = "Změna"
    fractions = []
    document.index_all(fractions.append)
    assert (len(document), fractions[-1], len(fractions) > 100) == (4500, 1.0, True)
    assert saved(document).count("Změna".encode()) == 1


def test_a_gzip_cut_short_can_never_be_saved_short(large):
    large.write_bytes(large.read_bytes()[:-200])
    document = start_loading(large)
    for attempt in (document.index_all, document.save):
        with pytest.raises(FileError, match="cut short") as caught:
            attempt()
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
