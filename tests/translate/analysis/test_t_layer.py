"""English and Czech sentences, from text to t-trees."""

import re
from functools import cache

import pytest

from treeview.model import Document
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import load_scenario
from treeview.translate.syntax import effective_parents, lex


@cache
def analysed(text):
    """A text that starts with "cs: " is Czech."""
    language, bundle = "cs" if text.startswith("cs: ") else "en", Document().add_bundle()
    zone = bundle.add_zone(language, sentence=text.removeprefix("cs: "))
    assert not run_scenario(load_scenario("analyse", zone=language), bundle).failures
    return zone


def node(text, name):
    """By its word, or else by its t-lemma."""
    nodes = analysed(text).trees["t"].nodes
    return next(n for n in (*(n for n in nodes if lex(n)["form"] == name), *(n for n in nodes if n["t_lemma"] == name)))


def bracketed(head):
    inside = " ".join(map(bracketed, head.children))
    return head["form"] + "*" * head.flag("is_member") + (f"({inside})" if inside else "")


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("He stood in front of the door.", "stood(He of(in front door(the)))"),
        ("She reads and writes, but he sleeps.", "but(and*(She reads* writes*) , sleeps*(he))"),
        ("We met Ann, Tom and Eve.", "met(We and(Ann* , Tom* Eve*))"),
        ("We spoke with Tom, a baker.", "spoke(We with(,(Tom* baker*(a))))"),
        ("The trouble is that he left.", "is(trouble(The) that(left(he)))"),
        ("cs: Čekal pět až deset minut.", "Čekal(až(pět* deset* minut))"),
    ],
)
def test_a_tree(text, tree):
    assert bracketed(analysed(text).trees["a"].root.children[0]) == tree


def test_a_shared_modifier_has_each_conjunct_as_an_effective_parent():
    text = "Old men and women sleep."
    assert [parent["t_lemma"] for parent in effective_parents(node(text, "Old"))] == ["man", "woman"]
    assert [parent["t_lemma"] for parent in effective_parents(node(text, "men"))] == ["sleep"]


FACTS = [
    ("She sat next to the stove and the window.", "window", "formeme=n:next_to+X is_member=1"),
    ("She left two years ago.", "years", "formeme=n:ago+X functor=TWHEN"),
    ("We left as soon as it stopped.", "stopped", "formeme=v:as_soon_as+fin functor=TWHEN"),
    ("Cats as well as dogs sleep.", "as_well_as", "nodetype=coap"),
    ("He gave Mary a book.", "Mary", "formeme=n:obj1 functor=ADDR is_name_of_person=1 gram/gender=fem"),
    ("It depends on the weather.", "weather", "functor=PAT gram/definiteness=definite"),
    ("She was not able to swim.", "swim", "gram/deontmod=fac gram/negation=neg1 gram/tense=ant"),
    ("They are going to have to leave.", "leave", "gram/deontmod=deb gram/tense=post formeme=v:fin"),
    ("It should have been repaired.", "repaired", "gram/deontmod=hrt gram/tense=ant gram/diathesis=pas"),
    ("He seems to have left.", "left", "formeme=v:to+inf gram/tense=ant gram/verbmod=nil"),
    ("This is more useful.", "useful", "gram/degcmp=comp formeme=adj:compl"),
    ("Nobody came.", "Nobody", "gram/sempos=n.pron.indef gram/indeftype=negat"),
    ("He won the third race.", "third", "gram/sempos=adj.quant.def gram/numertype=ord"),
    ("Only Tom came.", "Only", "nodetype=atom functor=RHEM formeme=x gram/sempos="),
    ("Close the door!", "Close", "sentmod=imper gram/verbmod=imp"),
    ("The house that we bought is old.", "bought", "is_relclause_head=1 clause_number=2"),
    ("cs: Mluvil o tom, že přijde.", "přijde", "formeme=v:o_tom_že+fin gram/tense=post gram/aspect=cpl"),
    ("cs: Přijde-li, odejdu.", "Přijde", "formeme=v:li+fin functor=COND"),
    ("cs: Pršelo, a proto zůstal doma.", "a", "functor=CSQ"),
    ("cs: Kdybych měl čas, šel bych.", "měl", "formeme=v:kdyby+fin gram/verbmod=cdn"),
    ("cs: Stane se učitelem.", "Stane", "t_lemma=stát_se gram/tense=post"),
    ("cs: Byl bych přišel.", "přišel", "gram/verbmod=cdn gram/tense=ant"),
    ("cs: Nemohla být pozvána.", "pozvána", "t_lemma=pozvat gram/deontmod=poss gram/negation=neg1 is_passive=1"),
    ("cs: Nemohla být pozvána.", "#PersPron", "gram/gender=fem gram/number=sg functor=PAT"),
    ("cs: Kde jste byla?", "#PersPron", "gram/person=2 gram/politeness=polite gram/number=sg"),
    ("cs: Dům se staví už rok.", "staví", "gram/diathesis=deagent"),
    ("cs: Máme uvařeno.", "uvařeno", "gram/diathesis=res2 gram/resultative=res1 gram/deontmod=decl"),
    ("cs: Ta kniha se mi čte dobře.", "čte", "gram/diathesis=disp gram/dispmod=disp1"),
    ("cs: Chodíval do lesa.", "Chodíval", "gram/iterativeness=it1"),
    ("cs: Kéž by přišel!", "přišel", "sentmod=desid"),
    ("cs: Otcův pes se smál.", "Otcův", "t_lemma=otec formeme=adj:poss gram/gender=anim"),
    ("cs: Otcův pes se smál.", "smál", "t_lemma=smát_se"),
    ("cs: Přišel ministr Hora.", "ministr", "formeme=n:attr is_name_of_person="),
    ("cs: Přišel ministr Hora.", "Hora", "formeme=n:1 is_name_of_person=1"),
    ("cs: Kdokoli to ví.", "Kdokoli", "gram/indeftype=indef3"),
    ("cs: Přijel 5. května.", "5", "gram/numertype=ord formeme=adj:attr"),
]


