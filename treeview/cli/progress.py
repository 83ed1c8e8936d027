"""Progress bars, which show only on a terminal, and messages that do not garble them."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from tqdm import tqdm

from treeview.parallel import Progress

Result = TypeVar("Result")


def followed(events: Iterable[Result | Progress], prints: bool = False) -> Iterator[Result]:
    """All but the progress, which goes to a bar. Work that `prints` to the terminal is its own sign of progress."""
    is_shown = sys.stderr.isatty() and not (prints and sys.stdout.isatty())
    with tqdm(unit="", leave=False, miniters=0, disable=not is_shown) as bar:
        for event in events:
            if not isinstance(event, Progress):
                yield event
            elif is_shown:
                if event.done < bar.n:
                    bar.reset()
                bar.total, bar.desc = event.total or None, event.stage
                bar.update(event.done - bar.n)


def tell(message: str) -> None:
    tqdm.write(message, file=sys.stderr)
