"""Colours, fonts and strokes by role. The light theme has TrEd's colours."""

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
    "class": ("#8b008b", "#e39be3"),
    "error": ("#d00000", "#ff7070"),
    "a-node": ("#ff6666", "#ff6666"),
    "t-node": ("#4488ff", "#4488ff"),
    "other node": ("#e6c229", "#e6c229"),
    "coordination": ("#ccddff", "#ccddff"),
    "PDT a-node": ("#ffff00", "#e6d84a"),
    "topic": ("#ffffff", "#ffffff"),
    "focus": ("#ffff00", "#e6d84a"),
    "contrast": ("#00c000", "#4cd04c"),
    "no tfa": ("#c0c0c0", "#8b9099"),
    "PDT edge": ("#808080", "#969ca6"),
    "PDT shared": ("#6f11ea", "#b48cff"),
    "rule": ("#dcdfe4", "#3a3f47"),
    "edge": ("#555555", "#aab0b8"),
    "member": ("#a8a8a8", "#757c86"),
    "shared": ("#2e8b57", "#4cc486"),
    "grammatical coreference": ("#c05633", "#e8845f"),
    "textual coreference": ("#4c509f", "#9498f0"),
    "complement": ("#629f52", "#86c874"),
    "bridging": ("#00ccff", "#00ccff"),
    "discourse": ("#ff710c", "#ff9a4d"),
    "segment": ("#8b0000", "#ff8a8a"),
    "exophora": ("#0000ff", "#8aa4ff"),
    "enhanced": ("#00786e", "#5fd4c8"),
    "alignment": ("#bebebe", "#6b727c"),
    "word alignment": ("#7d848e", "#8f96a0"),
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

# For print. Text and lines are dark enough to survive it, and what only a hue tells apart gets greys far apart.
_GREYS = {
    "#ffffff": ("paper", "topic", "coordination"),
    "#f2f2f2": ("band", "related fill", "group fill"),
    "#e2e2e2": ("selected fill", "changed fill", "found fill", "rule"),
    "#c8c8c8": ("no tfa",),
    "#999999": ("alignment", "a-node", "PDT a-node", "other node", "group"),
    "#808080": ("contrast", "word alignment", "member", "related"),
    "#666666": ("shared", "PDT shared", "bridging"),
    "#555555": ("faint", "parenthesis", "function word", "formeme", "tag", "class"),
    "#333333": ("edge", "PDT edge"),
}
GREY: Theme = dict.fromkeys(_COLOURS, "#000000") | {role: grey for grey, roles in _GREYS.items() for role in roles}


class Font(NamedTuple):
    pixels: int
    italic: bool = False
    bold: bool = False

    @property
    def line_height(self) -> float:
        return self.pixels * 1.2


LARGE, SMALL, TINY = Font(13), Font(11), Font(9)
LARGE_ITALIC, ITALIC = Font(13, italic=True), Font(11, italic=True)


class Stroke(NamedTuple):
    colour: str
    width: float
    dashes: tuple[float, ...] = ()  # dash, gap, and so on, in widths of the stroke


DEPENDENCY = Stroke("edge", 1.8)
PDT_DEPENDENCY = Stroke("PDT edge", 2.0)
NON_DEPENDENCY = Stroke("edge", 1.0, (1, 3))
MEMBER = Stroke("member", 0.9)
STRAY_MEMBER = Stroke("error", 1.6, (5, 2, 1, 2))
SHARED_MODIFIER = Stroke("shared", 1.6, (4, 2))
PDT_SHARED_MODIFIER = Stroke("PDT shared", 1.0, (6, 3))
ARC = Stroke("edge", 1.1)
ENHANCED = Stroke("enhanced", 1.1, (4, 2.5))
BRACKET = Stroke("faint", 1.0)
GRAMMATICAL = Stroke("grammatical coreference", 1.2)
TEXTUAL = Stroke("textual coreference", 1.2, (5, 2.5))
COMPLEMENT = Stroke("complement", 1.4, (0.5, 2.5))
BRIDGING = Stroke("bridging", 1.3, (6, 2.5, 0.5, 2.5))
DISCOURSE = Stroke("discourse", 2.2, (5, 2))
SEGMENT = Stroke("segment", 2.2)
EXOPHORA = Stroke("exophora", 1.4)
ALIGNMENT = Stroke("alignment", 1.2, (5, 3))
WORD_ALIGNMENT = Stroke("word alignment", 1.0)
WEAK_ALIGNMENT = Stroke("word alignment", 1.0, (1, 3))
SELECTED_ALIGNMENT = Stroke("related", 1.9)