@pytest.mark.parametrize(("text", "name", "facts"), FACTS)
def test_attributes(text, name, facts):
    expected = dict(fact.split("=") for fact in facts.split())
    assert {key: node(text, name)[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("text", "name", "key", "antecedent"),
    [
        ("She promised Tom to come.", "#Cor", "coref_gram.rf", "She"),
        ("She was asked to come.", "#Cor", "coref_gram.rf", "She"),
        ("The girl hurt herself.", "herself", "coref_gram.rf", "girl"),
        ("The town where we live is small.", "where", "coref_gram.rf", "town"),
        ("I wonder who came.", "who", "coref_gram.rf", None),
        ("When the dogs saw Peter, they barked.", "they", "coref_text.rf", "dogs"),
        ("Mary met Peter and liked his hat.", "his", "coref_text.rf", "Peter"),
        ("cs: Dovolil synovi odejít.", "#Cor", "coref_gram.rf", "synovi"),
        ("cs: Žena, o které mluvil, odešla.", "které", "coref_gram.rf", "Žena"),
        ("cs: Marie řekla Petrovi, že odešla.", "#PersPron", "coref_text.rf", "Marie"),
    ],
)
def test_coreference(text, name, key, antecedent):
    target = node(text, name).link(key)
    assert (target and lex(target)["form"]) == antecedent


def test_the_published_examples(shared):
    table = (shared / "linguistics" / "layers.md").read_text("utf-8").partition("| Poster sentence")[2]
    rows = [
        [cell.strip() for cell in line.split("|")[1:3]] for line in table.splitlines() if "`" in line and line[0] == "|"
    ]
    assert len(rows) == 10
    for sentences, cell in rows:
        texts = [f"cs: {text}" if re.search("[áéíěů]", text) else text for text in sentences.split("; ")]
        found = [(n["t_lemma"], n["formeme"]) for text in texts for n in analysed(text).trees["t"].nodes]
        found = [pair for pair in found if pair[0] != "#Cor"]  # the posters leave these out
        expected = re.findall(r"(\S+) `(\S+)`", re.sub(r"\(.*?\)", "", cell))
        # As in Treex and CzEng, a determiner is n:attr.
        expected = [("this", "n:attr") if pair == ("this", "adj:attr") else pair for pair in expected]
        assert found == expected if len(expected) > 2 else set(expected) <= set(found), sentences
