"""An evaluation in words and figures, for the window and the command alike."""

from collections.abc import Iterator, Sequence

from treeview.translate.metrics.bootstrap import LEVEL, RESAMPLES, Difference, Estimate
from treeview.translate.metrics.evaluation import CHRF, NIST, Comparison, Evaluation, Sentence
from treeview.translate.metrics.words import Word, marked

VERDICTS = ("better", "worse", "same")
OOV, UNTRANSLATED, REFERENCE = "OOV", "Untranslated", "(reference)"


def figure(metric: str, value: float, sign: str = "") -> str:
    """NIST runs to about 10, not to 100."""
    return f"{value:{sign}.{3 if metric == NIST else 2}f}"


def with_margin(metric: str, score: Estimate) -> str:
    return f"{figure(metric, score.value)} ±{figure(metric, (score.high - score.low) / 2)}"


def interval(metric: str, of: Estimate | Difference) -> str:
    sign = "+" * isinstance(of, Difference)
    return f"{figure(metric, of.low, sign)} to {figure(metric, of.high, sign)}"


def significance(difference: Difference) -> str:
    verdict = "significantly better" if difference.value > 0 else "significantly worse"
    return verdict if difference.is_significant else "not significant"


def changes(evaluation: Evaluation, comparison: Comparison) -> str:
    text = f"{len(comparison.changed):,} of {len(evaluation.texts.reference):,} sentences changed"
    shares = ", ".join(f"{comparison.share(verdict):.0f}% {verdict}" for verdict in VERDICTS)
    return f"{text}: {shares}" if comparison.changed else text


def score_table(evaluation: Evaluation) -> list[list[str]]:
    """The heading, a row for each system, and the reference's own out-of-vocabulary rate."""
    has_source = evaluation.texts.source is not None
    rows = [["System", *evaluation.metrics, OOV, *[UNTRANSLATED] * has_source]]
    for system in evaluation.systems:
        scores = [with_margin(*scored) for scored in evaluation.scores(system).items()]
        rows.append([system, *scores, *(f"{rate:.2f}%" for rate in evaluation.unknown[system] if rate is not None)])
    usual = f"{evaluation.unknown_in_reference:.2f}%"
    return [*rows, [REFERENCE, *[""] * len(evaluation.metrics), usual, *[""] * has_source]]


def sentence_words(evaluation: Evaluation, sentence: Sentence) -> tuple[list[Word], list[Word], list[Word]]:
    """Before, after, and the reference, in which a confirmed word is one that either translation has."""
    _, before, after, _ = sentence
    reference = evaluation.texts.reference[sentence.number - 1]
    return (
        marked(before, [reference], after),
        marked(after, [reference], before),
        marked(reference, [before, after], reference),
    )


def comparisons(evaluation: Evaluation, baseline: str) -> list[Comparison]:
    return [evaluation.compare(baseline, system) for system in evaluation.systems if system != baseline]


def as_text(evaluation: Evaluation, baseline: str, title: str = "", listed: int = 0) -> str:
    """Fit for a commit message. It lists that many of the greatest losses, and of the greatest gains."""
    lines = [*[title, ""] * bool(title), *_aligned(score_table(evaluation))]
    for comparison in comparisons(evaluation, baseline):
        old, new = evaluation.scores(baseline), evaluation.scores(comparison.system)
        lines += ["", f"{baseline} → {comparison.system}: {changes(evaluation, comparison)}"]
        lines += _aligned(
            [
                [
                    f"  {metric}",
                    f"{figure(metric, old[metric].value)} → {figure(metric, new[metric].value)}",
                    f"{figure(metric, difference.value, '+')} ({interval(metric, difference)})",
                    f"p={difference.p:.3f}",
                    significance(difference),
                ]
                for metric, difference in comparison.differences.items()
            ]
        )
        losses = comparison.changed[:listed]
        for sentence in losses + comparison.changed[len(losses) :][-listed:] if listed else ():
            lines += ["", *_listed(evaluation, comparison, sentence)]
    lines += [
        "",
        f"{1 - LEVEL:.0%} intervals by the paired bootstrap: {RESAMPLES:,} resamples, seed {evaluation.seed}.",
    ]
    if len(evaluation.systems) > 1:
        lines.append(
            f"A sentence is better or worse by its {CHRF}."
            + " The reference lacks the [words in brackets]." * bool(listed)
        )
    return "\n".join(lines) + "\n"


def as_data(evaluation: Evaluation, baseline: str) -> dict[str, object]:
    """For JSON, with every changed sentence."""
    return {
        "lines": len(evaluation.texts.reference),
        "resamples": RESAMPLES,
        "seed": evaluation.seed,
        "reference_oov": evaluation.unknown_in_reference,
        "systems": {
            system: {metric: score._asdict() for metric, score in evaluation.scores(system).items()}
            | evaluation.unknown[system]._asdict()
            for system in evaluation.systems
        },
        "baseline": baseline,
        "comparisons": {one.system: _compared(evaluation, one) for one in comparisons(evaluation, baseline)},
        "problems": evaluation.problems,
    }


def _compared(evaluation: Evaluation, comparison: Comparison) -> dict[str, object]:
    partings = {number: {"parts_at": parting.block} for number, parting in evaluation.partings.items()}
    return {
        **{metric: difference._asdict() for metric, difference in comparison.differences.items()},
        "changed": len(comparison.changed),
        **{verdict: comparison.share(verdict) for verdict in VERDICTS},
        "sentences": [sentence._asdict() | partings.get(sentence.number, {}) for sentence in comparison.changed],
    }


def _listed(evaluation: Evaluation, comparison: Comparison, sentence: Sentence) -> Iterator[str]:
    gains = ", ".join(f"{metric} {gain:+.2f}" for metric, gain in sentence.gains.items())
    parting = evaluation.partings.get(sentence.number)
    yield f"  Line {sentence.number}: {gains}" + (f"; the runs part at {parting.block}" if parting else "")
    before, after, _ = sentence_words(evaluation, sentence)
    rows = [[f"    {name}", _bracketed(words)] for name, words in zip(comparison[:2], (before, after), strict=True)]
    yield from _aligned([*rows, [f"    {REFERENCE}", evaluation.texts.reference[sentence.number - 1]]])


def _bracketed(words: list[Word]) -> str:
    text = ""
    for at, word in enumerate(words):
        opens = not word.is_confirmed and (at == 0 or words[at - 1].is_confirmed)
        closes = not word.is_confirmed and (at + 1 == len(words) or words[at + 1].is_confirmed)
        text += "[" * opens + word.form + "]" * closes + word.space
    return text


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
