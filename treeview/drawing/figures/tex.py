"""Any text as LaTeX that prints it as it stands."""

import re
import unicodedata
from itertools import groupby

from treeview.drawing.figures.text import is_right_to_left_letter

OTHER = r"\otherscript"  # the picture defines it
ESCAPES = {
    **{sign: f"\\{sign}" for sign in "#_&%${}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    '"': r"\textquotedbl{}",  # these three are active in some of babel's languages
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "←": r"\textleftarrow{}",
    "→": r"\textrightarrow{}",
    "−": r"\textminus{}",
    "∅": r"$\emptyset$",
}
# What pdflatex has in the encodings T1 and TS1.
LATIN = frozenset(map(chr, (*range(0x20, 0x7F), *range(0xA1, 0x180)))).difference("ĦħĸĿŀŉŦŧſ")
KNOWN = LATIN.union("ȘșȚț–—‘’‚“”„†‡•…‰‹›€™№↑↓", ESCAPES)
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"  # Persian is spelt with them
LIGATURE = re.compile(r"(?<=[-,–‘’])(?=[-,‘’])|(?<=[!?])(?=‘)")  # such as the dashes of a positional tag


def escaped(text: str) -> str:
    stretches = ((is_known, "".join(group)) for is_known, group in groupby(_printable(text), KNOWN.__contains__))
    return "".join(_known(stretch) if is_known else f"{OTHER}{{{stretch}}}" for is_known, stretch in stretches)


def other_characters(text: str) -> set[str]:
    """Those that need lualatex and a font that has them."""
    return set(_printable(text)) - KNOWN


def right_to_left_language(text: str) -> str:
    """Babel's name for a language that is written in the script of this text, if that runs from right to left."""
    script = unicodedata.name(next(filter(is_right_to_left_letter, text), " "), "")
    return "" if script == "SPACE" else "hebrew" if script.startswith("HEBREW") else "arabic"


def _known(text: str) -> str:
    return r"\/".join("".join(ESCAPES.get(sign, sign) for sign in part) for part in LIGATURE.split(text))


def _printable(text: str) -> str:
    text = re.sub(r"\s", " ", unicodedata.normalize("NFC", text))
    return "".join(sign for sign in text if unicodedata.category(sign) not in ("Cc", "Cf", "Cs") or sign in JOINERS)
