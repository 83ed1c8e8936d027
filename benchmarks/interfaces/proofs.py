"""What is read from a feature's output file, to show that the work was done, and done alike by every interface."""

import gzip
import hashlib
import re
from pathlib import Path

NEW_LEMMA = "přepsané"
WORD = re.compile(rb"\n[0-9]+\t|<form>")


def digest(path: Path) -> str:
    return hashlib.sha256(_content(path)).hexdigest()[:8]


def edited(path: Path) -> str:
    """Where the new lemma is, among so many words: lxml escapes more characters, and conllu drops some comments."""
    before, lemma, after = _content(path).partition(NEW_LEMMA.encode())
    earlier, later = (len(WORD.findall(part)) for part in (before, after))
    return f"word {earlier} of {earlier + later:,}" if lemma else ""


def models(folder: Path) -> str:
    digests = [digest(path) for path in sorted(folder.rglob("*")) if path.is_file()]
    return hashlib.sha256("".join(digests).encode()).hexdigest()[:8] if digests else ""


def picture(path: Path) -> str:
    """The window draws the panes that it shows, so the pixels differ."""
    return "PNG" * path.read_bytes().startswith(b"\x89PNG")


def pages(path: Path) -> int:
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def blanks(path: Path) -> int:
    """Each exercise has an id of its own, so its bytes differ."""
    return path.read_bytes().count(b">???<")


def _content(path: Path) -> bytes:
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
