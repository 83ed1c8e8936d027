"""The differences of a comparison as a table, kept up to date as sentences change."""

from treeview.corpus.comparing.differences import Agreement, Difference, Score
from treeview.corpus.comparing.documents import Compared
from treeview.gui.tables import REST, Cell, Column, Table
from treeview.resources import glossary

COLUMNS = (
    Column("Sentence", 11),
    Column("Layer", 8),
    *(Column(title, REST) for title in ("Word", "Differs in", "Left", "Right")),
)
SCORE_COLUMNS = Column("Agreement", REST), Column("F-score", 10, is_figure=True), Column("Kappa", 10, is_figure=True)


class DifferenceTable(Table[tuple[Compared, Difference]]):
    def __init__(self) -> None:
        super().__init__(_cells, *COLUMNS)
        self.pairs: list[Compared] = []
        self.agreement = Agreement()
        self.kinds: dict[str, str] = {}  # those met, with their titles
        self._kind = ""

    def clear(self) -> None:
        self.pairs, self.agreement = [], Agreement()
        self.show_rows([])

    def add(self, pairs: list[Compared]) -> None:
        self.pairs += pairs
        for pair in pairs:
            self.agreement.add(pair.agreement)
        self.add_rows(self._listed(pairs))

    def replace(self, pairs: dict[int, Compared]) -> None:
        for at, pair in pairs.items():
            self.agreement.subtract(self.pairs[at].agreement)
            self.agreement.add(pair.agreement)
            self.pairs[at] = pair
        self.show_rows(self._listed(self.pairs))

    def narrow(self, kind: str) -> None:
        self._kind = kind
        self.replace({})

    def _listed(self, pairs: list[Compared]) -> list[tuple[Compared, Difference]]:
        rows = [(pair, one) for pair in pairs for one in pair.differences]
        self.kinds.update({one.kind: one.title for _, one in rows if one.kind not in self.kinds})
        return [(pair, one) for pair, one in rows if self._kind in ("", one.kind)]


def _cells(row: tuple[Compared, Difference]) -> list[Cell | str]:
    pair, one = row
    sides = zip(one.values, pair.zones, strict=True)
    values = (Cell(value or "(none)", glossary.meaning(one.kind, value, zone.language)) for value, zone in sides)
    return [f"{one.sentences[0] + 1:,}", one.layer, one.word, one.title, *values]


def score_cells(score: Score) -> list[Cell | str]:
    counts = f"{score.agreed:,} agree, of {score.left:,} on the left and {score.right:,} on the right"
    return [score.name, Cell(f"{score.share:.1%}", counts), "" if score.kappa is None else f"{score.kappa:.3f}"]
