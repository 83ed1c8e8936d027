"""Colours, fonts and strokes by role. The light theme follows TrEd's Treex style."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

Theme: TypeAlias = Mapping[str, str]

_COLOURS = {
    # role: light, dark
    "paper": ("#ffffff", "#1e2126"),
    "band": ("#eef0f3", "#2b2f36"),
    "word": ("#111111", "#f0f0f0"),
    "lemma": ("#333333", "#d0d0d0"),
    "faint": ("#666c75", "#9ea5ae"),
    "tag": ("#004048", "#7fd1d8"),
    "relation": ("#00008b", "#9db8ff"),
    "functor": ("#601808", "#f0a888"),
    "subfunctor": ("#a02818", "#f08878"),
    "formeme": ("#b000b0", "#f08cf0"),
    "mood": ("#007a00", "#7ddc7d"),
    "content word": ("#006400", "#86d986"),
    "function word": ("#b85c00", "#ffb25c"),
    "parenthesis": ("#6a7a6a", "#9cab9c"),
    "error": ("#d00000", "#ff7070"),
    "a-node": ("#ff6666", "#ff6666"),
    "t-node": ("#4488ff", "#4488ff"),
    "other node": ("#e6c229", "#e6c229"),
    "coordination": ("#ccddff", "#ccddff"),
    "edge": ("#555555", "#aab0b8"),
    "member": ("#a8a8a8", "#757c86"),
    "shared": ("#2e8b57", "#4cc486"),
    "grammatical coreference": ("#c05633", "#e8845f"),
    "textual coreference": ("#4c509f", "#9498f0"),
    "complement": ("#629f52", "#86c874"),
    "selected": ("#d81e1e", "#ff6b6b"),
    "selected fill": ("#ffecec", "#4a2629"),
    "related": ("#1565d8", "#6cb0ff"),
    "related fill": ("#e3efff", "#203650"),
    "changed": ("#a86a00", "#ffc94d"),
    "changed fill": ("#fff2c2", "#463b18"),
    "found": ("#0b7a3b", "#5fe39a"),
    "found fill": ("#dcf7e3", "#1d402c"),
    "different": ("#7a2bbf", "#c99bff"),
    "group": ("#8a6d3b", "#c9ab72"),
    "group fill": ("#faf3e3", "#353026"),
}
LIGHT: Theme = {role: colours[0] for role, colours in _COLOURS.items()}
DARK: Theme = {role: colours[1] for role, colours in _COLOURS.items()}


class Font(NamedTuple):
    pixels: int
    italic: bool = False

    @property
    def line_height(self) -> float:
        return self.pixels * 1.2


LARGE, SMALL, ITALIC = Font(13), Font(11), Font(11, italic=True)


class Stroke(NamedTuple):
    colour: str
    width: float
    dashes: tuple[float, ...] = ()


DEPENDENCY = Stroke("edge", 1.6)
NON_DEPENDENCY = Stroke("edge", 1.0, (1, 3))
MEMBER = Stroke("member", 1.0)
STRAY_MEMBER = Stroke("error", 1.6, (4, 1, 1, 1))
SHARED_MODIFIER = Stroke("shared", 1.6, (4, 2))
ARROWS = {
    "coref_gram.rf": Stroke("grammatical coreference", 1.2),
    "coref_text.rf": Stroke("textual coreference", 1.2, (5, 2)),
    "coref_text": Stroke("textual coreference", 1.2, (5, 2)),
    "compl.rf": Stroke("complement", 1.2, (2, 2)),
}
