"""The firings and the scoreboard as tables of text, for the window and the command alike."""

from collections.abc import Iterable, Iterator

from treeview.translate.depfix.firing import Firing
from treeview.translate.depfix.review import Review, RuleScore, Votes

FIRING_COLUMNS = ("line", "rule", "old", "new", "change", "reason", "confidence", "reference", "accepted", "mark")
SCORE_COLUMNS = (
    "Rule",
    "Firings",
    "Rejected",
    "Marked + − =",
    "Precision by marks",
    "Reference + − =",
    "Precision by reference",
    "BLEU",
    "chrF",
)


def spelled_out(firing: Firing) -> str:
    return f"{firing.old} → {firing.new or '∅'}"


def firing_rows(review: Review) -> Iterator[tuple[str, ...]]:
    yield FIRING_COLUMNS
    for row in review.rows:
        firing, (rejected, mark) = row.firing, review.decision(row)
        judged = f"{firing.confidence:.2f}", row.verdict, "no" if rejected else "yes", mark
        yield str(row.line.number), firing.rule, firing.old, firing.new, firing.change, firing.reason, *judged


def score_cells(score: RuleScore) -> tuple[str, ...]:
    effects = [f"{round(value, 2) or 0:+.2f}" for value in score.effect] if score.effect else ["", ""]
    return (
        score.rule,
        str(score.firings),
        str(score.rejected),
        *_votes(score.marked),
        *_votes(score.confirmed),
        *effects,
    )


def summary(review: Review) -> str:
    changed = sum(len(review.rejected(line)) < len(line.firings) for line in review.lines)
    text = f"{changed:,} of {len(review.lines):,} lines changed"
    if review.has_reference:
        before, after = review.scores()
        text = f"BLEU {before.bleu:.2f} → {after.bleu:.2f}, chrF {before.chrf:.2f} → {after.chrf:.2f}; {text}"
    return text


def as_tsv(rows: Iterable[Iterable[str]]) -> bytes:
    return "".join("\t".join(" ".join(cell.split()) for cell in row) + "\n" for row in rows).encode()


def _votes(votes: Votes) -> tuple[str, str]:
    counts = " / ".join(map(str, votes)) if any(votes) else ""
    low, high = votes.interval
    return counts, "" if votes.precision is None else f"{votes.precision:.0%} ({low * 100:.0f}–{high:.0%})"
