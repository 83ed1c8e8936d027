"""Each block of synthesis: sentences that come out right with it and wrong without, and a tree that it leaves alone."""

import pytest

import treeview
from tests.translate.synthesis.trees import bundle_of, say, synthesize
from treeview.translate.scenario import load_scenario

PLAIN = "Pes n:1 2 anim sg; spát v:fin 0 sim ind"
WE, HE, SHE = "#PersPron drop {} 1 pl anim", "#PersPron drop {} 3 sg anim", "#PersPron drop {} 3 sg fem"
NEEDED = {
    "synthesis.treebank_lemmas": {
        "Nikdo nespí.": "kdo - 3 ACT n.pron.indef negat; #Neg - 3 generated; spát - 0 v sim ind .",
        "Třetí pes": "tři - 2 RSTR adj.quant.def ord; pes - 0 n.denot anim sg",
    },
    "synthesis.treebank_grammatemes": {"Článek": "článek n:1 0 n.denot ."},
    "synthesis.missing_formemes": {
        "Pes spí v domě.": "pes - 2 ACT n.denot; spát - 0 v sim .; dům - 2 LOC n.denot inan sg"
    },
    "synthesis.word_order": {
        "Starý pes": "pes - 0 n.denot anim sg; starý - 1 RSTR adj.denot",
        "Dům, ve kterém pes spí": "dům n:1 0 inan sg; pes n:1 3; spát v:rc 1 sim; který n:v+6 3 @1 ~",
    },
    "synthesis.voice": {
        "Kočka je honěna psem.": "pes n:1 2 ACT; honit v:fin 0 sim pas .; kočka n:4 2 PAT",
        "Pes honí kočku.": "kočka n:1 2 PAT; honit v:fin 0 sim act passive .; pes n:7 2 ACT",
        "Domy postavili.": "dům n:1 2 PAT pl; postavit v:fin 0 ant act passive .",
        "Domy se stavěly.": "zedník n:1 2 ACT; stavět v:fin 0 ant deagent .; dům n:4 2 PAT pl",
    },
    "synthesis.aspect": {
        "Pes přichází.": "pes n:1 2; přijít v:fin 0 sim ind cpl .",
        "Pes se vrátil.": "pes n:1 2; vracet_se v:fin 0 ant ind cpl .",
    },
    "synthesis.predicate_nouns": {
        "Sestry jsou lékařky.": "sestra n:1 2 fem pl; být v:fin 0 sim .; lékař n:1 2 anim sg",
    },
    "synthesis.gender": {
        "Nová učitelka přišla.": "nový adj:attr 2; učitel n:1 3 fem sg; přijít v:fin 0 ant .",
        "Nová kniha": "nový adj:attr 2; kniha n:1 0 neut sg",
    },
    "synthesis.negative_concord": {"Nikdo nepřišel.": "nikdo n:1 2; přijít v:fin 0 ant ."},
    "synthesis.categories": {"K lepším školám": "dobrý adj:attr 2 comp; škola n:k+3 0 pl"},
    "synthesis.subjects": {"Spí.": "#PersPron n:1 2 3 sg ~; spát v:fin 0 sim ."},
    "synthesis.numerals": {
        "Pět banánů": "pět adj:attr 2; banán n:4 0",
        "2,5 miliardy": "2,5 adj:attr 2 ~; miliarda n:3 0 pl ~",
        "Za pět milionů korun": "pět adj:attr 2; milion adj:attr 3 n.denot; koruna n:za+4 0",
        "Deset dětí přišlo.": "deset adj:attr 2; dítě n:1 3 neut pl; přijít v:fin 0 ant .",
    },
    "synthesis.possessive_adjectives": {
        "V otcově domě": "otec adj:poss 2 anim sg; dům n:v+6 0",
        "Dům rodičů": "rodič adj:poss 2 anim pl; dům n:1 0",
    },
    "synthesis.pronouns": {
        "Ztratila svůj klíč.": f"{SHE.format(2)}; ztratit v:fin 0 ant .; #PersPron adj:poss 4 inher; klíč n:4 2",
        "K němu": "#PersPron n:k+3 0 3 sg anim",
        "Její knihou": "#PersPron adj:poss 2 3 sg fem; kniha n:7 0",
    },
    "synthesis.partitive_agreement": {"Každá ze žen spala.": "každý n:1 3 sg; žena n:z+2 1 pl; spát v:fin 0 ant ."},
    "synthesis.relative_agreement": {
        "Žena, která spala": "žena n:1 0; který n:1 3 @1; spát v:rc 1 ant",
        "Ženy, jejichž pes spí": "žena n:1 0 pl; jenž adj:poss 3 @1; pes n:1 4; spát v:rc 1 sim",
    },
    "synthesis.subject_agreement": {
        "Pes a kočka spali.": "pes n:1 2 member; a x 4 CONJ; kočka n:1 2 member; spát v:fin 0 ant .",
        "Pes nebo kočka spala.": "pes n:1 2 member; nebo x 4 DISJ; kočka n:1 2 member; spát v:fin 0 ant .",
        "To byla chyba.": "ten n:1 2 neut sg; být v:fin 0 ant .; chyba n:1 2",
    },
    "synthesis.attribute_agreement": {
        "V malé zahradě": "malý adj:attr 2; zahrada n:v+6 0",
        "Něco zajímavého": "něco n:4 0; zajímavý adj:attr 1",
        "S ministrem Horou": "ministr n:attr 2; Hora n:s+7 0 anim",
    },
    "synthesis.complement_agreement": {
        "Žena je mladá.": "žena n:1 2; být v:fin 0 sim .; mladý adj:1 2",
        "Pět žen je mladých.": "pět adj:attr 2; žena n:1 3; být v:fin 0 sim .; mladý adj:1 3",
    },
    "synthesis.drop_subjects": {
        "Spíme.": f"{WE.format(2)}; spát v:fin 0 sim .",
        "Je to pes.": "#PersPron n:1 2 3 sg neut ~; být v:fin 0 sim .; pes n:1 2",
    },
    "synthesis.reflexives": {"Pes se směje.": "pes n:1 2; smát_se v:fin 0 sim ."},
    "synthesis.passive": {"Žena byla přijata.": "žena n:1 2 PAT; přijmout v:fin 0 ant pas passive ."},
    "synthesis.modals": {
        "Pes nemůže přijít.": "pes n:1 2; přijít v:fin 0 sim poss neg1 .",
        "Žena bude muset být přijata.": "žena n:1 2; přijmout v:fin 0 post deb pas passive .",
    },
    "synthesis.future": {
        "Pes nebude spát.": "pes n:1 2; spát v:fin 0 post neg1 .",
        "Pes půjde.": "pes n:1 2; jít v:fin 0 post .",
    },
    "synthesis.imperative": {"Ať přijde.": f"{HE.format(2)}; přijít v:fin 0 imp ."},
    "synthesis.conditional": {
        "Přišli bychom.": f"{WE.format(2)}; přijít v:fin 0 sim cdn .",
        "Byla by přišla.": f"{SHE.format(2)}; přijít v:fin 0 ant cdn .",
    },
    "synthesis.past": {"Viděli jsme.": f"{WE.format(2)}; vidět v:fin 0 ant ."},
    "synthesis.prepositions": {"Jen bez ohledu na počasí": "jen adv 2; počasí n:bez_ohledu_na+4 0"},
    "synthesis.conjunctions": {
        "Chce, abychom přišli.": f"{HE.format(2)}; chtít v:fin 0 sim .; {WE.format(4)}; přijít v:aby+fin 2 sim cdn",
        "Spí-li pes": "pes n:1 2; spát v:li+fin 0 sim",
    },
    "synthesis.expletives": {
        "Pochybuje o tom, že spíme.": f"{HE.format(2)}; pochybovat v:fin 0 .; {WE.format(4)}; spát v:že+fin 2 ~",
        "Počítá s tím, že prší.": f"{HE.format(2)}; počítat v:fin 0 .; pršet v:s_tím_že+fin 2",
    },
    "synthesis.verb_tags": {"Přišla jste.": "#PersPron drop 2 2 sg fem polite; přijít v:fin 0 ant ."},
    "synthesis.quotation_marks": {"„V sázce“": "“ x 2; sázka n:v+6 0; ” x 2"},
    "synthesis.parentheses": {"Firma (banka)": "firma n:1 0; banka n:1 1 parenthesis"},
    "synthesis.final_marks": {"Spí pes?": "spát v:fin 0 sim ?; pes n:1 1"},
    "synthesis.clause_commas": {
        "Muž, který spí, mlčí.": "muž n:1 4; který n:1 3 @1; spát v:rc 1 sim; mlčet v:fin 0 sim .",
        "„Prší,“ řekl.": f"“ x 2; pršet v:fin 5 sim; ” x 2; {HE.format(5)}; říci v:fin 0 ant .",
    },
    "synthesis.coordination_commas": {
        "Pes, kočka a myš": "pes n:1 3 member; kočka n:1 3 member; a x 0 CONJ; myš n:1 3 member",
        "Prší, ale sněží.": "pršet v:fin 2 member; ale x 0 ADVS .; sněžit v:fin 2 member",
    },
    "synthesis.apposition_commas": {
        "Praha, město, spí.": "Praha n:1 2 member; , x 4 APPS; město n:1 2 member; spát v:fin 0 sim .",
        "Jděte, pane.": "jít v:fin 0 imp .; pan n:5 1",
    },
    "synthesis.word_forms": {"V Praze": "Praha n:v+6 0"},
    "synthesis.repeated_function_words": {
        "V Praze a Brně": "Praha n:v+6 2 member; a x 0 CONJ; Brno n:v+6 2 member",
        "Museli jsme přijít a pomoci.": f"{WE.format(3)}; přijít v:fin 3 ant deb member; a x 0 CONJ .; "
        "pomoci v:fin 3 ant deb member",
        "Pes musí přijít a pomoci.": "pes n:1 3; přijít v:fin 3 deb member; a x 0 CONJ .; pomoci v:fin 3 deb member",
    },
    "synthesis.clitics": {
        "Včera jsem mu ho dal.": "včera adv 3; #PersPron drop 3 1 sg; dát v:fin 0 ant .; "
        "#PersPron n:4 3 3 sg ~; #PersPron n:3 3 3 sg ~",
        "Pes se začal smát.": "pes n:1 2; začít v:fin 0 ant .; smát_se v:inf 2",
        "Muž, který spí, se směje.": "muž n:1 4; který n:1 3 @1; spát v:rc 1 sim; smát_se v:fin 0 sim .",
    },
    "synthesis.empty_nouns": {"Poškozenou": "poškozený adj:attr 2; #EmpNoun n:4 0 fem sg generated"},
    "synthesis.vocalization": {
        "Ke škole": "škola n:k+3 0",
        "Přede mnou": "#PersPron n:před+7 0 1 sg",
        "Ve dvou domech": "dva adj:attr 2; dům n:v+6 0",
    },
    "synthesis.capitals": {
        "Řekl: „Prší.“": f"{HE.format(2)}; říci v:fin 0 ant .; : x 5; “ x 5; pršet v:fin 2 sim; ” x 5"
    },
    "synthesis.sentence": {"Prší.": "pršet v:fin 0 sim ."},
}
ALWAYS_AT_WORK = ("copy_tree", "categories", "subjects", "subject_agreement", "verb_tags", "word_forms", "sentence")
CASES = [(block, sentence) for block, cases in NEEDED.items() for sentence in cases]


