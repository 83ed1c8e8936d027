"""Finding the sentences of an XML file without parsing them, so that a broken one does not stop the others."""

import codecs
import re
from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple
from xml.parsers import expat

from treeview.io.errors import FileError, Malformed
from treeview.io.pml.fragment import Fragment
from treeview.io.pml.xml import HOLDER, MAX_DEPTH, Element, parse
from treeview.io.source import MAX_SENTENCE, MIB, Source, Span, decode
from treeview.io.store import Draft

_NO_ELEMENT = rb"(?>(?:[^<]++|<!--.*?-->|<\?.*?\?>|<!\[CDATA\[.*?\]\]>|<!DOCTYPE(?>(?:[^\[>]++|\[.*?\](?=\s*>))*)>)*)"
_NEXT_TAG = re.compile(
    _NO_ELEMENT + rb"""(<(/?)(?:[\w.-]+:)?([^\s<>/!?]+)((?>(?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*))>)?""", re.DOTALL
)
_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_PREFIXES = re.compile(rb"""\sxmlns:[\w.-]+\s*=\s*(?:"[^"]*"|'[^']*')""")
_ID = re.compile(rb"""<[^\s<>!/]++(?=\s)[^<>]*?\s(?:xml:)?id\s*=\s*["']([^"'<]*)""")
# What follows the name of a link, as far as the first tag that is not a list's member.
_LINK = re.compile(rb"\.rf([^<]*+(?>(?:<(?:[!?]|/?(?:[\w.-]+:)?[LA]M\b)[^<]*+)*))")
_PLAIN_ID = re.compile(rb' id="([^"<]*)"')
_UNMARKED = bytes.maketrans(b"<>\"'", b"    ")


class Tag(NamedTuple):
    """With no name: the end of the file, or a `<` that starts no tag."""

    start: int
    end: int
    name: str
    closes: bool
    rest: bytes

    @property
    def is_empty(self) -> bool:
        return self.rest.endswith(b"/")


class _Stop(Exception):
    pass


