"""A page as a TikZ picture. It defines no macro with parameters, so it can be pasted into a frame of Beamer too."""

from collections.abc import Iterator

from treeview.drawing.figures import tex
from treeview.drawing.figures.text import Run, number, with_runs
from treeview.drawing.page import Page
from treeview.drawing.picture import Curve, Frame, Point, Polyline, Span, Text
from treeview.drawing.roles import runs_right_to_left
from treeview.drawing.style import Font, Theme

LATIN_FONT = r"\ifdefined\Umathchar\usefont{TU}{lmss}{m}{n}\else\usefont{T1}{lmss}{m}{n}\fi"
OTHER_SCRIPTS = rf"""\ifdefined\Umathchar\sffamily\def{tex.OTHER}{{}}\else\usefont{{T1}}{{lmss}}{{m}}{{n}}
  \PackageWarning{{treeview}}{{This picture has letters that need lualatex}}
  \def{tex.OTHER}{{[?]\csname @gobble\endcsname}}\def\foreignlanguage{{\csname @gobble\endcsname}}\fi"""
# LaTeX disarms \@nodocument at \begin{document}.
DOCUMENT = r"""% Compile this file by itself, or \input it into a document.
\expandafter\ifx\csname @nodocument\endcsname\relax\def\treeviewend{}\else
\documentclass{article}
PREAMBLE
\usepackage[papersize={SIZE},margin=0pt]{geometry}
\pagestyle{empty}\topskip=0pt\parindent=0pt
\begin{document}
\def\treeviewend{\end{document}}\fi
"""


def tikz(page: Page, theme: Theme, family: str) -> str:
    """To paste into a document. It shrinks to the width of the line if it is wider."""
    engines = "lualatex" if caveat(page) else "pdflatex, lualatex or xelatex"
    needs = "".join(f"%   {line}\n" for line in _preamble(page, family))
    width = f"{number(page.width * page.points)}bp"
    fitted = rf"\noindent\resizebox{{\ifdim{width}>\linewidth\linewidth\else{width}\fi}}{{!}}"
    picture = "\n".join(_Picture(page, theme).lines())
    return f"% Compile with {engines}. The preamble needs:\n{needs}{fitted}{{%\n{picture}}}%\n"


def document(page: Page, theme: Theme, family: str) -> str:
    """The same, on a page of its own size."""
    size = ",".join(f"{number(side * page.points + 0.5)}bp" for side in (page.width, page.height))
    opening = DOCUMENT.replace("SIZE", size).replace("PREAMBLE", "\n".join(_preamble(page, family)))
    return f"{opening}{tikz(page, theme, family)}\\treeviewend\n"


def caveat(page: Page) -> str:
    others = sorted(tex.other_characters(" ".join(_texts(page))))
    return f"The TikZ needs lualatex, since pdflatex has no {' '.join(others[:5])}" if others else ""


def _texts(page: Page) -> list[str]:
    return [shape.span.text for shape in page.shapes if isinstance(shape, Text)]


def _preamble(page: Page, family: str) -> Iterator[str]:
    yield r"\usepackage{lmodern,tikz}"
    if caveat(page):
        yield r"\ifdefined\Umathchar"
        yield r"  \usepackage[english,bidi=basic]{babel}"
        for language in sorted(set(map(tex.right_to_left_language, _texts(page))) - {""}):
            yield rf"  \babelprovide[import,onchar=ids fonts]{{{language}}}"
        yield rf"  \babelfont{{sf}}[Renderer=HarfBuzz]{{{family}}} % any font that has the letters"
        yield r"\fi"


