import re
import shutil
import subprocess
import unicodedata
from itertools import combinations

import pytest
from lxml import etree
from PySide6.QtGui import QImage

import treeview
from treeview.cli import main
from treeview.drawing import conventions, style
from treeview.resources import DEMO

pytestmark = pytest.mark.usefixtures("qapp")
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
WORDS = ["žluťoučký", "<b>&amp;", "#_%", "office", "שלום"]


def pages_of(path):
    return subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout.decode().split("\f")[:-1]


@pytest.fixture
def awkward(tmp_path):
    rows = (f"{n}\t{word}\t_\tX\t_\t_\t{n - 1}\tdep\t_\t_\n" for n, word in enumerate([*WORDS, "bell\x07"], 1))
    (path := tmp_path / "de_awkward.conllu").write_text("".join(rows) + "\n", "utf-8")
    return path


@pytest.fixture
def drawn(tmp_path):
    def svg_of(*words, path=DEMO):
        assert main(["render", str(path), *words, "-o", str(tmp_path / "out.SVG")]) == 0
        return etree.parse(tmp_path / "out.SVG").getroot()

    return svg_of


def texts(svg):
    return ["".join(text.itertext()) for text in svg.iter("{*}text")]


def stroked(svg, role):
    return [shape for shape in svg if shape.get("stroke") == style.LIGHT[role]]


def test_svg_text_stays_text(drawn, awkward):
    svg = drawn("--layers", "a", path=awkward)
    assert {*WORDS, "bell\N{REPLACEMENT CHARACTER}"} <= set(texts(svg))
    assert [text.text for text in svg if text.get("direction") == "rtl"] == ["שלום"]


@needs_poppler
def test_pdf_text_can_be_selected(awkward, tmp_path):
    treeview.render(treeview.load(awkward)[0], tmp_path / "out.pdf", "a", sentences=False)
    [page] = pages_of(tmp_path / "out.pdf")
    assert set(WORDS) <= set("".join(sign for sign in page if unicodedata.category(sign) != "Cf").split())


def test_tikz_in_another_script_says_what_it_needs(awkward, tmp_path, capsys):
    assert main(["render", str(awkward), "-o", str(tmp_path / "out.tikz")]) == 0
    assert "needs lualatex" in capsys.readouterr().err


def test_any_panes_can_be_chosen(drawn):
    def trees(*words):
        return [text for text in texts(drawn(*words)) if re.fullmatch(r".-tree, .*", text)]

    assert trees("--zones", "cs") == ["a-tree, cs", "t-tree, cs"]
    assert trees("--panes", "en:a,cs:t") == ["a-tree, en", "t-tree, cs"]
    beside = drawn("--layers", "a,t", "--beside", "--no-titles", "--no-sentences")
    roots = sorted((float(text.get("x")), text.get("y"), text.text) for text in beside if "-tree," in (text.text or ""))
    assert [text for _, _, text in roots] == ["a-tree, en", "t-tree, en", "t-tree, cs", "a-tree, cs"]
    assert len({y for _, y, _ in roots}) == 1 and "English" not in texts(beside)


def test_labels_highlights_and_alignment(drawn):
    node = treeview.load(DEMO)[0].tree("en", "t").root.children[0]
    plain = drawn("--layers", "t")
    chosen = drawn("--layers", "t", "--labels", "t=word,functor+gram/tense", "--highlight", f"en:t:{node['t_lemma']}")
    assert f"{node['functor']} {node['gram/tense']}" in set(texts(chosen)) - set(texts(plain))
    assert (len(stroked(plain, "selected")), len(stroked(chosen, "selected"))) == (0, 1)
    assert stroked(drawn("--layers", "t", "--highlight", node.id, "--counterparts"), "related")
    assert stroked(drawn("--layers", "t", "--alignment"), "alignment") and not stroked(plain, "alignment")


def test_coreference_can_be_left_out(drawn):
    links = (node for bundle in treeview.load(DEMO) for node in bundle.tree("cs", "t").nodes if "coref_gram.rf" in node)
    number = str(next(links).bundle.index + 1)
    assert stroked(drawn("--sentence", number), "grammatical coreference")
    assert not stroked(drawn("--sentence", number, "--no-coreference"), "grammatical coreference")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--zones", "de"], "no zone de; choose from en, cs"),
        (["--panes", "en:p"], "no pane en:p"),
        (["--panes", "en:a", "--layers", "t"], "either panes"),
        (["--labels", "t=word,functr"], "no label functr"),
        (["--form", "m=arcs"], "no form arcs"),
        (["--highlight", "unicorn"], "no node unicorn"),
    ],
)
def test_a_wrong_choice_is_named(tmp_path, capsys, words, message):
    assert main(["render", str(DEMO), *words, "-o", str(tmp_path / "out.svg")]) == 1
    assert message in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_greyscale_has_no_colour_and_loses_no_distinction(tmp_path):
    treeview.render(treeview.load(DEMO)[0], tmp_path / "out.png", "t", alignment=True, highlight="2", greyscale=True)
    assert QImage(str(tmp_path / "out.png")).allGray()

    def apart(one, other):
        return abs(int(style.GREY[one][1:3], 16) - int(style.GREY[other][1:3], 16)) >= 50

    lines = [style.DEPENDENCY, style.NON_DEPENDENCY, style.MEMBER, style.STRAY_MEMBER, style.SHARED_MODIFIER]
    lines += [style.ALIGNMENT, style.SELECTED_ALIGNMENT, *set(conventions.REFERENCES.values())]
    for a, b in combinations(lines, 2):
        dashes = [(len(one.dashes), one.dashes[:1] > (2,)) for one in (a, b)]  # how many, and dots or strokes
        assert apart(a.colour, b.colour) or dashes[0] != dashes[1] or abs(a.width - b.width) >= 0.8, (a, b)
    for dots in ([*conventions.TFA_COLOURS.values(), "no tfa"], ["a-node", "t-node", "coordination"]):
        assert all(apart(*pair) for pair in combinations(dots, 2))


@needs_poppler
def test_slides_of_each_block_give_its_reasons(tmp_path):
    words = ["--text", "He saw a nice garden.", "--draft", "Viděl hezký zahradu.", "--each", "block"]
    assert main(["slides", "depfix", *words, "-o", str(tmp_path / "out.pdf")]) == 0
    first, tokenize, *others = pages_of(tmp_path / "out.pdf")
    assert "Viděl hezký zahradu." in first and tokenize.startswith("Tokenize\nSplit the text")
    assert any("hezký → hezkou" in page and "Viděl hezkou zahradu." in page for page in others)


@needs_poppler
def test_slides_end_where_a_block_fails_and_leave_the_sentence_alone(tmp_path, capsys):
    (tmp_path / "mine.scen").write_text("from english\n[Too early] $target\nsynthesis.copy_tree\n")
    sentence = treeview.load(DEMO)[0]
    before = sentence.snapshot()
    [problem] = treeview.slides(tmp_path / "mine.scen", sentence, tmp_path / "out.pdf")
    assert "synthesis.copy_tree" in problem and pages_of(tmp_path / "out.pdf")[-1].startswith("The run stops here")
    assert sentence.snapshot() == before
    assert main(["slides", "translate", "-o", str(tmp_path / "none.pdf")]) == 1
    assert "either a FILE" in capsys.readouterr().err
