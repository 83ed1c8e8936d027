"""Our t-trees against a treebank's, from its own a-trees: formemes and grammatemes on CzEng, functors on PDT."""

import argparse
import time
from collections import Counter, defaultdict
from pathlib import Path

from training.functors.examples import czeng_files, examples, pdt_files, rebuilt
from training.functors.fitting import fit
from treeview.io import load
from treeview.model import Document
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import load_scenario

FOLDS = 7
COMPARED = ("formeme", "t_lemma", "nodetype", "functor")
Pairs = Counter[tuple[str, str]]


def report(title: str, pairs: Pairs) -> None:
    wrong = Counter({f"{gold} as {found or 'none'}": n for (gold, found), n in pairs.items() if gold != found})
    confusions = ", ".join(f"{confusion} {count}" for confusion, count in wrong.most_common(5))
    print(f"{title}: {1 - wrong.total() / pairs.total():.1%} of {pairs.total():,}; confusions: {confusions or 'none'}")


def czeng(files: list[Path], language: str) -> None:
    """A node that we lack counts as wrong, and a grammateme is compared wherever CzEng has it."""
    pairs: defaultdict[str, Pairs] = defaultdict(Counter)
    for theirs, ours in (pair for path in files for pair in rebuilt(path, language)):
        for key in (*COMPARED, *(key for key in theirs.attributes if key.startswith("gram/"))):
            pairs[key][theirs[key], ours[key] if ours else "no node"] += 1
    grammatemes = sorted(key for key in pairs if key.startswith("gram/"))
    # The Czech classifier has learned from these functors, so agreeing with them would show nothing.
    for key in (*(COMPARED if language == "en" else COMPARED[:-1]), *grammatemes):
        report(f"{language} {key}", pairs[key])
    report(f"{language} all grammatemes", sum((pairs[key] for key in grammatemes), Pairs()))


def functors(data: Path) -> None:
    """Cross-validation by file, so that each document is labelled by a classifier that never saw it."""
    documents = [examples(path) for path in pdt_files(data)]
    automatic = [example for path in czeng_files(data) for example in examples(path)]
    pairs = Pairs()
    for fold in range(FOLDS):
        model = fit([e for at, document in enumerate(documents) if at % FOLDS != fold for e in document], automatic)
        for gold, rule, features in (example for document in documents[fold::FOLDS] for example in document):
            pairs[gold, model.predict(rule, features) if features else rule or "no node"] += 1
    report("PDT functors, rules alone", Counter((e.gold, e.rule or "no node") for doc in documents for e in doc))
    report("PDT functors, held out", pairs)


def speed(data: Path, language: str) -> None:
    """From the UD tree on; `benchmarks.analysis` times the whole way from text."""
    gold = load(data / "conllu" / f"{language}_pud-dev.conllu")
    bundles = [Document.restore(bundle.snapshot(), history=False) for bundle in gold]
    scenario = load_scenario("a-layer", zone=language) + load_scenario("t-layer", zone=language)
    words, started = sum(len(bundle.tree(language, "a").nodes) for bundle in bundles), time.process_time()
    failures = sum(len(run_scenario(scenario, bundle).failures) for bundle in bundles)
    rate = words / (time.process_time() - started)
    print(f"{language} UD trees to t-trees: {rate:,.0f} words a second on one core, {failures} failures")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--czeng", type=Path, nargs="+", help="other CzEng files to compare with")
    arguments = parser.parse_args()
    data = arguments.shared / "data"
    for language in ("cs", "en"):
        czeng(arguments.czeng or czeng_files(data), language)
        speed(data, language)
    functors(data)


if __name__ == "__main__":
    main()
