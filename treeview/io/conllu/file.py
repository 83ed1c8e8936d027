"""Finding the sentences of a CoNLL-U file without parsing them."""

import re
from collections.abc import Iterator

from treeview.io.conllu.reader import declared_columns
from treeview.io.source import Source, Span
from treeview.model import ZoneName

_BLANK_LINES = re.compile(rb"\n[ \t\r]*\n(?>(?:[ \t\r]*\n|[ \t\r]+\Z|\xef\xbb\xbf(?=[\r\n]))*)")
_LEADING = re.compile(rb"(?>(?:\xef\xbb\xbf|\s)*)")
_SENT_ID = re.compile(rb"(?>(?:\xef\xbb\xbf|\s)*)(?:#.*\n)*?#[ \t]*sent_id[ \t]*=[ \t]*(\S*)")
ZONE_SUFFIX = re.compile(r"/([a-z]{2,3}(?:_[A-Za-z0-9-]+)?)\s*$")  # as Udapi writes it: s1/cs_tst


class ConlluFile:
    def __init__(self, source: Source, zone: ZoneName) -> None:
        self.source, self.zone = source, zone
        self.columns = declared_columns(source.data[:4096].decode(errors="replace"))
        self.bundles: list[dict[ZoneName, Span]] = []
        self.ids: list[str] = []

    def index(self) -> Iterator[float]:
        """The spans cover the whole file: each takes in the blank lines after it."""
        source, data = self.source, self.source.data
        leading = _LEADING.match(data)
        start, first = 0, leading.end() if leading else 0
        bundle: dict[ZoneName, Span] = {}
        while first < len(data) or source.more():
            gap = _BLANK_LINES.search(data, first)
            if (gap is None or gap.end() == len(data)) and source.more():
                source.reach(2 * len(data) - first)
                continue
            end = gap.end() if gap else len(data)
            named = _SENT_ID.match(data, start, end)
            id, zone = named[1].decode(errors="replace") if named else "", self.zone
            if "/" in id and (suffix := ZONE_SUFFIX.search(id)):
                id, zone = id[: suffix.start()], ZoneName.parse(suffix[1])
            if bundle and (zone in bundle or id != self.ids[-1]):
                self.bundles.append(bundle)
                bundle = {}
                if len(self.bundles) % 500 == 1:
                    yield source.fraction(end)
            if not bundle:
                self.ids.append(id)
            bundle[zone] = (start, end)
            start = first = end
        if bundle:
            self.bundles.append(bundle)
