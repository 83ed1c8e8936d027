import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treeview.resources import MODELS
from treeview.translate.morphology.forms import closed_classes
from treeview.translate.morphology.generator import Form, Generator
from treeview.translate.morphology.tags import matches, retag


@pytest.fixture(scope="module")
def generator():
    return Generator(MODELS / "generator")


def cases(text):
    return [case.split() for case in text.replace("\n", ";").split(";") if case.strip()]


def form_of(generator, lemma, pattern):
    result = generator.generate(lemma, pattern.ljust(15, "."))
    return result and result.form


@pytest.mark.parametrize(
    ("lemma", "pattern", "form"),
    cases("""
    Praha N..S6 Praze; matka NNFP2 matek; pes N..S3 psovi; stůl N..S2 stolu; kuře N..P1 kuřata; muzeum N..P6 muzeích
    člověk N..P1 lidé; rok N..P2 let; dítě NNNP7 dětmi; ruka N..P7 rukama; Unie N..S7 Unií; tričko N..S7 tričkem
    Obama N..S3 Obamovi; Smith N..S7 Smithem; Smith NNFS7 Smith; Thatcherová N..S4 Thatcherovou; Petr N..S3 Petrovi
    Zorbins NNMS2 Zorbinse; Zorbini NNMS3 Zorbinimu; Zorbelle NNFS7 Zorbelle; Zorbša NNFS2 Zorbši; QZX N..S6 QZX
    český A.MP1 čeští; dobrý A.FS4....2 lepší; velký A.IP7....3 největšími; známý A.NS2....1N neznámého
    zorbický A.FS1....2 zorbičtější; otcův AUFS2 otcovy; matčin AUIS6 matčině; rád ACFS ráda; modrý AAFD7 modrýma
    dobře Dg.......3 nejlépe; zorbově Dg.......2 zorbověji; přímo Dg.......1N nepřímo
    být VB.S...3P.N není; být VB.P...1P.N nejsme; být VB.S...3F bude; jít VB.S...3F.N nepůjde; jet VB.P...3F pojedou
    jít VpYS šel; jít VpMP šli; říci VB.S...1P řeknu; kupovat VB.P...3P kupují; psát Vf........N nepsát
    koupit Vi.P...2 kupte; zjistit Vi.S...2 zjisti; prosit Vi.S...2 pros; nést VeFS nesouc; lze VB.S...3P.N nelze
    doplnit VsFS doplněna; doplněný VsFS doplněna; psaný VsMP psáni; zorbovat VB.S...3P zorbuje
    stát VB.S...3P stojí; stát_se VB.S...3P stane; stát_se VpFS stala; smát_se VpMP smáli; stát N..S2 státu
    být Vc.P...1 bychom; aby J,.S...1 abych; já PHMS3 mi; já PP.S3 mně; já PH.P3 nám; já P5.S7 mnou; ty P..P1 vy
    on PHMS4 ho; on PHFS4 ji; on P5FS2 ní; on PPMP1 oni; se P7..3 si; se P6..7 sebou; svůj P8FS4 svou
    můj PSFS4.P naši; můj PSIS2 mého; jeho PSIS2FS jejího; jeho PSIS2MS jeho; jeho PSFP3.P jejich; jenž P9FS6 níž
    tento P.NS2 tohoto; jakýkoli P.FS4 jakoukoli; nikdo P...3 nikomu; všechen P.MP1 všichni; některý P.MP1 někteří
    dva C.FP1 dvě; oba C.FP7 oběma; devět C..P2 devíti; dvacet C..P6 dvaceti; pátý C.FS4 pátou; mnoho C...6 mnoha
    """),
)
def test_forms(generator, lemma, pattern, form):
    assert form_of(generator, lemma, pattern) == form


@pytest.mark.parametrize(
    ("lemma", "pattern"),
    cases("""
    dveře N..S1; hrad VB.S...3P; dělat N..S2; hrad A.FS2; žena NNMS2; dělat VB.S...3F; 1989 N..S2; , N..S2
    pouze Dg.......2; další A.FS1....2; dva C..S1; být P.FS2
    """),
)
def test_forms_that_cannot_exist(generator, lemma, pattern):
    assert form_of(generator, lemma, pattern) is None


