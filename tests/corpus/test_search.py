import csv
from pathlib import Path

import pytest

import treeview
from treeview.cli import main
from treeview.corpus.search import scanning
from treeview.corpus.search.grammar import parse_query
from treeview.corpus.search.query import QueryError
from treeview.corpus.search.similar import similar_query
from treeview.errors import TreeviewError
from treeview.io import Portable, new_document
from treeview.resources import DEMO

TREES = """\
# sent_id = cat
# genre = tale
# text = The cat was fed by Ann.
1	The	the	DET	DT	_	2	det	2:det	_
2	cat	cat	NOUN	NN	Number=Sing	4	nsubj:pass	4:nsubj:pass	Seen=often
3	was	be	AUX	VBD	Tense=Past	4	aux:pass	4:aux:pass	_
4	fed	feed	VERB	VBN	Tense=Past	0	root	0:root	_
5	by	by	ADP	IN	_	6	case	6:case	_
6	Ann	Ann	PROPN	NNP	Number=Sing	4	obl	4:obl:by	SpaceAfter=No
7	.	.	PUNCT	.	_	4	punct	4:punct	_

# sent_id = fish
# text = Fish cats eat and love =1+1
1	Fish	fish	NOUN	NN	Number=Sing	3	obj	3:obj|5:obj	_
2	cats	cat	NOUN	NNS	Number=Plur	3	nsubj	3:nsubj|5:nsubj	_
3	eat	eat	VERB	VBP	Tense=Pres	0	root	0:root	_
4	and	and	CCONJ	CC	_	5	cc	5:cc	_
5	love	love	VERB	VBP	Tense=Pres	3	conj	3:conj	_
6	=1+1	=1+1	SYM	SYM	_	2	dep	2:dep	_

"""


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "en_cats.conllu").write_bytes(TREES.encode())
    return path


def found(query, document):
    return [" ".join(hit.words) for hit in treeview.search(query, document)]


@pytest.mark.parametrize(
    ("query", "hits"),
    [
        ("pattern { V [upos=VERB]; V -[obj]-> O; O << V }", ["eat Fish"]),
        ("pattern { V [upos=VERB]; V -[obj]-> O; O >> V }", []),
        ("pattern{X[upos=AUX|ADP]}", ["was", "by"]),
        ('pattern { X [lemma="cat", Number<>Sing] }', ["cats"]),
        ("pattern { X [Tense<>Past] }", ["eat", "love"]),
        ("pattern { X [Tense, xpos=VBD] }", ["was"]),
        ('pattern { X [!Number, !Tense, form=re"[a-z]+"] }', ["by", "and"]),
        (r'pattern { X [form=re"\(c\|F\).*[st]"] }', ["cat", "cats"]),
        ("pattern { X [form=/(f|w).*/i] }", ["was", "fed", "Fish"]),
        ("pattern { X [upos=DET] | [Seen=often] | [SpaceAfter=No] }", ["The", "cat", "Ann"]),
        ("pattern { V -[nsubj]-> S }", ["eat cats"]),
        ("pattern { V -[1=nsubj]-> S }", ["fed cat", "eat cats"]),
        ("pattern { V -[1=nsubj, !2]-> S }", ["eat cats"]),
        ("pattern { V -[nsubj:pass|obl]-> S }", ["fed cat", "fed Ann"]),
        ("pattern { V [lemma=eat]; V -[^obj|nsubj]-> X }", ["eat love"]),
        ('pattern { V -[re".*:pass"]-> X }', ["fed cat", "fed was"]),
        ("pattern { * -[root]-> X }", ["fed", "eat"]),
        ("pattern { R -[root]-> X; X [Tense=Past] }", [" fed"]),
        ("pattern { V -[E:obj]-> O }", ["eat Fish", "love Fish"]),
        ("pattern { V [upos=VERB] } without { V -[obj|obl]-> O }", ["love"]),
        ("pattern { V [upos=VERB] } without { V -[cc]-> * } without { V [Tense=Past] }", ["eat"]),
        ("pattern { V [upos=VERB] } with { V -> X; X [upos=NOUN] }", ["fed", "eat"]),
        ("pattern { V [lemma=feed]; V ->> X; X [upos=ADP|DET] }", ["fed The", "fed by"]),
        ("pattern { X [upos=NOUN]; X < Y; Y.upos = X.upos }", ["Fish cats"]),
        ("pattern { X [upos=NOUN]; Y [upos=NOUN]; X.Number <> Y.Number }", ["Fish cats", "cats Fish"]),
        ("pattern { X [Seen]; Y [lemma=cat] }", []),
        ("pattern { X [Seen]; Y$ [lemma=cat] }", ["cat cat"]),
        ("pattern { e: X -> Y; e.label = dep; length(X, Y) > 3 }", ["cats =1+1"]),
        ("pattern { X [upos=VERB]; X -> Y; delta(X, Y) = -2 }", ["fed cat", "eat Fish"]),
        ("pattern { X [lemma=cat]; meta.genre = tale }", ["cat"]),
        ("% cats\nglobal { is_not_projective } pattern { X [lemma=cat] }", ["cats"]),
        ("ann CAT", ["Ann cat"]),
    ],
)
def test_a_query_finds(path, query, hits):
    assert found(query, treeview.load(path)) == hits


