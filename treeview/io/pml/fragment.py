"""A piece of XML to edit, which is written back with the original spelling of all that was not changed."""

import re
from dataclasses import dataclass, field

from lxml import etree

from treeview.io.pml.xml import Element, attributes

_TAG = r"""<(?>(?:[^<>"']++|"[^"]*+"|'[^']*+')*)>"""
_MARKUP = re.compile(rf"<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|({_TAG})", re.DOTALL)
_ATTRIBUTE = re.compile(r"""(\s+)([^\s=]+)(\s*=\s*)("[^"]*"|'[^']*')""")
_TAG_NAME = re.compile(r"<([^\s/>]+)")
_IN_ATTRIBUTE = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;", '"': "&quot;", "\n": "&#10;", "\t": "&#9;"}
)
MAX_INDENT = 100  # levels


@dataclass
class _Spelling:
    tag: str
    attributes: dict[str, str]
    text: str | None
    depth: int
    before: str  # what stands between the previous tag and this element, comments included
    opening: str
    inside: str = ""  # the same before the closing tag
    closing: str = ""
    children: list[Element] = field(default_factory=list)


class Fragment:
    """`holder` is a made-up element around what `text` spells. Editors need not think about white space."""

    def __init__(self, holder: Element, text: str, indent: str, encoding: str = "utf-8", newline: str = "\n") -> None:
        self.holder = holder
        self._encoding, self._newline = encoding, newline
        self._spellings = _spellings(holder, text)
        nested = next((s.before for s in self._spellings.values() if s.depth == 1), newline + indent + "  ")
        self._line = newline + indent if "\n" in nested else ""
        self._step = nested.rpartition("\n")[2][len(indent) :] if self._line and nested.isspace() else ""

    def __bytes__(self) -> bytes:
        parts: list[str] = []
        pending: list[str | tuple[Element, int]] = [(element, 0) for element in reversed(self.holder)]
        while pending:
            next = pending.pop()
            if isinstance(next, str):
                parts.append(next)
                continue
            element, depth = next
            old = self._spellings.get(element)
            gap = self._line + self._step * min(depth, MAX_INDENT)
            if depth:
                parts.append(old.before if old and (old.depth == depth or old.before.strip()) else gap)
            elif parts:
                parts.append(gap)
            children = list(element)
            opening, inside, closing = self._spell(element, old, bool(children), depth, gap)
            parts.append(opening)
            comments = self._stranded(element, old) if old else {}
            pending.append(comments.get(None, "") + inside + closing)
            for child in reversed(children):
                pending.append((child, depth + 1))
                if child in comments:
                    pending.append(comments[child])
        return "".join(parts).encode(self._encoding, "xmlcharrefreplace")

    def _stranded(self, element: Element, old: _Spelling) -> dict[Element | None, str]:
        """The comments that stood before deleted children, by the child that now follows them."""
        stranded: dict[Element | None, str] = {}
        waiting = ""
        for child in old.children:
            if child.getparent() is None:
                waiting += self._spellings[child].before.rstrip()
            elif waiting and child.getparent() is element:
                stranded[child], waiting = waiting, ""
        return {**stranded, None: waiting}

    def _spell(
        self, element: Element, old: _Spelling | None, filled: bool, depth: int, gap: str
    ) -> tuple[str, str, str]:
        tag = element.tag
        inside = gap if filled else _escape(element.text or "", old).replace("\n", self._newline)
        if old is None:
            opening = f"<{tag}{_spell_attributes(attributes(element))}" if element.keys() else f"<{tag}"
            return (f"{opening}>", inside, f"</{tag}>") if inside or filled else (f"{opening}/>", "", "")
        is_same = element.text == old.text and filled == bool(old.children) and (old.depth == depth or not filled)
        if is_same or (old.children and old.inside.strip()):
            inside = old.inside
        opening, closing = _respell(old, tag, attributes(element)), old.closing if tag == old.tag else f"</{tag}>"
        if not old.closing:
            return (f"{opening[:-2].rstrip()}>", inside, f"</{tag}>") if inside or filled else (opening, "", "")
        return opening, inside, closing


def spell_new(element: Element, level: int, encoding: str, newline: str) -> bytes:
    """An only child with the line break before it, as a Fragment would spell it. lxml does that ten times as fast."""
    indent, holder = "  " * level, element.getparent()
    etree.indent(element, level=level)
    text = etree.tostring(element, encoding="unicode")
    if "  " * MAX_INDENT in text and holder is not None:  # lxml would indent without a limit
        return f"{newline}{indent}".encode() + bytes(Fragment(holder, "", indent, encoding, newline))
    text = f"\n{indent}{text}".replace("&gt;", ">").replace("]]>", "]]&gt;").replace("\n", newline)
    return text.encode(encoding, "xmlcharrefreplace")


def _escape(text: str, old: _Spelling | None) -> str:
    """Like Treex, leave > alone, unless the file does otherwise."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace("\r", "&#13;")
    return text.replace(">", "&gt;") if old and "&gt;" in old.inside else text.replace("]]>", "]]&gt;")


def _spellings(holder: Element, text: str) -> dict[Element, _Spelling]:
    spellings: dict[Element, _Spelling] = {}
    elements = holder.iterdescendants()
    open: list[_Spelling] = []
    done = 0
    for markup in _MARKUP.finditer(text):
        if tag := markup[1]:
            between, done = text[done : markup.start()], markup.end()
            if tag.startswith("</"):
                spelling = open.pop()
                spelling.inside, spelling.closing = between, tag
                continue
            element = next(elements)
            if open:
                open[-1].children.append(element)
            spellings[element] = _Spelling(element.tag, attributes(element), element.text, len(open), between, tag)
            if not tag.endswith("/>"):
                open.append(spellings[element])
    return spellings


def _spell_attributes(values: dict[str, str]) -> str:
    return "".join(f' {name}="{value.translate(_IN_ATTRIBUTE)}"' for name, value in values.items())


def _respell(old: _Spelling, tag: str, values: dict[str, str]) -> str:
    opening = old.opening if tag == old.tag else _TAG_NAME.sub(f"<{tag}", old.opening, count=1)
    if values == old.attributes:
        return opening

    def respell(spelled: re.Match[str]) -> str:
        space, name, equals, _ = spelled.groups()
        if values.get(name) == old.attributes.get(name):
            return spelled[0]
        return f'{space}{name}{equals}"{values[name].translate(_IN_ATTRIBUTE)}"' if name in values else ""

    opening = _ATTRIBUTE.sub(respell, opening)
    end = len(opening.removesuffix(">").removesuffix("/").rstrip())
    added = {name: value for name, value in values.items() if name not in old.attributes}
    return opening[:end] + _spell_attributes(added) + opening[end:]
