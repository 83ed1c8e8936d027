"""What every format provides: sentences as plain data, and edits as replacements of the original bytes."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, SupportsBytes, TypeAlias

from treeview.io.errors import FileError
from treeview.io.pml.types import Type
from treeview.io.source import Source, Span
from treeview.io.spool import Spool, Spooled
from treeview.model import Row, Snapshot, Value, ZoneName
from treeview.model.values import as_text

TREEX, CONLLU, PML, TEXT = "Treex", "CoNLL-U", "PML", "Plain text"
MANUAL = "manual"  # the type of a link drawn by hand, which formats without link types take as their own

REGROUPED = "sentences that were split or joined"

Attributes: TypeAlias = dict[str, Value]
ZoneData: TypeAlias = tuple[Attributes, dict[str, list[Row]]]
Chunk: TypeAlias = bytes | memoryview | Spooled
Lose: TypeAlias = Callable[[str], None]
Progress: TypeAlias = Callable[[float], None]  # told the fraction done; may raise Cancelled


class Sentence(NamedTuple):
    snapshot: Snapshot
    error: str = ""


class Draft:
    """One save in the making: the spans to replace, and what has found no place."""

    def __init__(self) -> None:
        self.position = 0  # of the sentence being written
        self.edits: dict[Source, dict[Span, SupportsBytes]] = {}
        self.loses_edits = False
        self._losses: dict[str, dict[int, None]] = {}

    def replace(self, source: Source, span: Span, content: SupportsBytes) -> None:
        self.edits.setdefault(source, {})[span] = content

    def insert(self, source: Source, offset: int, content: bytes) -> None:
        """After anything that was inserted there before."""
        inserted = self.edits.setdefault(source, {}).setdefault((offset, offset), _Inserted())
        assert isinstance(inserted, _Inserted)
        inserted.append(content)

    @contextmanager
    def setting_aside(self, spool: Spool) -> Iterator[None]:
        """The edits made within go to the disk, so nothing may build on them."""
        earlier, self.edits = self.edits, {}
        yield
        for source, edits in self.edits.items():
            for span, edit in edits.items():
                if (content := bytes(edit)) != source.data[span[0] : span[1]]:
                    earlier.setdefault(source, {})[span] = spool.keep(content)
        self.edits = earlier

    def lose(self, what: str) -> None:
        self.loses_edits = True
        self.leave(what)

    def leave(self, what: str) -> None:
        """Not carried, but no edit can have touched it, and the opened file still has it."""
        self._losses.setdefault(what, {})[self.position + 1] = None

    def losses(self) -> list[str]:
        return [f"{what} ({_where(list(numbers))})" for what, numbers in self._losses.items()]

    def chunks(self, source: Source) -> list[Chunk]:
        """The file's new content; nothing if it is the original."""
        data = memoryview(source.whole())
        chunks: list[Chunk] = []
        done = 0
        for (start, end), edit in sorted(self.edits.get(source, {}).items()):
            content = edit if isinstance(edit, Spooled) else bytes(edit)
            if isinstance(content, Spooled) or data[start:end] != content:
                chunks += data[done:start], content
                done = end
        return [*chunks, data[done:]] if chunks else []


class _Inserted(list[bytes]):
    def __bytes__(self) -> bytes:
        return b"".join(self)


def _where(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"sentence {numbers[0]}"
    rest = f" and {len(numbers) - 3} more" if len(numbers) > 3 else ""
    return f"sentences {', '.join(map(str, numbers[:3]))}{rest}"


class Store(ABC):
    """The opened files of one document. Once indexed it is only read, so any thread may use it."""

    format: str
    is_folder = False

    def __init__(self, sources: Iterable[Source], id_prefix: str = "") -> None:
        self.sources = list(sources)  # the files that the user named
        self.companions: list[Source] = []  # the lower layers that they refer to
        self.schemas: list[Source] = []
        self.notes: list[str] = []
        self.id_prefix = id_prefix  # keeps made-up ids apart among the files of a folder

    @abstractmethod
    def __len__(self) -> int:
        """The number of sentences found so far."""

    @abstractmethod
    def index(self) -> Iterator[float]:
        """Find the sentences, yielding the fraction done every now and then."""

    @abstractmethod
    def parse(self, position: int) -> Sentence:
        """May raise FileError."""

    @abstractmethod
    def write(self, snapshot: Snapshot, draft: Draft) -> None:
        """Put an edited or added sentence into the draft."""

    @abstractmethod
    def regroup(self, positions: range, snapshots: Sequence[Snapshot], draft: Draft) -> None:
        """Put what splitting and joining have made of some sentences in their place. The first is still the first."""

    def node_type(self, layer: str) -> Type | None:
        """What the schema says of a layer's nodes, if there is one."""
        return None

    def index_links(self) -> Iterable[None]:
        """Make `mentioning` quick, in very short steps. Only the thread that edits may call either."""
        return ()

    def mentioning(self, text: str) -> Iterable[int]:
        """The sentences that may link to an id that starts so. In most formats no link leaves its sentence."""
        return ()

    def read(self, position: int) -> Sentence:
        try:
            return self.parse(position)
        except FileError as error:
            return Sentence(Snapshot(position, self.bundle_id(position), {}, {}), str(error))

    def bundle_id(self, position: int) -> str:
        return f"{self.id_prefix}s{position + 1}"

    def uses_id(self, id: str) -> bool:
        return False

    def spelling(self, position: int) -> Mapping[str, str]:
        """By zone, the CoNLL-U text that a sentence came from."""
        return {}

    def columns(self, position: int) -> Mapping[ZoneName, tuple[str, ...]]:
        """By zone, those of the CoNLL-U file that has a sentence."""
        return {}

    def leftovers(self) -> list[str]:
        """What the files hold outside their sentences, which no other format gets."""
        return []

    def problems(self, position: int) -> list[FileError]:
        """Where a sentence, as it was opened, breaks its schema."""
        return []

    def members(self) -> Sequence[Store | FileError]:
        """The store of each file of a folder, or why it was left out."""
        return [self]

    def member_at(self, position: int) -> tuple[Store, int]:
        """Among the files of a folder, the one that has a sentence, and the sentence's position there."""
        return self, position

    def texts(self, position: int) -> list[str]:
        """A sentence in each of its zones. Formats that can, get it without parsing the trees."""
        return sentence_texts(self.read(position).snapshot)

    def may_hold(self, position: int, id: str) -> bool:
        """False only if the id names neither the sentence nor one of its nodes. Far quicker than parsing it."""
        return id == self.bundle_id(position) or f"-{self.bundle_id(position)}-" in id


def sentence_texts(snapshot: Snapshot) -> list[str]:
    texts = (
        as_text(own.get("sentence", "")) or tree_text(trees.get("a", [])) for own, trees in snapshot.zones.values()
    )
    return list(dict.fromkeys(filter(None, texts)))


def lose_attributes(attributes: Iterable[str], owner: str, lose: Lose) -> None:
    for key in attributes:
        lose(f"attribute {key} of {owner}")


def tree_text(rows: list[Row]) -> str:
    """The words of a tree that has no text of its own."""
    parts, fused = [], False
    for _, _, attributes in rows[1:]:
        word = attributes.get("fused_form") or attributes.get("form") or attributes.get("word")
        if isinstance(word, str) and not fused:
            parts.append(word)
        fused = attributes.get("fused_with_next") == "1"
        if word and not fused and attributes.get("no_space_after") != "1":
            parts.append(" ")
    return "".join(parts).rstrip(" ")


def same_words(text: Value, other: str) -> bool:
    return isinstance(text, str) and "".join(text.split()) == "".join(other.split())
