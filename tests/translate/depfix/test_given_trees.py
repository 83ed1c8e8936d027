"""Blocks that wait for a mistake of the tagger or the parser, which these tests put into the tree."""

from treeview.model import Document
from treeview.translate import plans
from treeview.translate.runner import run_scenario


def before(block, english, czech):
    """The Czech words as the block would find them, and a function that runs it and returns its changes."""
    bundle = Document().add_bundle()
    bundle.add_zone("en", sentence=english)
    zone = bundle.add_zone("cs", "tst", sentence=czech)
    scenario = plans.post_editing(bundle).scenario
    at = [entry.name for entry in scenario].index(block)
    run_scenario(scenario[:at], bundle)

    def run():
        [step] = run_scenario(scenario[at : at + 1], bundle).steps
        return step.changes

    return {node["form"]: node for node in zone.trees["a"].nodes}, run


def test_a_noun_is_retagged_to_the_case_of_its_preposition():
    words, run = before("depfix.prepositional_case", "We went to the station.", "Šli jsme k nádraží.")
    assert not run()
    words["nádraží"]["tag"] = "NNNS1-----A----"
    run()
    assert words["nádraží"]["tag"] == "NNNS3-----A----"


def test_a_preposition_is_retagged_where_its_noun_cannot_be():
    words, run = before("depfix.prepositional_case", "We went up the mountain.", "Šli jsme na horu.")
    words["na"]["tag"] = "RR--6----------"
    run()
    assert (words["na"]["tag"][4], words["horu"]["tag"][4]) == ("4", "4")


def test_a_childless_preposition_adopts_its_noun():
    words, run = before("depfix.childless_preposition", "They spoke about politics.", "Mluvili o politice.")
    assert not run()
    words["politice"].parent = words["Mluvili"]
    run()
    assert words["politice"].parent is words["o"]


def test_the_children_of_an_auxiliary_pass_to_the_main_verb():
    words, run = before("depfix.auxiliary_children", "The children will sing.", "Děti budou zpívat.")
    assert not run()
    words["Děti"].parent = words["budou"]
    run()
    assert words["Děti"].parent is words["zpívat"]


def test_a_genitive_moves_behind_its_noun():
    words, run = before("depfix.genitive_order", "The school director came.", "Přišel ředitel školy.")
    assert not run()
    words["školy"].move_before(words["ředitel"])
    words["školy"].tree.zone["roughness"] = "5"
    words["školy"]["no_space_after"], words["ředitel"]["no_space_after"] = "", "1"
    run()
    assert words["školy"].tree.text() == "Přišel ředitel školy."


def test_a_broken_line_is_rougher_than_a_sound_one():
    def roughness(czech):
        words, run = before("depfix.roughness", "The old women from our village sang a new song.", czech)
        run()
        return float(words["."].tree.zone["roughness"])

    assert roughness("Staré ženy z naší vesnice zpívaly novou píseň.") < 0
    assert roughness("Starý ženy z náš village zpíval nová píseň.") > 2
