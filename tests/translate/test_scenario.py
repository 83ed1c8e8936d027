import pytest

from treeview.model import Document, ZoneName
from treeview.translate import plans
from treeview.translate.block import block, blocks
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import ScenarioError, parse_scenario


def test_stages_zones_parameters_and_languages():
    text = "[$language things] $zone  # a comment\nanalysis.tag source=$other\nanalysis.modals\n"
    [entry] = parse_scenario(text, zone="cs_tst", other="en")
    assert (entry.stage, entry.zone, entry.parameters) == ("Czech things", ("cs", "tst"), (("source", "en"),))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[A] en\nanalysis.nothing", "mine:2: there is no block"),
        ("analysis.tag", "mine:1: a stage"),
        ("[A] en\n\nanalysis.tag source", "mine:3: parameters"),
    ],
)
def test_a_bad_scenario_names_line_and_cause(text, message):
    with pytest.raises(ScenarioError, match=message):
        parse_scenario(text, "mine")


@pytest.fixture
def failing_block():
    @block("test.fail")
    def fail(zone, run):
        zone["sentence"] = "spoiled"
        raise ValueError("on purpose")

    yield
    del blocks()["test.fail"]


@pytest.mark.parametrize("keep_going", [False, True])
def test_a_block_that_raises_costs_only_its_step(failing_block, keep_going):
    bundle = Document().add_bundle()
    zone = bundle.add_zone("en", sentence="Dogs bark.")
    trace = run_scenario(parse_scenario("[A] en\ntest.fail\nanalysis.tokenize"), bundle, keep_going=keep_going)
    assert [failure[:2] for failure in trace.failures] == [("test.fail", "ValueError: on purpose")]
    assert (zone["sentence"], "a" in zone.trees) == ("Dogs bark.", keep_going)


def test_a_second_translation_gets_a_zone_of_its_own():
    bundle = Document().add_bundle()
    bundle.add_zone("en", sentence="Dogs bark.")
    run_scenario(plans.translation(bundle).scenario, bundle)
    assert plans.translation(bundle).target == ZoneName("cs", "tst2")


def test_translation_needs_english():
    bundle = Document().add_bundle()
    bundle.add_zone("cs", sentence="Psi štěkají.")
    with pytest.raises(ScenarioError, match="no English text"):
        plans.translation(bundle)