class XmlFile:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.spans: list[Span] = []
        self.holder: Tag | None = None  # the element around the sentences
        self.notes: list[str] = []
        self._outward: list[bytes] = []  # for the first sentences, what their links hold besides their own ids
        declared = _ENCODING.match(source.data)
        self.encoding = declared[1].decode() if declared else "utf-8"
        try:
            self.encoding = "utf-8" if codecs.lookup(self.encoding).name == "utf-8" else self.encoding
            b"<a/>".decode(self.encoding)
        except (LookupError, UnicodeError):
            raise FileError(source.path, 1, f"the encoding {self.encoding} is unknown or not the file's") from None
        self.root = self.tag_at(0)
        if not self.root.name or self.root.closes:
            raise FileError(source.path, source.line(self.root.start), "this is not XML: no root element starts here")
        self._prefixes = b"".join(_PREFIXES.findall(self.root.rest))

    def tag_at(self, offset: int) -> Tag:
        """The first tag from an offset on."""
        self.source.reach(offset + MIB)
        found = _NEXT_TAG.match(self.source.data, offset)
        assert found
        if found[1] is None:
            return Tag(found.end(), found.end(), "", False, b"")
        return Tag(found.start(1), found.end(), found[3].decode(self.encoding, "replace"), bool(found[2]), found[4])

    def preamble(self, name: str) -> Element | None:
        """`head` or `meta`, if it is among the first two children of the root."""
        tag = self.tag_at(self.root.end)
        if tag.name == "head" != name:
            tag = self.tag_at(self._end(tag))
        try:
            return self.parse((tag.start, self._end(tag)))[0] if tag.name == name and not tag.closes else None
        except FileError as error:
            if (note := f"The {name} element cannot be read, and is kept as it is: {error}") not in self.notes:
                self.notes.append(note)
            return None

    def index(self, path: Sequence[str], names: Container[str]) -> Iterator[float]:
        """Find the elements with these names inside the element that `path` leads to from the root."""
        holder = self.root
        for name in path:
            inner = self.tag_at(holder.end)
            while inner.name not in (name, "") and not inner.closes:
                inner = self.tag_at(self._end(inner))
            if inner.name != name or inner.closes:  # perhaps only something before it is broken
                found = re.search(rb"<%s[\s>]" % re.escape(name.encode()), self.source.whole())
                if not found:
                    self._finish(inner.start, holder)
                    return
                inner = self.tag_at(found.start())
            holder = inner
        self.holder = holder
        tag = self.tag_at(holder.end)
        end = holder.end
        has_members = tag.name and tag.name not in names and not tag.closes and not holder.is_empty
        if path and "LM" in names and (re.search(rb"\bid\s*=", holder.rest) or has_members):
            self.spans.append((holder.start, end := self._end(holder)))  # a list of one drops its LM
            holder = self.root
        elif not holder.is_empty:
            while tag.start < len(self.source.data) and not (tag.closes and tag.name in (holder.name, self.root.name)):
                end = self._end(tag, holder)
                if tag.name in names or not tag.name or tag.closes:
                    self.spans.append((tag.start, end))
                    if len(self.spans) % 20 == 1:
                        yield self.source.fraction(end)
                tag = self.tag_at(end)
        self._finish(end, holder)

    def _finish(self, offset: int, holder: Tag) -> None:
        data = self.source.whole()
        closing = re.compile(rb"</(?:[\w.-]+:)?%s\s*>" % re.escape(self.root.name.encode(self.encoding, "replace")))
        if not self.root.is_empty and not closing.search(data, min(offset, max(len(data) - MIB, 0))):
            line = self.source.line(len(data))
            self.notes.append(f"{self.source.path.name}:{line}: the file ends inside <{holder.name}>; it is cut short.")

    def root_end(self) -> int:
        return self.root.end if self.root.is_empty else self._end_by_parsing(self.root) or len(self.source.whole())

    def indent(self, offset: int) -> bytes | None:
        """What a line has before this offset, if that is only white space."""
        before = self.source.data[max(offset - 200, 0) : offset]
        _, newline, indent = before.rpartition(b"\n")
        return bytes(indent) if newline and not indent.strip() else None

    def _end(self, tag: Tag, holder: Tag | None = None) -> int:
        if tag.is_empty:
            return tag.end
        return self._end_by_layout(tag) or self._end_by_parsing(tag) or self._end_of_broken(tag, holder or self.root)

    def _end_by_layout(self, tag: Tag) -> int:
        """In an indented file, the next line that is as far left closes the element. This is ten times faster."""
        indent, data = self.indent(tag.start), self.source.data
        inner = self.indent(self.tag_at(tag.end).start)
        if indent is None or inner is None or len(inner) <= len(indent):
            return 0
        line = re.compile(b"\n%s<" % indent)
        while not (found := line.search(data, tag.end)):
            if len(data) - tag.end > MAX_SENTENCE or not self.source.more():
                return 0
        closing = self.tag_at(found.start())
        following = self.tag_at(closing.end)
        next_indent = self.indent(following.start)
        if not closing.closes or closing.name != tag.name or next_indent is None:
            return 0
        return closing.end if (len(next_indent) < len(indent) if following.closes else next_indent == indent) else 0

    def _end_by_parsing(self, tag: Tag) -> int:
        parser = expat.ParserCreate("iso-8859-1")  # any byte will do: only the tags matter here
        depth = end = 0

        def enter(name: str, _: object) -> None:
            nonlocal depth
            depth += 1
            if depth > MAX_DEPTH or (depth == 2 and name == tag.name == "LM"):
                raise _Stop

        def leave(_: str) -> None:
            nonlocal depth, end
            depth -= 1
            if not depth:
                end = self.tag_at(tag.start + parser.CurrentByteIndex).end
                raise _Stop

        parser.StartElementHandler, parser.EndElementHandler = enter, leave
        offset, size = tag.start, 512
        try:
            while tag.name and offset < len(self.source.data) and offset - tag.start < MAX_SENTENCE:
                self.source.reach(offset + size + 1)
                parser.Parse(bytes(self.source.data[offset : offset + size]), False)
                offset, size = offset + size, size * 2
        except (_Stop, expat.ExpatError):
            pass
        return end

    def _end_of_broken(self, tag: Tag, holder: Tag) -> int:
        """It reaches to the next element that starts as a sentence does, or to the end of the holder."""
        model = self.tag_at(self.spans[0][0]) if self.spans else tag
        first = self.tag_at(model.end)
        indent, inner = self.indent(model.start), self.indent(first.start)
        name, first_name, outer = (re.escape(t.name.encode(self.encoding, "replace")) for t in (model, first, holder))
        if indent is not None and inner != indent:
            start = rb"\r?\n%s<[^/!]" % indent
        else:
            start = rb"<%s\b[^<>]*>\s*<%s[\s/>]" % (name, first_name)
        data = self.source.whole()
        found = re.compile(rb"%s|</%s\s*>" % (start, outer)).search(data, tag.start + 1)
        return found.start() if found else len(data)

    def parse(self, span: Span) -> Element:
        """A made-up element around what the span holds."""
        data = self.source.sentence(span)
        try:
            if self.encoding != "utf-8":
                data = decode(data, self.encoding).encode()
            holder = parse(b"<%s%s>%s</%s>" % (HOLDER.encode(), self._prefixes, data, HOLDER.encode()))
            if len(holder) != 1 or holder.text or holder[0].tail:
                raise Malformed(0, "something stands between two sentences, or their tags do not pair up")
        except Malformed as fault:
            raise self.source.error(span[0], fault) from fault
        return holder

    def edit(self, span: Span, draft: Draft) -> Element:
        """The same, but what is done to it gets saved. Sentences that share a span share the element."""
        fragment = draft.edits.get(self.source, {}).get(span)
        if not isinstance(fragment, Fragment):
            holder, indent = self.parse(span), (self.indent(span[0]) or b"").decode()
            text = decode(self.source.sentence(span), self.encoding)
            fragment = Fragment(holder, text, indent, self.encoding, self.source.newline)
            draft.replace(self.source, span, fragment)
        return fragment.holder

    def drop(self, span: Span, draft: Draft) -> None:
        """Remove a sentence with its line."""
        start, indent = span[0], self.indent(span[0])
        draft.replace(self.source, span, b"")
        if indent is not None:
            line = start - len(indent) - 1
            draft.replace(self.source, (line - (self.source.data[line - 1] == ord("\r")), start), b"")

    def index_links(self) -> Iterator[None]:
        """Spare `mentioning` the reading of one more sentence at each step."""
        data = self.source.whole()
        while len(self._outward) < len(self.spans):
            span = self.spans[len(self._outward)]
            named = set(b" ".join(_LINK.findall(data, *span)).translate(_UNMARKED).split())
            self._outward.append(b" ".join(named.difference(_PLAIN_ID.findall(data, *span))))
            yield

    def mentioning(self, text: str) -> Iterator[int]:
        """The numbers of the sentences that may link to another's id that starts so."""
        data, wanted, done = self.source.whole(), text.encode(self.encoding, "xmlcharrefreplace"), len(self._outward)
        yield from (at for at, outward in enumerate(self._outward) if wanted in outward)
        offset = self.spans[done][0] if done < len(self.spans) else len(data)
        while (offset := data.find(wanted, offset)) >= 0:
            at = bisect_right(self.spans, offset, key=lambda span: span[0]) - 1
            if at >= 0:
                yield at
            offset = max(offset + 1, self.spans[at][1] if at >= 0 else 0)

    @cached_property
    def ids(self) -> dict[str, int]:
        """Where the element with each id starts."""
        return {found[1].decode(self.encoding, "replace"): found.start() for found in _ID.finditer(self.source.whole())}

    def span_of(self, id: str) -> Span | None:
        """The sentence that holds an id; in a file without sentences, the element itself."""
        offset = self.ids.get(id)
        if offset is None:
            return None
        at = bisect_right(self.spans, offset, key=lambda span: span[0])
        if at and offset < self.spans[at - 1][1]:
            return self.spans[at - 1]
        tag = self.tag_at(offset)
        return offset, tag.end if tag.is_empty else self._end_by_parsing(tag) or tag.end

    def leftovers(self) -> list[str]:
        meta = self.preamble("meta")
        return [f"the meta element of {self.source.path.name}"] if meta is not None and len(meta) else []
