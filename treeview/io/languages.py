"""Which language a file holds, where it does not say so itself."""

import re
from collections.abc import Sequence
from pathlib import Path

from treeview.model import ZoneName
from treeview.resources import mapping, table

UNKNOWN = "und"


def language_code(word: str) -> str:
    code = "cs" if word == "cz" else word
    return code if (code, mapping("languages").get(code)) in table("languages") else ""


def language_in_name(path: Path) -> str:
    """As in cs_pud-ud-test.conllu, news.en-cs.en or books.cz.xml."""
    name = path.name.lower()
    stem, *suffixes = name.split(".")
    if treebank := re.match(r"([a-z]{2,3})_[a-z0-9]+-ud\b", name):
        return treebank[1]
    words = re.split("[_-]", stem)
    ends = {language_code(words[0]), language_code(words[-1])} - {""}
    unambiguous = ends.pop() if len(ends) == 1 else ""
    return next(filter(None, map(language_code, reversed(suffixes))), unambiguous)


def zone_names(paths: Sequence[Path], language: str) -> list[ZoneName]:
    """A different zone for each file. `language` is a code for each ("en,cs"), or one for those whose name has none."""
    given = language.replace(",", " ").split()
    if len(given) != len(paths):
        given = [language_in_name(path) or (given[0] if given else UNKNOWN) for path in paths]
    names: list[ZoneName] = []
    for number, name in enumerate(map(ZoneName.parse, given), 1):
        names.append(ZoneName(name.language, f"{name.selector}{number}") if name in names else name)
    return names
