"""The reference treebanks, where they are present."""

import random
from xml.parsers import expat

import pytest

from tests.io.helpers import changes, content, contents, problems
from treeview.io import load
from treeview.io.pml.file import XmlFile
from treeview.io.pml.schema import SchemaReader
from treeview.io.pml.types import built_in
from treeview.io.source import Source


def pml_files(shared):
    paths = sorted(path for path in (shared / "data/pml").rglob("*.*") if path.is_file())
    return [path for path in paths if "schema" not in path.name and path.suffix != ".txt"]


def test_every_pml_file_opens_and_is_copied_byte_for_byte(shared, tmp_path):
    for number, path in enumerate(pml_files(shared)):
        document = load(path)
        assert len(document) and not any(document[index].error for index in (0, len(document) // 2, -1)), path
        (folder := tmp_path / str(number) / "inner").mkdir(parents=True)
        document.save(folder / path.name)
        assert all(data == content(path.parent / name) for name, data in contents(folder).items()), path


@pytest.mark.parametrize(
    ("name", "layer", "key"),
    [
        ("czeng10-small/1.treex.gz", "t", "t_lemma"),
        ("pcedt20/test.treex.gz", "p", "form"),
        ("pdt20-sample/sample4.t.gz", "a", "lemma"),
        ("pdt30/mf920922_001.t.gz", "t", "functor"),
        ("pdtc/cmpr9410_001.m", "a", "tag"),
        ("latvian/zeens.a", "a", "role"),
        ("latvian/c70-Cairo.pml", "a", "lemma"),
        ("parallel-standoff/alignment.xml", "t", "t_lemma"),
        ("tiger/demo.pml", "p", "word"),
        ("alpino/18.xml", "p", "word"),
    ],
)
def test_one_edit_changes_one_line_of_one_file(shared, tmp_path, name, layer, key):
    path = shared / "data/pml" / name
    document = load(path)
    nodes = [node for bundle in document for tree in bundle.trees() if tree.layer == layer for node in tree.nodes]
    random.Random(1).choice([node for node in nodes if key in node])[key] = "EDITED"
    document.save(tmp_path / path.name)
    lines = [line for name, data in contents(tmp_path).items() for line in changes(content(path.parent / name), data)]
    assert [(line[0], "EDITED" in line) for line in lines] == [("-", False), ("+", True)]


def test_every_small_conllu_file_comes_back_from_treex(shared, tmp_path):
    for path in (shared / "data/conllu").rglob("*.*"):
        if path.stat().st_size < 100_000:
            load(path).save(tmp_path / "between.treex")
            between = load(tmp_path / "between.treex")
            between.save(tmp_path / "back.conllu")
            assert (content(tmp_path / "back.conllu"), problems(between)) == (content(path), []), path


def test_the_index_agrees_with_expat(shared):
    file = XmlFile(Source(shared / "data/pml/czeng10/f00001.treex.gz"))
    list(file.index(["bundles"], ["LM"]))
    parser, open_elements, starts = expat.ParserCreate(), [], []

    def enter(name, _):
        if open_elements[1:] == ["bundles"]:
            starts.append(parser.CurrentByteIndex)
        open_elements.append(name)

    parser.StartElementHandler, parser.EndElementHandler = enter, lambda _: open_elements.pop()
    parser.Parse(bytes(file.source.data), True)
    assert [start for start, _ in file.spans] == starts


def test_the_tables_declare_what_the_schemas_do(shared):
    folder = shared / "data/pml/schemas"
    for path in [folder / "treex/treex_schema.xml", *folder.glob("pdt/*")]:
        reader = SchemaReader()
        pairs = [
            (reader.read(reader.open(path), path), built_in(path.parent.name, path.name.removesuffix("_schema.xml")))
        ]
        for schema, table in pairs:
            facts = [(t.kind, t.values, set(t.members), t.in_tag, t.required, t.roles) for t in (schema, table)]
            assert facts[0] == facts[1], path
            inner = [
                (schema.item, table.item),
                *((schema.members[name], table.members[name]) for name in schema.members),
            ]
            pairs += [pair for pair in inner if pair[0] and pair not in pairs]
