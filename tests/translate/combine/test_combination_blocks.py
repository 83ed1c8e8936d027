from itertools import permutations

import pytest

import treeview
from treeview.translate import plans
from treeview.translate.combine.lattice import NOTHING, stored_lattice, stored_routes
from treeview.translate.combine.outputs import Line
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import open_scenario, switched

FLAWED = (
    "Vláda včera schválila nový zákon o kočkách.",
    "Vláda včera schválila staré zákon o daních.",
    "Vláda zítra schválila nový zákon o daních.",
)
RIGHT = "Vláda včera schválila nový zákon o daních."


def bundle_of(*texts):
    return Line(1, dict(zip("abcdefghijkl", texts, strict=False))).bundle()


def run(bundle, until="combine.sentence", off=()):
    plan = plans.plan(open_scenario("combine"), bundle)
    end = [entry.name for entry in plan.scenario].index(until) + 1
    trace = run_scenario(switched(plan.scenario, off=off)[:end], bundle)
    return bundle.zones[plan.target], [failure.message for failure in trace.failures]


def combined(*texts):
    zone, failures = run(bundle_of(*texts))
    assert not failures
    return zone["sentence"]


def slots(skeleton, *others):
    lattice = stored_lattice(run(bundle_of(skeleton, *others), "combine.confusion_networks")[0])
    [network] = (one for one in lattice.networks if lattice.outputs[one.skeleton].system == "a")
    return [{arc.key: len(arc.voters) for arc in lattice.arcs(network, slot)} for slot in network.slots]


def test_the_result_can_be_better_than_every_input():
    assert combined(*FLAWED) == RIGHT


def test_the_order_of_the_systems_does_not_matter():
    texts = ("Pes štěká na pošťáka.", "Na listonoše štěkal pes.", "Ten pes vrčí na doručovatele.")
    assert len({combined(*order) for order in permutations(texts)}) == 1


def test_outputs_are_analysed_but_not_a_reference_or_a_tree_that_is_there():
    bundle = bundle_of(*FLAWED)
    bundle.add_zone("cs", "ref", sentence=RIGHT)
    word = bundle.zone("cs", "c").add_tree("a").root.add_child({"form": "Vláda"})
    run(bundle, "combine.analyse_outputs")
    assert bundle.tree("cs", "a", "a").nodes[2]["lemma"] == "schválit"
    assert not bundle.zone("cs", "ref").trees
    assert dict(word.attributes) == {"form": "Vláda"}


def test_forms_of_one_word_are_aligned_and_an_extra_word_is_not():
    bundle = bundle_of("Vidím velkého psa.", "Dnes psi vidí.")
    run(bundle, "combine.align_outputs")
    links = {node["form"]: [other["form"] for other in node.aligned()] for node in bundle.tree("cs", "a", "a").nodes}
    assert (links["psa"], links["Vidím"], links["velkého"]) == (["psi"], ["vidí"], [])


def test_the_others_take_the_skeletons_order():
    assert slots("Petr koupil knihu", "Knihu koupil Petr") == [{"petr": 2}, {"koupil": 2}, {"knihu": 2}]


def test_what_the_skeleton_lacks_shares_one_new_slot():
    found = slots("Petr koupil knihu", "Petr koupil novou knihu", "Petr koupil novou knihu")
    assert found == [{"petr": 3}, {"koupil": 3}, {"novou": 2, "": 1}, {"knihu": 3}]


def test_every_word_of_every_output_is_in_each_network_once():
    texts = ("Aby přišel, musel bych (snad) odejít.", "Odejdu, a on přijde!", "Úplně jiná věta bez konce", "?")
    lattice = stored_lattice(run(bundle_of(*texts))[0])
    assert len(lattice.networks) == 4
    for network in lattice.networks:
        for system, output in enumerate(lattice.outputs):
            placed = [slot[system] for slot in network.slots if slot[system] != NOTHING]
            assert sorted(placed) == list(range(len(output.words)))
            assert system != network.skeleton or placed == sorted(placed)


def test_copies_of_one_output_are_less_independent_than_another():
    lattice = stored_lattice(run(bundle_of(RIGHT, RIGHT, "Kabinet přijal daňový zákon."), "combine.join_networks")[0])
    independence = {output.system: row[0] for output, row in zip(lattice.outputs, lattice.traits, strict=True)}
    assert independence["a"] == independence["b"] < 0 < independence["c"]


