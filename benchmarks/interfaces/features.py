"""The table of features. An interface offers one if its module has a function with the name of the feature's `job`."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks.interfaces import inputs, proofs
from benchmarks.interfaces.inputs import CONLLU, FAULTY, TREEX, Maker

UD_QUERY = "pattern { V [upos=VERB]; V -[obj]-> O; O << V }"
DEEP_QUERY = "pattern { E [lang=en, formeme=n:of+X]; C [lang=cs, formeme<>n:2]; E -[@align]-> C }"
TO_REPLACE, REPLACED_KEY, REPLACEMENT = "pattern { X [lemma=be, upos=AUX] }", "X.upos", "VERB"
EDITED = 5  # the sentence, from 0, whose first word gets a new lemma
SWITCHED = "synthesis.vocalization"
SCHEDULER = "BENCHMARK_SCHEDULER"  # the variable of the environment that has the local cluster's address
LIBRARIES = ("lxml", "udapi", "conllu", "udtools")
INTERFACES = ("window", "command", "python")


class Size(NamedTuple):
    make: Maker
    small: int
    large: int
    unit: str


class Feature(NamedTuple):
    name: str
    job: str
    size: Size
    file: str = ""  # the treebank that is open in the window, or named to the others
    given: str = ""  # a query, a scenario, or the name of a node
    output: str = ""  # without one, the job returns its own proof: a count or a score
    proof: Callable[[Path], object] = proofs.digest
    peers: tuple[str, ...] = ()


def pairs(copies: int) -> Size:
    return Size(inputs.pairs, inputs.PAIRS, inputs.PAIRS * copies, "pairs")


def sentences(copies: int, make: Maker = inputs.sentences) -> Size:
    return Size(make, inputs.SENTENCES, inputs.SENTENCES * copies, "sentences")


def lines(large: int) -> Size:
    return Size(inputs.text, 10, large, "lines")


NOTHING = Size(inputs.nothing, 0, 0, "")
FEATURES = [
    Feature("help", "help", NOTHING),
    Feature("open Treex", "open_last", pairs(24), TREEX, peers=("lxml",)),
    Feature("open CoNLL-U", "open_last", sentences(100), CONLLU, peers=("udapi", "conllu")),
    Feature("visit Treex", "visit", pairs(24), TREEX, peers=("lxml",)),
    Feature("visit CoNLL-U", "visit", sentences(100), CONLLU, peers=("udapi", "conllu")),
    Feature("edit Treex", "edit", pairs(24), TREEX, "cs:a:1", "out.treex.gz", proofs.edited, ("lxml",)),
    Feature("edit CoNLL-U", "edit", sentences(100), CONLLU, "en:a:1", "out.conllu", proofs.edited, ("udapi", "conllu")),
    Feature("convert", "convert", sentences(10), CONLLU, output="out.treex.gz"),
    Feature("check Treex", "check", pairs(5), TREEX),
    Feature("check CoNLL-U", "check", sentences(10, inputs.annotations), FAULTY, peers=("udtools",)),
    Feature("check an edit", "recheck", sentences(100), CONLLU),
    Feature("search words", "words", sentences(100), CONLLU, "govern"),
    Feature("search Treex", "search", pairs(24), TREEX, DEEP_QUERY, peers=("lxml",)),
    Feature("search CoNLL-U", "search", sentences(100), CONLLU, UD_QUERY, peers=("udapi",)),
    Feature("replace", "replace", sentences(10), CONLLU, output="out.conllu", peers=("udapi",)),
    Feature("divergences", "divergences", pairs(6), TREEX),
    Feature("diff", "diff", sentences(6, inputs.annotations), CONLLU),
    Feature("render", "render", pairs(24), TREEX, output="out.png", proof=proofs.picture),
    Feature("slides", "slides", Size(inputs.sentence, 8, 40, "words"), output="out.pdf", proof=proofs.pages),
    Feature("exercise", "exercise", pairs(3), TREEX, output="out.treex", proof=proofs.blanks),
    Feature("mark", "mark", Size(inputs.answers, 3, 60, "students"), output="out.csv"),
    Feature("analyse", "analyse", lines(150), output="out.treex.gz"),
    Feature("align", "align", lines(200), output="out.txt"),
    Feature("suggest", "suggest", pairs(24), TREEX),
    Feature("unlikely", "unlikely", pairs(3), TREEX),
    Feature("translate", "translate", lines(150), given="translate", output="out.cs"),
    Feature("translate by stsg", "translate", lines(100), given="stsg", output="out.cs"),
    Feature("translate by two-step", "translate", lines(100), given="two-step", output="out.cs"),
    Feature("depfix", "depfix", lines(150), output="out.cs"),
    Feature("depfix review", "review", lines(100)),
    Feature("combine", "combine", lines(100), output="out.cs"),
    Feature("combine tuning", "tune", lines(50), output="out.weights"),
    Feature("score", "score", lines(100)),
    Feature("score a switch", "switch", lines(100)),
    Feature("run", "run", sentences(4), CONLLU, output="out.conllu"),
    Feature("run on a cluster", "cluster", sentences(4), CONLLU, output="out.conllu"),
    Feature("test", "test", Size(inputs.cases, 5, 60, "cases")),
    Feature("train", "train", pairs(2), TREEX, output="models", proof=proofs.models),
    Feature("blocks", "blocks", sentences(1)),
    Feature("desktop", "desktop", NOTHING, output="applications/treeview.desktop"),
]


def named(name: str) -> Feature:
    return next(feature for feature in FEATURES if feature.name == name)
