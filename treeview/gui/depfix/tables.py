"""The columns and cells of the table of firings, and of the scoreboard."""

from treeview.gui.tables import REST, Cell, Column
from treeview.translate.block import blocks
from treeview.translate.depfix.reports import SCORE_COLUMNS, score_cells, spelled_out
from treeview.translate.depfix.review import Review, Row, RuleScore

REFERENCE = Column("Ref.", 8, "Whether the reference confirms more of the sentence with the fix, or without it")
COLUMNS = (
    Column("Line", 10, "A tick says that the fix is accepted"),
    Column("Fix", REST),
    Column("Change", 28),
    Column("Rule", 20),
    Column("Sure", 8, "The confidence that the fix is an improvement"),
    REFERENCE,
    Column("Mark", 8, "Your own judgement"),
)
SCORE_TIPS = {
    "Marked + − =": "Firings that you marked better, worse and same",
    "Precision by marks": "Better ones among the better and the worse, with the 95% interval",
    "Reference + − =": "Firings after which the reference confirms more n-grams, fewer, and as many",
    "Precision by reference": "Better ones among the better and the worse, with the 95% interval",
    "BLEU": "What rejecting all the rule's firings would lose",
    "chrF": "What rejecting all the rule's firings would lose",
}
SCOREBOARD_COLUMNS = (
    Column(SCORE_COLUMNS[0], REST),
    *(Column(title, tip=SCORE_TIPS.get(title, ""), is_figure=True) for title in SCORE_COLUMNS[1:]),
)


def rule_title(rule: str) -> str:
    return blocks()[rule].title if rule in blocks() else rule.capitalize()


def firing_cells(review: Review, row: Row) -> list[Cell]:
    firing, decision = row.firing, review.decision(row)
    cells = (
        Cell(str(row.line.number), firing.reason, tick=not decision.rejected, rank=row.line.number),
        Cell(spelled_out(firing), is_struck=decision.rejected),
        Cell(firing.change),
        Cell(rule_title(firing.rule), firing.reason),
        Cell(f"{firing.confidence:.0%}", rank=firing.confidence),
        Cell(row.verdict),
        Cell(decision.mark),
    )
    return [cell._replace(ink="faint" * decision.rejected) for cell in cells]


def scoreboard_cells(score: RuleScore) -> list[Cell | str]:
    about = blocks()[score.rule].description.replace("*", "") if score.rule in blocks() else ""
    return [Cell(rule_title(score.rule), about), *score_cells(score)[1:]]