def chances(*texts):
    return stored_lattice(run(bundle_of(*texts), "combine.join_networks")[0]).ngram_chances()


def test_an_ngram_is_the_likelier_the_more_systems_have_it_and_the_shorter_it_is():
    found = chances(*FLAWED)
    assert 1 > found["zákon",] > found["daních",] > found["kočkách",] > 0
    assert found["zákon", "o"] > found["nový", "zákon", "o", "daních"] > found["staré", "zákon", "o", "daních"]


def test_the_models_decide_where_the_votes_are_tied():
    texts = ("Nový zákony začnou platit v příštím roce.", "Nové zákony začnou platit v příštím rok.")
    assert combined(*texts) == "Nové zákony začnou platit v příštím roce."


def test_each_network_has_a_path_and_the_best_comes_first():
    zone, _ = run(bundle_of(*FLAWED), "combine.best_path")
    scores = [score for score, _ in stored_routes(zone, stored_lattice(zone))]
    assert len(scores) == 3 and scores == sorted(scores, reverse=True)
    assert not zone["sentence"]


@pytest.mark.parametrize(
    ("off", "message"),
    [
        ("combine.confusion_networks", "not built"),
        ("combine.join_networks", "not joined"),
        ("combine.best_path", "no path"),
    ],
)
def test_a_block_says_which_earlier_step_is_missing(off, message):
    assert message in run(bundle_of(*FLAWED), off=[off])[1][0]


def test_a_second_run_leaves_the_first_result_alone_and_does_not_count_it():
    bundle = bundle_of(*FLAWED)
    first, second = run(bundle)[0], run(bundle)[0]
    assert first is not second and len(stored_lattice(second).outputs) == 3


@pytest.mark.parametrize(
    "text",
    [
        "„Přijdu,“ řekl (asi v 10:30) pan J. Novák z firmy e-Shop, s. r. o.",
        'Řekl: "Stojí to 3,5 mil. Kč, tj. 12 % z 1 000 000." Pak odešel...',
        "iPhone – a co by ne? – stojí $500/kus; viz www.example.cz/a?b=1.",
        "Kdybych to věděl, abys nemusel, tak O'Brien nepřijde.",
        "„Ano“, řekla a dodala: „Je to ‚skoro‘ hotové.“",
        'konec citace," dodal',
        "Verze .NET a ráže .22 :-)",
        "?",
    ],
)
def test_what_all_systems_write_comes_out_unchanged(text):
    assert combined(text, text, text) == text


def test_quotes_and_spaces_follow_the_majority():
    texts = ("„Ano,“ řekl starosta města.", "„Ano,“ řekl starosta.", '" Ano , " řekl starosta města .')
    assert combined(*texts) == "„Ano,“ řekl starosta města."
    assert combined('"Ano," řekl.', "&quot;Ano,&quot; řekl.", "„Ano,“ řekl.") == '"Ano," řekl.'


def test_quotes_stay_straight_against_a_bare_majority():
    assert combined(*["„Ano,“ řekl."] * 3, *['"Ano," řekl.'] * 2) == '"Ano," řekl.'


def test_a_word_that_leaves_or_takes_the_first_place_changes_its_capital():
    assert combined("Ta vláda to ví.", "Vláda to ví.", "Vláda to ví.", "A vláda to ví.") == "Vláda to ví."
    assert combined("Dnes prší v Praze.", "Prší v Praze.", "Dnes prší v Praze.") == "Dnes prší v Praze."


def test_brackets_stay_in_pairs():
    text = combined(
        "Firma (a banka) roste.", "Firma (a banka roste.", "Firma a banka roste (rychle).", "Firma a banka roste."
    )
    assert text.count("(") == text.count(")")


def test_a_dozen_systems_are_combined_and_blank_outputs_have_no_vote():
    systems = {str(number): [text, "", "  "] for number, text in enumerate(FLAWED * 4)} | {"mute": ["", "Ahoj!", ""]}
    assert treeview.combine_lines(systems) == [RIGHT, "Ahoj!", ""]
