"""What the user has said about firings, kept between runs.

A firing is known by its sentence pair, rule and change, so a mark outlasts renaming a file or changing other rules.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from treeview.io import FileError
from treeview.io.errors import blaming
from treeview.io.settings import settings_folder

VERSION = 1
BETTER, WORSE, SAME = MARKS = ("better", "worse", "same")
SCHEMA = """CREATE TABLE IF NOT EXISTS decisions (
    source TEXT, draft TEXT, rule TEXT, word INTEGER, old TEXT, new TEXT, rejected INTEGER, mark TEXT,
    PRIMARY KEY (source, draft, rule, word, old, new))"""


class Key(NamedTuple):
    source: str
    draft: str
    rule: str
    word: int  # its position in the draft, from 1; 0 for a word that a fix added
    old: str
    new: str


class Decision(NamedTuple):
    rejected: bool = False
    mark: str = ""


def marks_file() -> Path:
    return settings_folder() / "depfix-marks.sqlite"


def stored_decisions() -> dict[Key, Decision]:
    if not marks_file().exists():
        return {}
    with _opened() as database:
        rows = database.execute("SELECT * FROM decisions")
        return {Key(*key): Decision(bool(rejected), mark) for *key, rejected, mark in rows}


def store(decisions: Mapping[Key, Decision]) -> None:
    with _opened() as database:
        rows = [(*key, *decision) for key, decision in decisions.items()]
        database.executemany("INSERT OR REPLACE INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)


@contextmanager
def _opened() -> Iterator[sqlite3.Connection]:
    path = marks_file()
    with blaming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path)) as database, database:
            [version] = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise FileError(path, 0, "a newer Treeview wrote these marks")
            if not version:
                database.executescript(f"{SCHEMA}; PRAGMA user_version = {VERSION}")
            yield database
    except sqlite3.Error as error:
        raise FileError(path, 0, f"the marks cannot be read or written: {error}") from error
