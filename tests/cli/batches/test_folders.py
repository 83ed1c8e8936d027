"""A folder into a folder: names, failures and resuming."""

import os
from pathlib import Path

import pytest

import treeview
from treeview.cli import main

DOGS = "1\tDogs\tdog\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\tbark\tbark\tVERB\tVBP\t_\t0\troot\t_\t_\n"


@pytest.fixture
def translate(bench):
    def translate(*more, jobs=1):
        """The exit status, and the lines that were worked on."""
        bench.forget()
        status = main(["translate", "in", "-o", "out", *bench.shout, "--jobs", str(jobs), *more])
        return status, [text for _, text in bench.seen()]

    bench.write("in/2.en", "two")
    bench.write("in/10.en", "ten")
    return translate


def test_files_keep_their_names_and_order(bench, translate):
    bench.write("in/empty.en")
    bench.write("in/more/1.txt", "a", "", "b")
    bench.write("in/.hidden", "no")
    assert translate() == (0, ["two", "ten", "a", "b"])
    assert bench.read("out") == {"2.en": "TWO!\n", "10.en": "TEN!\n", "empty.en": "", "more/1.txt": "A!\n\nB!\n"}


def test_short_files_share_one_pool(bench, translate):
    for number in range(11, 60):
        bench.write(f"in/{number}.en", number, "x")
    assert translate(jobs=2)[0] == 0
    processes = {int(pid) for pid, _ in bench.seen()}
    assert len(processes) <= 2
    assert os.getpid() not in processes
    assert all(bench.read("out")[f"{number}.en"] == f"{number}!\nX!\n" for number in range(11, 60))


def test_a_killed_run_resumes_after_its_last_finished_file(bench, translate, capsys):
    bench.write("in/5.en", "five", "wait")
    process = bench.start("translate", "in", "-o", "out", *bench.shout, "--jobs", "1")
    bench.await_line("wait")
    assert translate() == (1, [])
    assert "another run is writing" in capsys.readouterr().err
    process.kill()
    process.wait()
    assert [name for name in bench.read("out") if not name.endswith(".part")] == ["2.en"]
    bench.write("go")
    assert translate() == (0, ["five", "wait", "ten"])
    assert bench.read("out") == {"2.en": "TWO!\n", "5.en": "FIVE!\nWAIT!\n", "10.en": "TEN!\n"}


def test_only_what_is_stale_is_done_again(bench, translate):
    translate()
    os.utime("in/2.en", (1, 1))
    assert translate(jobs=2) == (0, [])
    bench.write("in/2.en", "too")
    os.utime("in/2.en", (1, 1))
    assert translate() == (0, ["too"])
    bench.write("out/10.en", "tampered")
    Path("out/2.en").unlink()
    assert translate() == (0, ["too", "ten"])
    bench.write("shout.scen", "from english text", "[Shout] $target", "mine.shout mark=?")
    assert translate() == (0, ["too", "ten"])
    bench.write("mine.py", Path("mine.py").read_text().replace("upper", "title"))
    translate()
    assert bench.read("out")["2.en"] == "Too?\n"
    translate("--off", "mine.shout")
    assert bench.read("out")["2.en"] == "too\n"


def test_retrained_models_make_every_output_stale(bench, translate):
    bench.write("models/tree/counts", "1")
    translate("--models", "models")
    assert translate("--models", "models") == (0, [])
    bench.write("models/tree/counts", "2")
    assert translate("--models", "models") == (0, ["two", "ten"])


def test_a_failing_file_costs_only_itself_and_is_tried_again(bench, translate, capsys):
    Path("in/3.en").write_bytes(b"caf\xe9\n")
    bench.write("in/4.en", "fail", "four")
    bench.write("in/5.en", "five")
    Path("out/5.en").mkdir(parents=True)
    assert translate()[0] == 1
    blamed = [line.partition(": ")[0] for line in capsys.readouterr().err.splitlines()]
    assert blamed == [str(Path(name)) for name in ("in/3.en:1", "in/4.en:1", "out/5.en")]
    assert bench.read("out") == {"2.en": "TWO!\n", "4.en": "fail\nFOUR!\n", "10.en": "TEN!\n"}
    assert translate() == (1, ["fail", "four"])


