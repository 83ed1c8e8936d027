"""Sets the panes of a figure, whole, on one page. Every export starts from this."""

from collections.abc import Callable, Iterator
from itertools import accumulate, combinations

from treeview.drawing.alignment import Placed, alignment_lines
from treeview.drawing.columns import LAYERS, Column, columns, short_title
from treeview.drawing.figures.figure import Figure, Place
from treeview.drawing.figures.text import in_reading_order, wrapped
from treeview.drawing.layout import Box
from treeview.drawing.look import ARCS, WORDS, Measure, Setup
from treeview.drawing.page import TITLE, Page, picture_of
from treeview.drawing.picture import MARGIN, Curve, Frame, Picture, Polyline, Shape, Span, Text, bounds, moved
from treeview.drawing.related import aligned_pairs
from treeview.drawing.roles import runs_right_to_left
from treeview.drawing.shapes import shapes
from treeview.drawing.style import LARGE, SMALL
from treeview.drawing.typesetting import set_line
from treeview.drawing.words import LINK_ROOM, WordsLayout
from treeview.model import Bundle, Node, ZoneName

NARROWEST_TEXT = 340.0  # of a column, where a sentence is wrapped to it
STRIP, GAP = 20.0, 10.0


def compose(
    bundle: Bundle, figure: Figure, measure: Measure, elsewhere: Callable[[str], Node | None] = lambda id: None
) -> Page:
    """Arcs, and the words of several languages, take the whole width. Trees and tables stand side by side."""
    return _Composer(bundle, figure, Setup(measure, figure.look, figure.folded, elsewhere)).page()