@pytest.fixture
def deep():
    """Old men and women came. They waited, on the t-layer and in two languages."""
    document = new_document()
    first, second = document.add_bundle(), document.add_bundle()
    english, czech = (first.add_zone(language) for language in ("en", "cs"))
    words = english.add_tree("a").root
    of, town = words.add_child({"form": "of"}), words.add_child({"form": "town"})
    come = english.add_tree("t").root.add_child({"t_lemma": "come", "functor": "PRED", "gram/tense": "ant"})
    both = come.add_child({"t_lemma": "and", "nodetype": "coap", "functor": "CONJ"})
    men, _ = (both.add_child({"t_lemma": name, "is_member": "1", "functor": "ACT"}) for name in ("man", "woman"))
    links = {"a/lex.rf": town.id, "a/aux.rf": (of.id,)}
    shared = both.add_child({"t_lemma": "town", "formeme": "n:of+X", "functor": "APP", **links})
    czech.add_tree("t").root.add_child({"t_lemma": "město", "formeme": "n:z+2"}).align(shared, "int")
    second.add_zone("en").add_tree("t").root.add_child({"t_lemma": "#PersPron", "coref_text.rf": (men.id,)})
    return document


@pytest.mark.parametrize(
    ("query", "hits"),
    [
        ("pattern { E [lang=en, formeme=n:of+X]; C [lang=cs, formeme<>n:2]; E -[@align]-> C }", ["town město"]),
        ("pattern { E [formeme=n:of+X]; C [formeme<>n:z+2]; E -[@align]-> C }", []),
        ("pattern { V [gram/tense=ant]; V -[@effective]-> X }", ["come man", "come woman"]),
        ("pattern { X [functor=APP]; P -[@effective]-> X }", ["town man", "town woman"]),
        ("pattern { V [tense=ant]; V -[CONJ]-> X }", ["come and"]),
        ("pattern { V -[n:of+X]-> X }", ["and town"]),
        ("pattern { T -[@lex]-> L; T -[@aux]-> A }", ["town town of"]),
        ("pattern { X [layer=a, zone=en] }", ["of", "town"]),
        ("pattern { A [t_lemma=man, functor=ACT]; P -[@coref]-> A }", ["man #PersPron"]),
    ],
)
def test_layers_and_links(deep, query, hits):
    assert found(query, deep) == hits


