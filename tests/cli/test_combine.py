import pytest

import treeview
from treeview.cli import main
from treeview.translate.combine.lattice import stored_lattice, stored_routes

SYSTEMS = {
    "alfa": ["Vláda včera schválila nový zákon o kočkách.", "Pes spí na zahradě."],
    "beta": ["Vláda včera schválila staré zákon o daních.", "Pes spí na zahradě."],
    "gama": ["Vláda zítra schválila nový zákon o daních.", "Hafan chrní na dvorku."],
}
RESULT = "Vláda včera schválila nový zákon o daních.\nPes spí na zahradě.\n"
FILES = [f"{name}.cs" for name in SYSTEMS]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, lines in SYSTEMS.items():
        (tmp_path / f"{name}.cs").write_text("\n".join(lines) + "\n", "utf-8")
    return tmp_path


def combine(*arguments):
    return main(["combine", *arguments, "--jobs", "1"])


def test_files_as_people_save_them_are_combined(folder):
    (folder / "alfa.cs").write_text("\n".join(SYSTEMS["alfa"]), "utf-8-sig", newline="\r\n")
    assert combine(*FILES, "-o", "out.cs") == 0
    assert (folder / "out.cs").read_text("utf-8") == RESULT


def test_a_treex_file_keeps_the_trees_and_the_networks():
    assert combine(*FILES, "-o", "out.treex.gz") == 0
    assert not treeview.check("out.treex.gz")
    bundle = treeview.load("out.treex.gz")[0]
    zone = bundle.zone("cs", "tst")
    _, route = stored_routes(zone, stored_lattice(zone))[0]
    assert " ".join(arc.key for arc in route.arcs if arc.key) == "vláda včera schválila nový zákon o daních ."
    assert bundle.tree("cs", "a", "beta").nodes[0].aligned()


def test_depfix_can_follow(folder, capsys):
    for name in ("x.cs", "y.cs"):
        (folder / name).write_text("Pes spí na velké zahrada.\n", "utf-8")
    (folder / "source.en").write_text("The dog sleeps in a big garden.\n")
    assert combine("x.cs", "y.cs", "--source", "source.en", "--depfix") == 0
    assert capsys.readouterr().out == "Pes spí na velké zahradě.\n"


def test_tuning_learns_which_system_to_trust_by_name_or_by_place(folder, capsys):
    things = "dům strom most hrad park les vlak stůl obraz plot".split()
    for name, text in (("alfa", "Vidím tam {}."), ("beta", "Vidím tam {}."), ("gama", "Právě jsem spatřil ten {}.")):
        (folder / f"{name}.cs").write_text("".join(text.format(thing) + "\n" for thing in things), "utf-8")
    wanted = (folder / "gama.cs").read_text("utf-8")
    (folder / "ref.cs").write_text(wanted, "utf-8")
    assert combine(*FILES, "--tune", "ref.cs", "-o", "my $et.weights") == 0
    assert "100.00 tuned" in capsys.readouterr().out
    assert combine(*reversed(FILES), "--weights", "my $et.weights") == 0
    assert capsys.readouterr().out == wanted
    for number, name in enumerate(FILES):
        (folder / name).rename(f"{number}.cs")
    assert combine("0.cs", "1.cs", "2.cs", "--weights", "my $et.weights") == 0
    assert capsys.readouterr().out == wanted
    assert combine("0.cs", "1.cs", "--weights", "my $et.weights") == 1
    assert "tuned on alfa, beta, gama" in capsys.readouterr().err


def test_sempos_gives_credit_for_the_right_words_in_other_forms(tmp_path):
    systems = {"alfa": ["Vláda schvaluje nové zákony."], "beta": ["Kabinet přijal starou vyhlášku."]}
    reference = ["Nový zákon vlády schvalovaly"]
    by_words, by_lemmas = (
        treeview.tune_combination(systems, reference, tmp_path / "w", metric) for metric in ("bleu", "sempos-bleu")
    )
    assert by_lemmas.metric == "SemPOS+BLEU"
    assert by_lemmas.inputs["alfa"] > 40 > 10 > max(by_lemmas.inputs["beta"], by_words.inputs["alfa"])


def test_a_line_that_is_too_long_costs_only_itself(folder, capsys):
    (folder / "gama.cs").write_text("slovo " * 5000 + "\nPes spí.\n", "utf-8")
    assert combine(*FILES) == 1
    out, error = capsys.readouterr()
    assert out == "\n".join(SYSTEMS["alfa"]) + "\n"
    assert "alfa.cs:1: " in error and "30,000" in error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["alfa.cs"], "2 to 30 systems"),
        (["alfa.cs", "alfa.cs"], "named twice"),
        (["alfa.cs", "none.cs"], "none.cs"),
        (["alfa.cs", "short.cs"], "short.cs: it has 1 lines, but alfa.cs has 2"),
        ([*FILES, "-o", "beta.cs"], "would replace an input"),
        ([*FILES, "--depfix"], "needs the English text"),
        ([*FILES, "--tune", "short.cs"], "--tune needs -o"),
        ([*FILES, "--tune", "short.cs", "-o", "w"], "short.cs: it has 1 lines"),
        ([*FILES, "--weights", "short.cs"], "not weights for combine"),
        ([*FILES, "--scenario", "translate"], "cannot combine"),
    ],
)
def test_mistakes_are_named(folder, capsys, arguments, message):
    (folder / "short.cs").write_text("Jedna.\n")
    assert combine(*arguments) == 1
    assert message in capsys.readouterr().err