class _Composer:
    def __init__(self, bundle: Bundle, figure: Figure, setup: Setup) -> None:
        self._figure, self._measure, self._form = figure, setup.measure, figure.look.form
        self._trees, self._marks = figure.trees(bundle), figure.all_marks(bundle)
        self._columns = [column for column in columns(bundle) if column.name in {zone for zone, _ in self._trees}]
        self._words = {place: WordsLayout(tree, setup) for place, tree in self._trees.items() if place.layer == "m"}
        self._pictures = {place: picture_of(tree, setup) for place, tree in self._trees.items() if place.layer != "m"}
        captions = [self._measure(short_title(zone), SMALL) + 2 * MARGIN for zone, _ in self._words]
        self._indent = max(captions) if figure.titles and len(captions) > 1 else 0.0
        self._slots = self._divide()
        self._whole = max(slot.right for slots in self._slots.values() for slot in slots.values()) - GAP
        self._drawn: list[Shape] = []
        self._placed: dict[Place, Placed] = {}

    def page(self) -> Page:
        texts = [text for column in self._columns for text in self._heading(column)]
        top = max((text.box.bottom + MARGIN / 2 for text in texts), default=MARGIN)
        for row in self._rows():
            top = max(self._place(place, top) for place in row)
        lines = list(self._alignment())
        self._drawn[:0] = [*lines, *self._veils([bounds(line.points) for line in lines])]
        placed = self._placed.values()
        for pane in placed:
            own = in_reading_order(shapes(pane.picture, self._marks, self._measure))
            self._drawn += (moved(shape, *pane.origin) for shape in own)
        nodes = [(glyph.id, pane.on_page(glyph.box)) for pane in placed for glyph in pane.picture.glyphs]
        return Page(self._whole + 2 * GAP, top + GAP, [*texts, *self._drawn], nodes)

    def _alignment(self) -> Iterator[Polyline | Curve]:
        """Where trees of another layer stand between two panes, only the highlights are joined."""
        for layer in LAYERS:
            panes = [place for place in self._trees if place.layer == layer]
            for (first, one), (second, other) in combinations(enumerate(panes), 2):
                near, far = self._placed[one], self._placed[other]
                across = bounds([near.window.centre, far.window.centre])
                is_clear = not any(p.layer != layer and across.overlaps(b.window) for p, b in self._placed.items())
                every = second == first + 1 if layer == "m" else self._figure.look.all_alignment and is_clear
                pairs = aligned_pairs(self._trees[one], self._trees[other])
                yield from alignment_lines(near, far, pairs, self._marks, every)

    def _veils(self, lines: list[Box]) -> Iterator[Frame]:
        """Alignment passes behind the labels, as it must in print, where it has no colour of its own."""
        for pane in (pane for pane in self._placed.values() if pane.form != WORDS):
            boxes = (pane.on_page(box) for glyph in pane.picture.glyphs for box, _ in glyph.texts)
            yield from (
                Frame(box.grown(1.5, 0), 0, None, "paper", 0.8) for box in boxes if any(map(box.overlaps, lines))
            )

    def _is_wide(self, layer: str) -> bool:
        return len(self._words) > 1 if layer == "m" else self._form(layer) == ARCS

    def _is_in_the_row(self, place: Place) -> bool:
        return self._figure.beside and self._form(place.layer) not in (WORDS, ARCS)

    def _rows(self) -> Iterator[list[Place]]:
        for layer in LAYERS:
            row = [place for place in self._trees if place.layer == layer and not self._is_in_the_row(place)]
            yield from ([place] for place in row) if self._is_wide(layer) else filter(None, [row])
        yield from filter(None, [list(filter(self._is_in_the_row, self._trees))])

    def _divide(self) -> dict[ZoneName, dict[str, Box]]:
        """The width of the page, by zone: one slot, named "", or one for each layer that stands beside the others."""
        least: dict[tuple[ZoneName, str], float] = {}
        for number, column in enumerate(self._columns):
            own = [place for place in self._trees if place.zone == column.name and not self._is_wide(place.layer)]
            # The last of several zones is mirrored, so that the deepest layers meet in the middle.
            order = -1 if 0 < number == len(self._columns) - 1 else 1
            groups = {place.layer: [place] for place in own[::order] if self._is_in_the_row(place)} or {"": own}
            has_text = self._figure.sentences or Place(column.name, "m") in own
            text = NARROWEST_TEXT if has_text else 0.0
            title = self._measure(column.title, TITLE) + 2 * MARGIN if self._figure.titles else 0.0
            for layer, panes in groups.items():
                least[column.name, layer] = max([max(text, title) / len(groups), *map(self._least_width, panes)])
        wide = [self._least_width(place) for place in self._trees if self._is_wide(place.layer)]
        spare = max([0.0, *(width + GAP - sum(least.values()) - GAP * len(least) for width in wide)])
        widths = [width + spare / len(least) for width in least.values()]
        slots: dict[ZoneName, dict[str, Box]] = {}
        lefts = accumulate((width + GAP for width in widths), initial=GAP)
        for (zone, layer), left, width in zip(least, lefts, widths, strict=False):
            slots.setdefault(zone, {})[layer] = Box(left, 0, width, 0)
        return slots

    def _least_width(self, place: Place) -> float:
        title = self._measure(self._title(place), SMALL) + 2 * MARGIN if self._figure.titles else 0.0
        if place.layer != "m":
            return max(title, self._pictures[place].width)
        words = self._words[place]
        return max(title, self._indent + words.width if self._is_wide("m") else words.wrapped(0).width)

    def _slot(self, place: Place) -> Box:
        if self._is_wide(place.layer):
            return Box(GAP, 0, self._whole, 0)
        return self._slots[place.zone].get(place.layer) or self._span(place.zone)

    def _span(self, zone: ZoneName) -> Box:
        slots = list(self._slots[zone].values())
        return slots[0]._replace(width=slots[-1].right - slots[0].left)

    def _title(self, place: Place) -> str:
        zone = short_title(place.zone) if self._form(place.layer) == ARCS else ""
        is_automatic = self._trees[place].root.id in self._figure.automatic
        return " · ".join(filter(None, [LAYERS[place.layer], zone, "automatic" * is_automatic]))

    def _place(self, place: Place, top: float) -> float:
        """Returns where the pane ends."""
        left, _, width, _ = self._slot(place)
        is_band = place.layer == "m" and self._is_wide("m")
        continues = is_band and bool(self._placed)
        top += 0 if continues else MARGIN / 2
        if self._figure.titles and not continues:
            self._drawn.append(Frame(Box(left, top, width, STRIP), 0, None, "band"))
            self._write(Span(self._title(place), "word", SMALL), left + MARGIN, top + 3)
            top += STRIP
        picture = self._picture(place, width, continues)
        if is_band and self._indent and picture.glyphs:
            caption = Span(short_title(place.zone), "faint", SMALL)
            self._write(caption, left + MARGIN, top + picture.glyphs[0].box.top + 3)
        inset = self._indent if place.layer == "m" else (width - picture.width) / 2
        window = Box(left, top, width, picture.height)
        self._placed[place] = Placed(picture, self._form(place.layer), (left + inset, top), 1, window)
        return window.bottom

    def _picture(self, place: Place, width: float, continues: bool) -> Picture:
        if place.layer != "m":
            return self._pictures[place]
        words = self._words[place]
        return words.row(width - self._indent, LINK_ROOM * continues) if self._is_wide("m") else words.wrapped(width)

    def _write(self, span: Span, left: float, top: float) -> None:
        self._drawn += set_line([span], left, top, self._measure)

    def _heading(self, column: Column) -> Iterator[Text]:
        area, top = self._span(column.name).grown(-MARGIN, 0), GAP
        if self._figure.titles:
            yield from set_line([Span(column.title, "word", TITLE)], area.left, top, self._measure)
            top += STRIP
        sentence = [Span(column.sentence, "word", LARGE)] if self._figure.sentences else []
        turned = runs_right_to_left(column.sentence)
        for line in wrapped(sentence, area.width, self._measure):
            left = area.right - self._measure(line[0].text, LARGE) if turned else area.left
            yield from set_line(line, left, top, self._measure)
            top += LARGE.line_height
