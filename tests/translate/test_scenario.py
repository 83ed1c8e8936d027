import pytest

from treeview.model import Document, ZoneName
from treeview.translate import plans
from treeview.translate.block import block, blocks
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import ScenarioError, open_scenario, parse_scenario, read_scenario, switched


@pytest.fixture
def typed_block():
    calls = []

    @block("test.typed")
    def typed(zone, run, share=0.5, most=3, strict=False, word=""):
        calls.append((share, most, strict, word))

    yield calls
    del blocks()["test.typed"]


def test_parameters_arrive_in_the_types_of_their_defaults_and_a_block_that_is_off_does_not_run(typed_block):
    scenario = parse_scenario('[A] en\ntest.typed share=1 most=2 strict=yes word="a #b"  # c\noff test.typed word=#Neg')
    assert len(run_scenario(scenario, Document().add_bundle()).steps) == 2
    run_scenario(switched(scenario, on=["test.typed"])[1:], Document().add_bundle())
    assert typed_block == [(1.0, 2, True, "a #b"), (0.5, 3, False, "#Neg")]


def test_a_scenario_builds_on_one_that_it_includes(typed_block):
    recipe = read_scenario("include translate\nafter synthesis.copy_tree test.typed\nwithout synthesis.clitics")
    scenario = plans.sample(recipe).scenario
    at = [entry.name for entry in scenario].index("test.typed")
    assert (scenario[at - 1].name, scenario[at].zone) == ("synthesis.copy_tree", plans.TARGET)
    assert [entry.off for entry in scenario if entry.name == "synthesis.clitics"] == [True]


def test_a_file_that_includes_itself_is_refused(tmp_path):
    (tmp_path / "one.scen").write_text("include two")
    (tmp_path / "two.scen").write_text("\ninclude one.scen")
    with pytest.raises(ScenarioError, match=r"two\.scen:2: one\.scen includes itself"):
        open_scenario(tmp_path / "one.scen")


@pytest.mark.parametrize("name", ["translate", "depfix", "roundtrip", "analysis"])
@pytest.mark.parametrize("off", [[], ["analysis.names"], ["synthesis.clitics", "depfix.sentence"]])
def test_a_plan_reads_back_from_its_text(name, off):
    plan = plans.sample(open_scenario(name))
    plan = plan._replace(scenario=switched(plan.scenario, off=off))
    assert plans.sample(read_scenario(plan.text())).scenario == plan.scenario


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
        ("[A] en\nanalysis.tokenise", "mine:2: .*did you mean analysis.tokenize"),
        ("[A] en\nanalysis.tag colour=red", "mine:2: analysis.tag has no parameter colour; it has source"),
        ("[A] en\ntransfer.copy_tree", "mine:2: transfer.copy_tree needs the parameter source"),
        ("[A] en\ntest.typed share=most", "mine:2: share must be a number"),
        ('[A] en\ntest.typed word="open', "mine:2: a quotation mark"),
        ("[A] $zone", r"mine:1: \$zone has no value"),
        ("[A]", "mine:1: a stage is written"),
        ("from mars", "mine:1: “from”"),
        ("include nothing", "mine:1: there is no scenario nothing"),
        ("after analysis.tag analysis.parse", "mine:1: analysis.tag is not among"),
    ],
)
def test_a_bad_scenario_names_line_and_cause(typed_block, text, message):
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
