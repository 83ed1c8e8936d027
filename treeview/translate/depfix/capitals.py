"""How often Czech words have a capital in the middle of a sentence."""

from pathlib import Path

from marisa_trie import RecordTrie

from treeview.translate.model_files import load_trie

FILE, COUNTS = "capitals.marisa", "<HH"  # with a capital, and without
STEM = 4


def pair_key(first: str, second: str) -> str:
    """The beginnings of two words, which stand for a name in all its cases: *Evropské unii*."""
    return f"{first.lower()[:STEM]} {second.lower()[:STEM]}"


class Capitals:
    def __init__(self, folder: Path) -> None:
        self._counts = load_trie(RecordTrie(COUNTS), folder / FILE)

    def counts(self, key: str) -> tuple[int, int]:
        """Of a word in lower case, or of a pair. Those that never have a capital are not listed."""
        upper, lower = self._counts.get(key, [(0, 0)])[0]
        return upper, lower
