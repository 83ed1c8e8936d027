"""What to offer for an attribute: the values of the schema and the glossary, and those that the document uses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from treeview.corpus.editing.refusal import EditError, quoted
from treeview.corpus.editing.schema import declared_values, declares, node_type
from treeview.model import Bundle, Document, Node
from treeview.resources import glossary, mapping, words

GROUPS = {"gram": "gram/sempos", "feats": "upos"}  # groups of attributes, each with what decides on its members
MOST_USED = 150
_YES_ONLY = ("Abbr", "Foreign", "Typo", "Poss", "Reflex")


class Choice(NamedTuple):
    text: str
    meaning: str = ""


class Vocabulary:
    """Counts a document's values a sentence at a time, so that a large file never holds up an edit."""

    def __init__(self, document: Document, start: int = 0) -> None:
        self._document, self._start, self._done = document, start, 0
        self._values: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)

    def reading(self) -> Iterator[None]:
        """Count the remaining sentences, from the start to the end and then those before. Yields after each."""
        while self._done < len(self._document):
            self._count(self._document[(self._start + self._done) % len(self._document)])
            self._done += 1
            yield

    def _count(self, bundle: Bundle) -> None:
        for tree in bundle.trees():
            language, layer = tree.language, tree.layer
            for node in tree.nodes:
                for key, value in node.attributes.items():
                    if isinstance(value, str) and not key.endswith(".rf"):
                        self._values[language, layer, key][value] += 1
                        if key == "lemma":
                            self._values[language, layer, key, node["form"].lower()][value] += 1
                        elif (group := key.partition("/")[0]) in GROUPS:
                            self._values[language, layer, group, node[GROUPS[group]]][key] += 1

    def values(self, node: Node, key: str, within: str | None = None) -> list[str]:
        """Commonest first, in trees like the node's. `within` is a form or, for a group's members, a word class."""
        place = (node.tree.language, node.tree.layer, key, *(() if within is None else (within,)))
        return [value for value, _ in self._values.get(place, Counter()).most_common()]

    def keys(self, node: Node) -> list[str]:
        return [
            place[2] for place in self._values if place[:2] == (node.tree.language, node.tree.layer) and not place[3:]
        ]


def is_closed(node: Node, key: str) -> bool:
    """Whether a value must be one of the choices."""
    is_penn = key == "tag" and node.tree.language == "en" and node["tag"] in ("", *glossary.choices("penn"))
    return is_penn or key in GROUPS or glossary.attribute(key).kind != "text" or bool(declared_values(node.tree, key))


def check_value(node: Node, key: str, value: str) -> None:
    """For a name and a value that were typed with no list to choose from, so that a slip is not saved."""
    vocabulary = Vocabulary(node.bundle.document)
    group, _, member = key.partition("/")
    keys = [choice.text for choice in attribute_choices(node, vocabulary)]
    is_declared = node_type(node.tree) is not None and declares(node.tree, key)
    if key.endswith(".rf") or (key != "misc" and not isinstance(node.attributes.get(key, ""), str)):
        raise EditError(f"{key} is a link or a list, which cannot be typed.")
    if (group in GROUPS and not member) or not (key in keys or is_declared or group == "feats"):
        hint = f"Write {group}/NAME=VALUE." if group in GROUPS else f"It has {', '.join(node.attributes) or 'none'}."
        raise EditError(f"{key} is not an attribute of {quoted(node)}. {hint}")
    if value and (key == "upos" or glossary.attribute(key).kind == "flag" or declared_values(node.tree, key)):
        offered = [choice.text for choice in choices(node, key, vocabulary)]
        if value not in offered:
            raise EditError(f"{key} cannot be {value}. Choose from {', '.join(offered)}.")


def choices(node: Node, key: str, vocabulary: Vocabulary, start: str = "") -> list[Choice]:
    """The known values in their fixed order, so that the same keys always give the same; then the document's.

    Of those, only the commonest that `start` so. For a group, such as `feats`, the choices read `Case=Gen`, and fit
    the node's word class.
    """
    if key in GROUPS:
        return [
            Choice(f"{member.partition('/')[2]}={value}", meaning)
            for member in _members(node, key, vocabulary)
            for value, meaning in choices(node, member, vocabulary)
        ]
    is_penn = key == "tag" and is_closed(node, key)
    known = glossary.choices("penn" if is_penn else key.removesuffix("[psor]"))
    declared = declared_values(node.tree, key)
    used = [*vocabulary.values(node, key), *(other[key] for other in node.tree.nodes)]
    values = [*(value for value in known if value in declared or not declared), *declared]
    values.sort(key=lambda value: value not in words("commonest_labels"))
    values += [value for value in used if value.lower().startswith(start.lower())][:MOST_USED]
    values.append(node[key])
    values += ["Yes"] * (key.removeprefix("feats/") in _YES_ONLY)
    return [Choice(value, glossary.meaning(key, value, node.tree.language)) for value in dict.fromkeys(values) if value]


def attribute_choices(node: Node, vocabulary: Vocabulary) -> list[Choice]:
    """The attributes that hold a text, and that the node has or might have."""
    layer = node.tree.layer
    own = [key for key, value in node.attributes.items() if isinstance(value, str) and not key.endswith(".rf")]
    usual = [one.key for one in glossary.attributes().values() if layer in one.layers and declares(node.tree, one.key)]
    keys = dict.fromkeys([*own, *vocabulary.keys(node), *usual, *["misc"] * ("deprel" in node)])
    return [Choice(key, glossary.attribute(key).phrase) for key in keys if key != "wild_dump"]


def matching(offered: Sequence[Choice], typed: str) -> list[Choice]:
    """Those that are what was typed; then those that start so; then those in which each typed word starts a word."""
    wanted = typed.strip().lower()
    parts = _words(wanted)

    def rank(choice: Choice) -> int | None:
        text = choice.text.lower()
        if text.startswith(wanted) or text.lstrip("#").startswith(wanted):
            return 0 if choice.text == typed.strip() else 1 if text == wanted else 2
        for tier, own in enumerate((_words(text), _words(f"{text} {choice.meaning.lower()}")), 3):
            if parts and all(any(word.startswith(part) for word in own) for part in parts):
                return tier
        return None

    ranked = [(found, at) for at, choice in enumerate(offered) if (found := rank(choice)) is not None]
    return [offered[at] for _, at in sorted(ranked)]


def _words(text: str) -> list[str]:
    return "".join(letter if letter.isalnum() else " " for letter in text).split()


def _members(node: Node, group: str, vocabulary: Vocabulary) -> Iterable[str]:
    word_class = node[GROUPS[group]]
    names = mapping("word_class_features").get(word_class, "sempos" * (group == "gram")).split()
    usual = [key for name in names if declares(node.tree, key := f"{group}/{name}") or group == "feats"]
    own = [key for key in node.attributes if key.startswith(f"{group}/")]
    return dict.fromkeys([*own, *usual, *vocabulary.values(node, group, word_class)])
