import re
import shutil
import subprocess

import pytest

from treeview.drawing.figures import tex, tikz
from treeview.drawing.layout import Box
from treeview.drawing.page import Page
from treeview.drawing.picture import Curve, Frame, Span, Text
from treeview.drawing.style import LARGE, LIGHT, TEXTUAL

AWKWARD = ["příliš žluťoučký kůň úpěl ďábelské ódy", "#PersPron", "a_b&c", "5%$", "{x}", "a\\b", "NNFS1-----A", "a~b^c"]
needs_tex = pytest.mark.skipif(not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs TeX")


def page_of(*texts, width=900):
    lines = [Text(Box(10, 20 * row, 300, 16), Span(text, "word", LARGE)) for row, text in enumerate(texts)]
    far = Curve(((0, 0), (width / 3, 9), (width - 9, 9), (width, 0)), TEXTUAL)
    return Page(width, 20 * len(texts) + 20, [*lines, far, Frame(Box(width - 20, 0, 20, 20), 3, TEXTUAL, "band")])


def compiled(source, folder):
    (folder / "main.tex").write_text(source, "utf-8")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "main.tex"], cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-2000:]
    assert b"(1 page" in done.stdout and b"Overfull" not in done.stdout
    return subprocess.run(["pdftotext", "main.pdf", "-"], cwd=folder, capture_output=True).stdout.decode()


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("#_&%${}", r"\#\_\&\%\$\{\}"),
        ("\\input{x}", r"\textbackslash{}input\{x\}"),
        ("~^^M", r"\textasciitilde{}\textasciicircum{}\textasciicircum{}M"),
        ("A---", r"A-\/-\/-"),
        ("←∅", r"\textleftarrow{}$\emptyset$"),
        ("z\N{COMBINING CARON}\n\nř\x00\N{ZERO WIDTH SPACE}", "ž  ř"),
        ("a мир", r"a \otherscript{мир}"),
    ],
)
def test_text_is_escaped(text, written):
    assert tex.escaped(text) == written


def test_the_comment_names_the_engine_and_the_preamble():
    assert "pdflatex" in tikz.tikz(page_of("kůň"), LIGHT, "Sans").splitlines()[0]
    comment = [line for line in tikz.tikz(page_of("كتاب"), LIGHT, "Sans").splitlines() if line.startswith("%")]
    assert comment[0].startswith("% Compile with lualatex") and "{arabic}" in "".join(comment)


def test_no_number_is_too_large_for_tex_or_negative_for_czech_babel():
    written = tikz.document(page_of("word", width=60_000), LIGHT, "Sans")
    assert 10_000 < max(map(float, re.findall(r"[\d.]+(?=bp|,|\))", written))) < 16_000
    assert not re.search(r"-\d", written)


@needs_tex
def test_it_compiles_by_itself_with_every_known_character(tmp_path):
    known = re.findall(".{1,40}", "".join(sorted(tex.KNOWN)))
    printed = compiled(tikz.document(page_of(*AWKWARD, *known), LIGHT, "Sans"), tmp_path)
    assert all(text in printed for text in AWKWARD)


@needs_tex
def test_it_compiles_pasted_or_input_however_wide(tmp_path):
    (tmp_path / "figure.tex").write_text(tikz.document(page_of("včera", "мир"), LIGHT, "Sans"), "utf-8")
    pasted = tikz.tikz(page_of(*AWKWARD), LIGHT, "Sans")
    wide = tikz.tikz(page_of("far", width=60_000), LIGHT, "Sans")
    opening = pasted.splitlines()[1].lstrip("% ")
    body = f"{pasted}\n\n{wide}\n\n\\input{{figure}}\n\nThe end."
    printed = compiled(f"\\documentclass{{article}}{opening}\\begin{{document}}\n{body}\n\\end{{document}}", tmp_path)
    assert all(text in printed for text in ("#PersPron", "žluťoučký", "včera", "[?]", "The end."))
