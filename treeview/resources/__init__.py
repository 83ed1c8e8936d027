"""What ships with the program: trained models, tables, scenarios and the demo."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
MODELS = FOLDER / "models"
SCENARIOS = FOLDER / "scenarios"
ICON = FOLDER / "icon.svg"
DEMO = FOLDER / "demo.treex.gz"


@cache
def table(name: str) -> tuple[tuple[str, ...], ...]:
    """The rows of `tables/NAME.tsv`. Lines that start with "# " are comments."""
    lines = (FOLDER / "tables" / f"{name}.tsv").read_text("utf-8").splitlines()
    return tuple(tuple(line.split("\t")) for line in lines if line and not line.startswith("# "))


@cache
def mapping(name: str) -> dict[str, str]:
    """A table's second column by its first."""
    return {row[0]: row[1] for row in table(name)}


@cache
def words(name: str) -> frozenset[str]:
    """One of the closed word lists in `tables/words_*.tsv`."""
    [members] = (
        row[1] for path in (FOLDER / "tables").glob("words_*.tsv") for row in table(path.stem) if row[0] == name
    )
    return frozenset(members.split())


def language_name(code: str) -> str:
    return mapping("languages").get(code, code)
