"""The t-layer that any UD tree gets, on German and Spanish sentences without language-specific tags."""

import pytest

from treeview.io import load
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import load_scenario

# Form, lemma, part of speech, features, head, relation.
GERMAN = """
Die der DET Case=Nom|Definite=Def|PronType=Art 2 det
Frau Frau NOUN Gender=Fem|Number=Sing 7 nsubj
, , PUNCT _ 5 punct
die der PRON Case=Nom|PronType=Rel 5 nsubj
singt singen VERB Mood=Ind|Person=3|Tense=Pres|VerbForm=Fin 2 acl:relcl
hat haben AUX Mood=Ind|Person=3|Tense=Pres|VerbForm=Fin 7 aux
gespielt spielen VERB VerbForm=Part 0 root
nicht nicht PART Polarity=Neg 7 advmod
mit mit ADP _ 10 case
Hunden Hund NOUN Case=Dat|Gender=Masc|Number=Plur 7 obl
und und CCONJ _ 12 cc
Katzen Katze NOUN Case=Dat|Gender=Fem|Number=Plur 10 conj
. . PUNCT _ 7 punct
"""
SPANISH = """
Prometimos prometer VERB Mood=Ind|Number=Plur|Person=1|Tense=Past|VerbForm=Fin 0 root
ser ser AUX VerbForm=Inf 3 cop
mejores bueno ADJ Degree=Cmp|Number=Plur 1 xcomp
? ? PUNCT _ 1 punct
"""


@pytest.fixture
def analyse(tmp_path):
    def analyse(language, words):
        rows = [line.split() for line in words.strip().splitlines()]
        lines = ["\t".join([str(n), *row[:3], "_", *row[3:], "_", "_"]) for n, row in enumerate(rows, 1)]
        path = tmp_path / f"{language}_words.conllu"
        path.write_text("\n".join(lines) + "\n\n", "utf-8")
        bundle = load(path)[0]
        [zone] = bundle.zones.values()
        trace = run_scenario(load_scenario("neutral-t-layer", zone=zone.name.label), bundle)
        assert not trace.failures
        busy = {step.author for step in trace.steps if step.changes}
        return {node["t_lemma"]: node for node in zone.trees["t"].nodes}, busy

    return analyse


def test_function_words_fold_and_conjuncts_share_their_preposition(analyse):
    nodes, busy = analyse("de", GERMAN)
    assert [f"{lemma} {node['formeme']}" for lemma, node in nodes.items()] == [
        *("Frau n:1", "der n:1", "singen v:rc", "spielen v:fin", "Hund n:mit+3", "und x", "Katze n:mit+3")
    ]
    assert nodes["Katze"].parent is nodes["und"] and nodes["und"]["nodetype"] == "coap"
    assert {"analysis.neutral_afuns", "analysis.neutral_t_tree", "analysis.neutral_formemes"} <= busy


def test_features_become_grammatemes(analyse):
    nodes, busy = analyse("de", GERMAN)
    assert (nodes["spielen"]["gram/tense"], nodes["spielen"]["gram/negation"]) == ("ant", "neg1")
    assert (nodes["Frau"]["gram/gender"], nodes["Frau"]["gram/definiteness"]) == ("fem", "definite")
    assert nodes["der"].link("coref_gram.rf") is nodes["Frau"]
    assert nodes["Frau"].link("a/lex.rf")["tag"] == "NOUN"
    assert {"analysis.neutral_grammatemes", "analysis.neutral_tags"} <= busy
    assert "analysis.neutral_subjects" not in busy


def test_a_dropped_subject_is_restored_and_controls_the_infinitive(analyse):
    nodes, _ = analyse("es", SPANISH)
    assert (nodes["#PersPron"]["gram/person"], nodes["#PersPron"]["gram/number"]) == ("1", "pl")
    assert nodes["#Cor"].parent is nodes["ser"] and nodes["#Cor"].link("coref_gram.rf") is nodes["#PersPron"]
    assert (nodes["bueno"]["formeme"], nodes["bueno"]["gram/degcmp"]) == ("adj:compl", "comp")
    assert nodes["prometer"]["sentmod"] == "inter"