class _Picture:
    """Lengths are written as they are printed, since TeX cannot even read a number above 16,383."""

    def __init__(self, page: Page, theme: Theme) -> None:
        self._page, self._theme = page, theme
        self._colours: set[str] = set()
        self._fonts: set[Font] = set()

    def lines(self) -> Iterator[str]:
        shapes = [self._text(one) if isinstance(one, Run) else self._path(one) for one in with_runs(self._page.shapes)]
        yield r"\begin{tikzpicture}[x=1bp, y=1bp, line cap=rect, line join=bevel, inner sep=0pt, outer sep=0pt]"
        yield OTHER_SCRIPTS if caveat(self._page) else LATIN_FONT
        yield r"\frenchspacing"
        for role in sorted(self._colours):
            yield rf"\definecolor{{{self._colour(role)}}}{{HTML}}{{{self._theme[role][1:].upper()}}}"
        for font in sorted(self._fonts):
            size = self._length(font.pixels)
            shape = r"\itshape" * font.italic + r"\bfseries" * font.bold
            yield rf"\def{self._font(font)}{{\fontsize{{{size}}}{{{size}}}\selectfont{shape}}}"
        yield rf"\useasboundingbox (0,0) rectangle {self._point((self._page.width, 0))};"
        yield from shapes
        yield r"\end{tikzpicture}"

    def _text(self, run: Run) -> str:
        first, *others = run.spans
        text = tex.escaped(first.text)
        if runs_right_to_left(first.text):
            text = rf"\foreignlanguage{{{tex.right_to_left_language(first.text)}}}{{{text}}}"
        text = "".join([f"{{{self._font(first.font)}{{}}{text}}}", *map(self._span, others)])
        options = f"anchor={'base' if run.is_centred else 'base west'}, text={self._colour(first.colour)}"
        return rf"\node[{options}] at {self._point((run.x, run.baseline))} {text if not others else f'{{{text}}}'};"

    def _span(self, span: Span) -> str:
        return rf"\textcolor{{{self._colour(span.colour)}}}{{{self._font(span.font)}{{}}{tex.escaped(span.text)}}}"

    def _path(self, shape: Frame | Polyline | Curve) -> str:
        options = []
        if stroke := shape.stroke:
            options += [f"draw={self._colour(stroke.colour)}", f"line width={self._length(stroke.width)}"]
            dashes = (
                f"{('on', 'off')[n % 2]} {self._length(one * stroke.width)}" for n, one in enumerate(stroke.dashes)
            )
            options += [f"dash pattern={' '.join(dashes)}"] if stroke.dashes else []
        if not isinstance(shape, Curve) and shape.fill:
            options.append(f"fill={self._colour(shape.fill)}")
        if isinstance(shape, Frame):
            box = shape.box
            options += [f"fill opacity={shape.opacity}"] * (shape.opacity < 1)
            options += [f"rounded corners={self._length(shape.radius)}"] * bool(shape.radius)
            path = f"{self._point((box.left, box.top))} rectangle {self._point((box.right, box.bottom))}"
        elif isinstance(shape, Curve):
            path, *rest = map(self._point, shape.points)
            path += "".join(" .. controls {} and {} .. {}".format(*rest[n : n + 3]) for n in range(0, len(rest), 3))
        else:
            path = " -- ".join([*map(self._point, shape.points), *["cycle"] * bool(shape.fill)])
        return rf"\path[{', '.join(options)}] {path};"

    def _colour(self, role: str) -> str:
        self._colours.add(role)
        return f"tv{role.title().replace(' ', '').replace('-', '')}"

    def _font(self, font: Font) -> str:
        """A macro's name has no digits, so the size is a letter."""
        self._fonts.add(font)
        return rf"\tvFont{chr(ord('A') + font.pixels - 1)}{'italic' * font.italic}{'bold' * font.bold}"

    def _length(self, length: float) -> str:
        return f"{number(length * self._page.points)}bp"

    def _point(self, point: Point) -> str:
        """Upwards, and never negative: under babel's Czech, a hyphen cannot be read as a minus."""
        x, y = (number(max(value, 0) * self._page.points) for value in (point[0], self._page.height - point[1]))
        return f"({x},{y})"