def test_the_tag_is_the_one_a_treebank_would_have(generator):
    assert generator.generate("být", "VpFS......N....") == Form("nebyla", "VpQW---XR-NA---", False)
    assert generator.generate("který", "P4IS1..........").tag == "P4YS1----------"
    assert generator.generate("nový", "A.IS2..........").tag == "AAIS2----1A----"


def test_says_when_it_guesses(generator):
    assert generator.generate("zorbička", "N..S3..........") == Form("zorbičce", "NNFS3-----A----", True)
    assert not generator.generate("babička", "N..S3..........").guessed


def test_a_variant_comes_only_when_asked_for(generator):
    assert form_of(generator, "být", "Vf........A...2") == "býti"
    assert form_of(generator, "být", "Vf........A...-") == "být"
    assert form_of(generator, "hrad", "NNIS7.........6") == "hradem"


def test_facts_about_lemmas(generator):
    assert generator.knows("stát", "V") and generator.knows("stát", "N") and generator.knows("tento", "P")
    assert not generator.knows("stát", "A") and not generator.knows("zorbička")
    assert [generator.gender(noun) for noun in "muž stůl kost kuře zorbička zorbisko".split()] == list("MIFNFN")
    assert all(map(generator.is_plural_only, ["dveře", "peníze", "noviny", "Čechy"]))
    assert not generator.is_plural_only("dítě")
    assert {generator.aspect(verb) for verb in "udělat dát přijít stát_se nechat vyzorbit".split()} == {"cpl"}
    assert {generator.aspect(verb) for verb in "dělat přicházet stát organizovat zorbovat".split()} == {"proc"}


def test_the_lexicon_has_no_bare_stems(generator):
    assert not any(map(generator.knows, ["Obam", "otc", "softwar", "ministerstv"]))


def test_only_an_attested_passive_counts(generator):
    assert all(map(generator.has_passive, ["testovat", "přijmout", "postavit"]))
    assert not any(map(generator.has_passive, ["existovat", "zemřít", "být", "smát_se", "zorbovat"]))


def test_derived_words(generator):
    nouns = "otec matka Obama učitelka Praha stůl vedoucí".split()
    assert list(map(generator.possessive, nouns)) == ["otcův", "matčin", "Obamův", "učitelčin", None, None, None]
    adjectives = "doplněný přijatý zorbovaný mladý".split()
    assert list(map(generator.passive_verb, adjectives)) == ["doplnit", "přijmout", "zorbovat", None]


def test_declined_pronouns_have_every_case(generator):
    pronouns = [lemma for lemma, forms in closed_classes().items() if forms[0].tag[0] == "P"]
    for lemma in pronouns:
        for gender in "M" if "kdo" in lemma else "MIFN":
            for case in "23467":
                assert generator.generate(lemma, retag(pos="P", gender=gender, number="P", case=case)), (lemma, case)


@settings(derandomize=True, max_examples=500, deadline=None)
@given(
    st.text("aeíýkrtnůvS_ -1", max_size=7),
    st.sampled_from("N. A. AC AU VB Vp Vs Vi Ve Vm Dg P. C. ..".split()),
    st.tuples(st.sampled_from(".MFXY"), st.sampled_from(".SP"), st.sampled_from(".127")).map("".join),
    st.sampled_from([".....", "....2", "....3"]),
    st.sampled_from("AN."),
)
def test_any_string_gives_a_fitting_form_or_none(generator, lemma, pos, agreement, middle, negation):
    pattern = pos + agreement + middle + negation + "...."
    result = generator.generate(lemma, pattern)
    assert result is None or (result.form and matches(result.tag, pattern))
    assert generator.gender(lemma) in "MIFN"
    assert generator.aspect(lemma) in ("cpl", "proc")
    assert generator.possessive(lemma) != ""


@pytest.mark.parametrize(
    ("tag", "pattern", "expected"),
    [
        ("VpQW---XR-AA---", "VpNP...........", True),
        ("VpQW---XR-AA---", "VpFP...........", False),
        ("NNFXX-----A----", "N.FS2..........", True),
        ("PP-S1--1-------", "P.MS1..2.......", False),
        ("PSXXXZS3-------", "PS...M.........", True),
        ("PSXXXZS3-------", "PS...F.........", False),
    ],
)
def test_matching(tag, pattern, expected):
    assert matches(tag, pattern) is expected
