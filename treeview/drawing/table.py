"""A tree as a table with a row for each node, in the manner of CoNLL-U."""

from collections.abc import Iterator
from itertools import accumulate

from treeview.drawing import conventions, labels
from treeview.drawing.layout import Box
from treeview.drawing.look import Setup
from treeview.drawing.picture import MARGIN, Frame, Glyph, Line, Picture, Polyline, Shape, Span, Text
from treeview.drawing.roles import multiword_tokens, with_empty_nodes
from treeview.drawing.style import ITALIC, LARGE, SMALL, Font, Stroke
from treeview.drawing.trees import node_label, unfolded
from treeview.drawing.typesetting import PADDING, joined, line_height, line_width, set_line, shorten, tidy
from treeview.model import Node, Tree

ROW = 18.0
GUTTER = 12.0
HEADING = Font(11, bold=True)
RULE = Stroke("rule", 0.7)
# Headings by field. Those that are empty throughout are left out.
WORD_COLUMNS = {
    "word": "Word",
    "lemma": "Lemma",
    "upos": "UPOS",
    "tag": "Tag",
    "head": "Head",
    "relation": "Relation",
    "deps": "Enhanced",
    "features": "Features",
    "misc": "Miscellaneous",
}
DEEP_COLUMNS = {
    "word": "T-lemma",
    "head": "Head",
    "relation": "Functor",
    "formeme": "Formeme",
    "surface": "Words",
    "references": "Refers to",
    "class": "Class",
    "grammatemes": "Grammatemes",
}
FILLED_IN = ("lemma", "upos", "tag", "formeme")  # an empty cell can be edited too


def table_picture(tree: Tree, setup: Setup) -> Picture:
    nodes = with_empty_nodes(unfolded(tree, setup.folded))
    numbers = dict(_numbered(nodes))
    fields = dict(DEEP_COLUMNS if tree.layer == "t" else WORD_COLUMNS)
    chosen = (field for line in setup.look.labels.get(tree.layer, ()) for field in line if field != "short tag")
    fields |= {field: labels.title(field) for field in chosen if field not in fields}
    cells = {node: {field: _cell(node, field, numbers, setup) for field in fields} for node in nodes[1:]}
    shown = [field for field in fields if field == "word" or any(row[field] for row in cells.values())]

    rows: list[tuple[Node | None, list[Line]]] = [
        (None, [[Span(title, "word", HEADING)] for title in ("#", *map(fields.__getitem__, shown))]),
        (tree.root, [[Span("0", "faint", SMALL)], [Span("root", "faint", SMALL)]]),
    ]
    tokens = {token[0]: token for token in multiword_tokens([node for node in nodes if node.tree is tree])}
    for node, row in cells.items():
        if token := tokens.get(node):
            span = Span(f"{token[0].ord}-{token[-1].ord}", "faint", SMALL)
            rows.append((None, [[span], tidy([Span(node["fused_form"], "word", ITALIC)])]))
        filled = (row[field] or [Span("_", "faint", SMALL, field if field in FILLED_IN else "")] for field in shown)
        rows.append((node, [[Span(numbers[node], "faint", SMALL)], *filled]))
    return _ruled(rows, setup)


def _ruled(rows: list[tuple[Node | None, list[Line]]], setup: Setup) -> Picture:
    widths = [0.0] * len(rows[0][1])
    for _, row in rows:
        for column, cell in enumerate(row):
            widths[column] = max(widths[column], line_width(cell, setup.measure) + GUTTER)
    lefts = list(accumulate(widths, initial=MARGIN + PADDING))
    width, glyphs = lefts[-1] - MARGIN, []
    backdrop: list[Shape] = [Frame(Box(MARGIN, MARGIN, width, ROW), 0, None, "band")]
    for number, (node, row) in enumerate(rows):
        box = Box(MARGIN, MARGIN + number * ROW, width, ROW)
        texts: list[Text] = []
        for cell, left in zip(row, lefts, strict=False):
            raised = (LARGE.line_height - line_height(cell)) * 0.8 if cell else 0
            texts += set_line(cell, left, box.top + 1 + raised, setup.measure)
        backdrop.append(Polyline(((box.left, box.bottom), (box.right, box.bottom)), RULE))
        if node:
            glyphs.append(Glyph(node.id, box, texts))
        else:
            backdrop += texts
    return Picture(width + 2 * MARGIN, len(rows) * ROW + 2 * MARGIN, glyphs, (), backdrop)


def _numbered(nodes: list[Node]) -> Iterator[tuple[Node, str]]:
    """An empty node is numbered after the word that it follows: 3.1."""
    word = count = 0
    for node in nodes:
        is_empty = node.tree is not nodes[0].tree
        word, count = (word, count + 1) if is_empty else (node.ord, 0)
        yield node, f"{word}.{count}" if count else str(word)


def _cell(node: Node, field: str, numbers: dict[Node, str], setup: Setup) -> Line:
    if field == "word":
        return node_label(node, setup, [["word"]])[0]
    if field == "head":
        has_none = node.tree.layer == "empty" or node.flag("unattached")
        return [] if has_none else _mention(node.parent, numbers)
    if field == "deps":
        edges = ((node.bundle.find(edge.text("parent.rf")), edge.text("deprel")) for edge in node.records("deps"))
        texts = (f"{numbers.get(head, head.ord) if head else '?'}:{relation}" for head, relation in edges)
        return joined([tidy([Span(text, "enhanced", SMALL, "deps")]) for text in texts], "|")
    if field == "references":
        targets = (node.bundle.find(id) for _, id, _ in conventions.references(node, setup.look))
        return joined([_mention(target, numbers) for target in targets if target], ", ")
    if field == "tag" and "upos" in node and "tag" not in node:
        return []
    return labels.field_spans(node, setup.look, field)


def _mention(node: Node, numbers: dict[Node, str]) -> Line:
    word = "" if node.is_root else shorten(labels.name(node), 14)
    return [Span(numbers.get(node, str(node.ord)), "word", SMALL), *tidy([Span(word and f" {word}", "faint", SMALL)])]
