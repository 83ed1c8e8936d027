"""Whether `treeview check` agrees with the UD validator's cases, and what it says of real files."""

import argparse
from collections import Counter
from pathlib import Path

import treeview
from treeview.corpus.checking.problem import tally

# The rule that each invalid case is about, and words from the names of such cases. The first that fits counts.
REASONS = """
columns trailing-tab extra-field columns-format.
space columns-format-minimal space-in-field
empty-column /empty-field /empty-head
empty-sentence empty-sentence misplaced-comment-end
extra-blank-line extra-empty-line tanl-broken
blank-line-with-spaces pseudo-empty seemingly-empty
missing-blank-line missing-final-line
crlf non-unix
unicode-normalization unicode
misplaced-comment misplaced-comment
invalid-line invalid-line nan-id
invalid-id extra-0 invalid-word- invalid-range-format
misplaced-empty-node misindexed-empty misplaced-empty nonsequential-empty
word-order duplicate-id id-starting nonsequential-id id-sequence
reversed-range invalid-range reversed
misplaced-range misordered-multiword misplaced-range misplaced-word
range-past-end out-of-bounds
overlapping-ranges overlapping
token-column mwt-nonempty
empty-node-column not-empty-in-empty empty-node-nonempty
upos postag
feature-value ambiguous-feature lowercase-feature-value lowercase-value
feature lowercase-feature
repeated-value duplicate-value
repeated-feature duplicate-feature duplicate-layered
feature-order misordered-feature misordered-layered
enhanced-head invalid-deps-id
enhanced-order invalid-deps-order
enhanced-syntax invalid-deps
enhanced-loop self-cycle-deps
enhanced-relation uppercase-deps
relation uppercase-deprel
cycle cyclic self-cycle
head invalid-head
several-roots multiple-roots
missing-space-after missing-space-after
repeated-comment multiple-sent
missing-sent_id no-sent_id
parallel-order parallel-id
"""


def validator_cases(shared: Path) -> dict[str, str]:
    """A verdict for each. The cases of higher levels are valid on levels 1 and 2."""
    verdicts, reasons = {}, [line.split() for line in REASONS.strip().split("\n")]
    for path in sorted((shared / "data/conllu/ud-validator").glob("*/*.conllu")):
        case = f"{path.parent.name}/{path.name}"
        rules = {problem.rule for problem in treeview.check(path) if not problem.is_warning}
        if path.parent.name in ("invalid-level1", "invalid-level2"):
            wanted = next((rule for rule, *names in reasons if any(name in case for name in names)), "")
            verdicts[case] = "right" if wanted in rules else "another reason" if rules else "missed"
        else:
            verdicts[case] = "false alarm" if rules else "right"
    return verdicts


def real_files(shared: Path) -> None:
    conllu = [path for path in (shared / "data/conllu").iterdir() if path.is_file()]
    for path in sorted(conllu) + sorted(set((shared / "data/pml").iterdir()) - {shared / "data/pml/schemas"}):
        problems = treeview.check(path)
        rules = Counter(problem.rule for problem in problems if not problem.is_warning)
        print(f"{path.name:<32}{tally(problems):<30}{', '.join(rules)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"))
    shared = parser.parse_args().shared
    counts = Counter((case.partition("/")[0], verdict) for case, verdict in validator_cases(shared).items())
    for (folder, verdict), count in counts.items():
        print(f"{folder:<20}{count:>3} {verdict}")
    real_files(shared)


if __name__ == "__main__":
    main()