@pytest.mark.parametrize(
    ("query", "place", "cause"),
    [
        ("pattern { X [upos=] }", (1, 19), "“]” cannot come here; expected an attribute or value"),
        ("pattern { X [upos=VERB] ", (1, 24), "ends too soon"),
        ("pattern {\n  X -[@parent]-> Y }", (2, 7), "no link @parent"),
        ('pattern { X [form=re"("] }', (1, 19), "regular expression"),
        ("pattern { X []; Y.lemma = a }", (1, 17), "no node or edge is called Y"),
        ("patern { X [] }", (1, 1), "pattern, with or without"),
    ],
)
def test_an_error_points_at_its_column(query, place, cause):
    with pytest.raises(QueryError) as raised:
        parse_query(query)
    assert (raised.value.line, raised.value.column) == place
    assert cause in raised.value.cause


def test_an_edit_is_searched_though_the_file_lacks_it(path):
    document = treeview.load(path)
    document[0].tree("en", "a").nodes[1]["lemma"] = "kitten"
    assert found("pattern { X [lemma=kitten] }", document) == ["cat"]


def test_a_similar_query_finds_its_own_example():
    bundle = treeview.load(DEMO)[0]
    for tree in bundle.trees():
        for node in tree.nodes:
            chosen = [node, *node.children[:1], *node.aligned()[:1], *node.links("a/lex.rf")]
            hits = treeview.search(similar_query(chosen), bundle.document)
            assert tuple(one.id for one in chosen) in [hit.nodes for hit in hits]


def test_replacing_is_one_step_and_writes_where_the_query_reads(path):
    document = treeview.load(path)
    values = {"X.Number": "Dual", "X.Case": "Nom", "X.Seen": "", "e.label": "nsubj"}
    assert treeview.replace("pattern { e: V -[nsubj:pass]-> X }", document, values) == 1
    document.save()
    assert "2\tcat\tcat\tNOUN\tNN\tCase=Nom|Number=Dual\t4\tnsubj\t4:nsubj\t_\n" in path.read_text()
    document.journal.undo()
    document.save()
    assert path.read_text() == TREES


def test_a_hit_that_no_longer_matches_is_not_replaced(path):
    document, query = treeview.load(path), "pattern { X [lemma=cat] }"
    hits = list(treeview.search(query, document))
    document[0].tree("en", "a").nodes[1]["lemma"] = "dog"
    assert treeview.replace(query, document, {"X.lemma": "kitten"}, hits) == 1
    assert found("pattern { X [lemma=dog|kitten] }", document) == ["cat", "cats"]
    with pytest.raises(TreeviewError, match="cannot be set"):
        treeview.replace(query, document, {"X.layer": "t"})


def test_several_processes_give_the_same_hits(path, helped):
    path.write_text(TREES * 30)
    query = parse_query("pattern { X [lemma=cat] }")
    one, two = (
        [e for e in scanning.scan(Portable.at(path), query, jobs=n) if isinstance(e, scanning.Hit)] for n in (1, 2)
    )
    assert len(one) == 60
    assert one == two


def test_the_command_counts_lists_and_groups(path, capsys):
    def run(*options):
        assert main(["search", "pattern { V [upos=VERB]; V -> X }", str(path), *options]) == 0
        return capsys.readouterr().out.splitlines()

    assert run("--count") == ["8"]
    assert run(str(path), "--count") == ["16"]
    assert run()[0] == f"{path}:1\tcat\tV=fed X=cat\tThe cat was fed by Ann."
    assert run("--group", "V.lemma") == ["4\tfeed", "3\teat", "1\tlove"]


def test_the_command_writes_csv_in_which_text_stays_text(path, tmp_path):
    assert main(["search", "pattern { X [upos=SYM] }", str(path), "--csv", str(tmp_path / "hits.csv")]) == 0
    rows = list(csv.reader((tmp_path / "hits.csv").read_text("utf-8-sig").splitlines()))
    assert rows == [
        ["file", "sentence", "id", "X", "text"],
        [str(path), "2", "fish", "'=1+1", "Fish cats eat and love =1+1"],
    ]