def test_every_block_has_a_case():
    listed = {entry.name for entry in load_scenario("synthesis", zone="cs") if entry.name.startswith("synthesis.")}
    assert listed == {*NEEDED, "synthesis.copy_tree"}


@pytest.mark.parametrize(("block", "sentence"), CASES)
def test_the_sentence_needs_the_block(block, sentence):
    tree = NEEDED[block][sentence]
    made, steps = synthesize(bundle_of(tree))
    assert made == sentence
    assert block == "synthesis.sentence" or steps[block].explanations
    assert block == "synthesis.categories" or say(tree, without=block) != sentence


def test_the_other_blocks_leave_a_plain_sentence_alone():
    _, steps = synthesize(bundle_of(PLAIN))
    busy = {name.removeprefix("synthesis.") for name, step in steps.items() if step.changes}
    assert busy == {"analysis.clauses", *ALWAYS_AT_WORK}


@pytest.mark.parametrize(
    ("sentence", "tree"),
    [
        ("Dvě ženy přišly.", "dva adj:attr 2; žena n:1 3; přijít v:fin 0 ant ."),
        ("S pěti psy", "pět adj:attr 2; pes n:s+7 0"),
        ("Pes přijde.", "pes n:1 2; přijít v:fin 0 post cpl ."),
        ("Já spím.", "#PersPron n:1 2 1 sg; spát v:fin 0 sim ."),
        ("Prší a sněží.", "pršet v:fin 2 member; a x 0 CONJ .; sněžit v:fin 2 member"),
        ("Pochybuje, že prší.", f"{HE.format(2)}; pochybovat v:fin 0 .; pršet v:že+fin 2"),
        ("Odešel bez ničeho.", f"{HE.format(2)}; odejít v:fin 0 ant .; nic n:bez+2 2"),
        ("Pes se stal.", "pes n:1 2; stát_se v:fin 0 ant pas ."),
        ("Pršelo.", "pršet v:fin 0 ant ."),
        ("Pes se vrátí.", "pes n:1 2; vrátit_se v:fin 0 v sim ind cpl ."),
        ("Firma je výrobce.", "firma n:1 2 fem sg; být v:fin 0 sim .; výrobce n:1 2 anim sg"),
        ("Hlavně v Praze a Brně", "hlavně adv 3; Praha n:v+6 3 member; a x 0 CONJ; Brno n:v+6 3 member"),
        ("Dnes už jsem přijat.", "dnes adv 4; už adv 4; #PersPron drop 4 1 sg; přijmout v:fin 0 sim pas passive ."),
        ("Pět tisíc lidí", "pět adj:attr 2; tisíc adj:attr 3 n.denot; člověk n:1 0"),
        ("Pojďme.", f"{WE.format(2)}; jít v:fin 0 imp ."),
        ("Prezidentu Tomáši Novákovi", "prezident n:attr 3; Tomáš n:attr 3; Novák n:3 0"),
        (
            "Pro mě je důležité snažit se.",
            "#PersPron n:pro+4 2 1 sg; být v:fin 0 .; důležitý adj:1 2; snažit_se v:inf 2",
        ),
        ("Má ráda psy.", f"{SHE.format(2)}; mít v:fin 0 .; rád adj:1 2; pes n:4 2 pl"),
        ("Pes stál.", "pes n:1 2; stát v:fin 0 ant ."),
        ("K Praze", "Praha n:k+3 0"),
        ("Kdybychom spali", f"{WE.format(2)}; spát v:kdyby+fin 0 sim cdn"),
        ("Snaží se spát.", f"{HE.format(2)}; snažit_se v:fin 0 .; #Cor n:elided 4 generated @1; spát v:inf 2"),
    ],
)
def test_where_a_rule_must_not_fire(sentence, tree):
    assert say(tree) == sentence


def test_a_pinned_lemma_stays():
    bundle = bundle_of("učitel n:1 2 fem; přečíst v:fin 0 sim ind .")
    for node in bundle.tree("cs", "t").nodes:
        node["t_lemma_origin"] = "pinned"
    assert synthesize(bundle)[0] == "Učitel přečte."


def test_a_translation_quotes_the_preposition_only_if_the_original_did():
    inside, outside = treeview.translate_lines(["He lives “in Prague”.", "He lives in “Prague”."])
    assert "„v Praze“" in inside
    assert "v „Praze“" in outside


def test_a_guessed_form_says_so():
    def reasons(noun):
        _, steps = synthesize(bundle_of(f"{noun} n:k+3 0"))
        return " ".join(str(explanation) for explanation in steps["synthesis.word_forms"].explanations)

    assert "“zorbičce” is a guess" in reasons("zorbička")
    assert "guess" not in reasons("babička")
