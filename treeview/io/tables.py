"""Tables as CSV, in which a spreadsheet shows every text as it is."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from treeview.io.atomic import atomic_output
from treeview.io.source import PathLike

_FORMULA = re.compile(r"\s*[=+\-@](?![0-9.]*$)|[\t\r]")


def write_csv(rows: Iterable[Sequence[object]], path: PathLike) -> None:
    """With a byte-order mark, without which Excel garbles Czech. A would-be formula gets an apostrophe."""
    with atomic_output(path) as file:
        text = io.TextIOWrapper(file, "utf-8-sig", errors="replace", newline="")
        csv.writer(text).writerows(
            [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows
        )
        text.detach()