def test_the_command_replaces(path, tmp_path):
    out = tmp_path / "out.conllu"
    assert main(["search", "pattern { X [form=Ann] }", str(path), "--set", "X.lemma=Anne", "-o", str(out)]) == 0
    assert out.read_text() == TREES.replace("Ann\tPROPN", "Anne\tPROPN")


def test_the_command_shows_where_a_query_is_wrong_and_reports_a_broken_sentence(path, capsys):
    assert main(["search", "pattern { X [a=] }", str(path)]) == 1
    assert capsys.readouterr().err.endswith("  pattern { X [a=] }\n" + " " * 17 + "^\n")
    path.write_text(TREES + "1\tcat\n")
    assert main(["search", "pattern { X [lemma=cat] }", str(path), "--count"]) == 1
    out, err = capsys.readouterr()
    assert (out, f"{Path(path).name}:21" in err) == ("2\n", True)


def test_divergences_count_aligned_pairs(deep, capsys):
    assert treeview.divergences(deep) == {("n:of+X", "n:z+2"): 1}
    assert main(["divergences", str(DEMO), "--by", "number"]) == 0
    assert capsys.readouterr().out.splitlines()[0].endswith("\tsg\tsg")


@pytest.mark.parametrize("order", ["O << V", "V << O", "O < V", "O > V"])
@pytest.mark.parametrize("label", ["obj", "nsubj|dep", "root", "cc"])
def test_passing_over_sentences_by_their_text_loses_no_hit(path, label, order):
    query, read = f"pattern {{ V -[{label}]-> O; {order} }}", treeview.load(path)
    for bundle in read:  # an edited sentence is always read
        bundle["note"] = "seen"
    assert found(query, treeview.load(path)) == found(query, read)


def treex_of(tmp_path, *members):
    tree = '<a_tree id="r{0}"><ord>0</ord><children id="n{0}"><ord>1</ord>{1}</children></a_tree>'
    bundle = f'\n  <LM id="s{{0}}">\n   <zones><zone language="en"><trees>{tree}</trees></zone></zones>\n  </LM>'
    bundles = "".join(bundle.format(*each) for each in enumerate(members))
    (path := tmp_path / "a.treex").write_text(f"<treex_document>\n <bundles>{bundles}\n </bundles>\n</treex_document>")
    return path


@pytest.mark.parametrize(
    ("lemma", "member"),
    [
        ("cat", "<lemma>cat</lemma>"),
        ("cat", "<lemma>c&#97;t</lemma>"),
        ("cat", "<lemma>c<!-- x -->at</lemma>"),
        ("cat", "<lemma>c<![CDATA[at]]></lemma>"),
        ("cat", "<lemma>c<?x y?>at</lemma>"),
        ("cat", "<wild_dump>$VAR1 = {'treeview' => {'lemma' => \"c\\x{61}t\"}};</wild_dump>"),
        ("cat", "<wild_dump>$VAR1 = {'treeview' => {'lemma' => 'c%{61}t'}};</wild_dump>"),
        ("R&D", "<lemma>R&amp;D</lemma>"),
        ("a|b", "<lemma><AM>a</AM><AM>b</AM></lemma>"),
    ],
)
def test_treex_is_sieved_without_missing_any_spelling(tmp_path, lemma, member):
    document = treeview.load(treex_of(tmp_path, "<lemma>dog</lemma>", member))
    assert [hit.sentence for hit in treeview.search(f'pattern {{ X [lemma="{lemma}", lang=en] }}', document)] == [1]


def test_broken_treex_is_reported_even_where_the_word_is_not(tmp_path, capsys):
    path = treex_of(tmp_path, "<lemma>cat</lemma>", "<lemma>dog</form>")
    assert main(["search", "pattern { X [lemma=cat] }", str(path), "--count"]) == 1
    assert "malformed XML" in capsys.readouterr().err
