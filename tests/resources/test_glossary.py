import pytest
from lxml import etree

import treeview
from treeview.resources import DEMO, glossary


@pytest.mark.parametrize(
    ("key", "value", "language", "meaning"),
    [
        ("tag", "NNFS2-----A----", "cs", "noun, feminine, singular, genitive, affirmative"),
        ("tag", "VBZ", "en", "verb, present, third person singular"),
        ("tag", "NN", "de", ""),
        ("formeme", "n:k+3", "cs", "noun with “k” in the dative"),
        ("formeme", "n:in_front_of+X", "en", "noun with “in front of” in no particular case"),
        ("formeme", "n:X+ago", "en", "noun followed by “ago”"),
        ("formeme", "v:že+fin", "cs", "verb with “že” in a finite clause"),
        ("formeme", "nonsense", "cs", ""),
        ("deprel", "obl:tmod", "en", "oblique noun phrase"),
        ("gram/gender", "fem|neut", "cs", "feminine or neuter"),
        ("feats/Gender[psor]", "Masc,Neut", "cs", "masculine or neuter"),
        ("lemma", "stát-1_^(státní_útvar)", "cs", "sense 1, státní útvar"),
        ("lemma", "Shaw_;S", "cs", "surname"),
        ("lemma", "česko-slovenský", "cs", ""),
        ("tag", "n-s---fb-", "und", "noun, singular, feminine, ablative"),
        ("afun", "OBJ_CO", "und", "object, conjunct"),
        ("ne_type", "g_", "en", "place"),
        ("is_member", "1", "", "yes"),
    ],
)
def test_meaning(key, value, language, meaning):
    assert glossary.meaning(key, value, language) == meaning


def unexplained(path):
    return {
        (key, node[key])
        for bundle in treeview.load(path)
        for tree in bundle.trees()
        for node in (tree.nodes if tree.layer in "at" else ())
        for key in node.attributes
        if key in ("tag", "formeme", "deprel") or glossary.attribute(key).kind == "closed"
        if glossary.meaning(key, node[key], tree.language).count("unknown code")
        or not glossary.meaning(key, node[key], tree.language)
    }


def test_every_code_of_the_demo_is_explained():
    assert unexplained(DEMO) == set()


@pytest.mark.parametrize(
    "file", ["pml/pcedt20/test.treex.gz", "pml/pdt30/cmpr9410_001.t.gz", "conllu/en_pud-dev.conllu"]
)
def test_every_code_of_real_files_is_explained(shared, file):
    assert unexplained(shared / "data" / file) == set()


def test_only_values_that_the_treex_schema_allows_are_offered(shared):
    allowed = {}
    for layer in "at":
        schema = etree.parse(shared / f"data/pml/schemas/treex/treex_subschema_{layer}_layer.xml")
        for kind in schema.iterfind("{*}type"):
            allowed[kind.get("name").removeprefix("t-").removesuffix(".type")] = {v.text for v in kind.iter("{*}value")}
    allowed["functor"] = allowed["func"]
    for key, attribute in glossary.attributes().items():
        if attribute.kind == "closed" and key != "upos" and not key.startswith("morphcat/"):
            assert set(glossary.choices(key)) <= allowed[key.removeprefix("gram/")], key