def test_a_file_that_kills_its_worker_costs_only_itself(bench, translate, capsys):
    bench.write("in/3.en", "crash", *["a"] * 60)
    assert translate(jobs=2)[0] == 1
    assert capsys.readouterr().err.startswith(f"{Path('in/3.en')}: a worker process ended")
    assert bench.read("out") == {"2.en": "TWO!\n", "10.en": "TEN!\n"}


def test_folders_are_paired_by_name(bench, capsys):
    for name in ("en/a.en", "mt/a.cs", "en/alone.en", "mt/orphan.cs"):
        bench.write(name, name)
    assert main(["depfix", "en", "mt", "-o", "out", *bench.fix]) == 1
    assert bench.read("out") == {"a.cs": "EN/A.EN!\n"}
    assert [Path(line.partition(": ")[0]).name for line in capsys.readouterr().err.splitlines()] == [
        "alone.en",
        "orphan.cs",
    ]


def test_systems_are_combined_folder_by_folder(bench):
    for system, text in {"alfa": "Pes spí doma.", "beta": "Pes spí doma.", "gama": "Pes doma spát."}.items():
        bench.write(f"{system}/a.cs", text)
    assert main(["combine", "gama", "alfa", "beta", "-o", "out"]) == 0
    assert bench.read("out") == {"a.cs": "Pes spí doma.\n"}


def test_a_suffix_chooses_the_format(translate):
    assert translate("--suffix", ".treex.gz")[0] == 0
    assert treeview.load("out/2.en.treex.gz")[0].zones["cs", "tst"]["sentence"] == "TWO!"


def test_an_output_folder_inside_the_input_is_no_input(bench, translate):
    for _ in range(2):
        assert main(["translate", "in", "-o", "in/out", *bench.shout]) == 0
    assert sorted(bench.read("in/out")) == ["10.en", "2.en"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("in -o in", "a folder of their own"),
        ("in", "-o must name one too"),
        ("in -o out.cs", "-o must name one too"),
        ("in -o out --trace t.jsonl", "--trace goes with one output"),
        ("in/2.en --suffix .cs", "--suffix goes with a folder"),
    ],
)
def test_what_cannot_work_is_refused(bench, translate, capsys, words, message):
    assert (main(["translate", *words.split(), *bench.shout]), bench.seen()) == (1, [])
    assert message in capsys.readouterr().err


def test_treebanks_go_file_by_file_or_into_one_file(bench, capsys):
    for name in ("in/a.en.conllu", "in/b.en.conllu", "in/README.txt"):
        bench.write(name, DOGS)
    run = ["run", "rename.scen", "in", "--blocks", "mine.py", "-o"]
    assert main([*run, "out"]) == main([*run, "all.treex"]) == 0
    assert bench.read("out") == dict.fromkeys(["a.en.conllu", "b.en.conllu"], DOGS.replace("dog", "hound") + "\n")
    assert [bundle.tree("en", "a").nodes[0]["lemma"] for bundle in treeview.load("all.treex")] == ["hound"] * 2
    assert main(["search", "pattern { X [lemma=hound] }", "out"]) == 0
    places = [line.split("\t")[0] for line in capsys.readouterr().out.splitlines()]
    assert places == [f"{Path('out', name)}.en.conllu:1" for name in "ab"]


def test_texts_are_analysed_into_treex(bench):
    bench.write("in/a.en", "Dogs bark.")
    assert main(["analyse", "in", "-o", "out"]) == 0
    assert [node["t_lemma"] for node in treeview.load("out/a.en.treex.gz")[0].tree("en", "t").nodes] == ["dog", "bark"]
