"""The Czech treelet that an English one became, in a pair of aligned t-trees."""

from collections.abc import Iterator

from treeview.model import Node
from treeview.translate.analysis.grammatemes import UNSPECIFIED
from treeview.translate.formeme import formeme
from treeview.translate.training.observation import choice
from treeview.translate.training.pairs import Pair
from treeview.translate.treelets.treelet import NONE, Fragment, Part, Treelet, fragments, is_word, is_writable, side

LARGEST = 4  # nodes of a Czech treelet
UNMARKED = {"number": "sg", "negation": "neg0", "degcmp": "pos"}


class Extraction:
    def __init__(self, pair: Pair) -> None:
        self._english, self._links = pair.english.trees["t"].nodes, pair.links
        self._linked = set(pair.links.values())
        words = (node for node in pair.czech.trees["t"].nodes if is_word(node) or node["t_lemma"] == "#PersPron")
        self._choices = {node: chosen for node in words if is_writable(*(chosen := choice(node)))}
        self._spare = {
            node: [child for child in node.children if child in self._choices and self._is_spare(child)]
            for node in self._choices
        }
        self._lost = {node for node in self._english if node not in self._links and is_word(node)}

    def pairs(self) -> Iterator[tuple[Treelet, Treelet]]:
        """Every English treelet. The Czech one is empty where the translator did not keep it together."""
        for fragment in fragments(self._english):
            yield fragment.treelet, self._counterpart(fragment)

    def _counterpart(self, fragment: Fragment) -> Treelet:
        inner = {node: at for at, node in enumerate(fragment.nodes) if fragment.treelet[at].lemma}
        sources = {self._links[node]: at for node, at in inner.items() if node in self._links}
        if not sources or not sources.keys() <= self._choices.keys():
            return ()
        dropped = [node for node in fragment.nodes[1:] if node in inner and node not in self._links]
        if any(child not in fragment.nodes for node in dropped for child in node.children):
            return ()  # a modifier would be left without its word
        if not (top := self._top(sources)):
            return ()
        if fragment.nodes[0] not in self._links:
            sources[top] = 0
        if sources.get(top) != 0 and (top not in sources or "v" in (formeme(top).pos, formeme(fragment.nodes[0]).pos)):
            return ()  # only nouns and their like change places with their head
        added = [child for node in sources for child in self._spare[node]]
        if added and any(child in self._lost and child not in inner for node in inner for child in node.children):
            if not inner.keys() <= self._links.keys():
                return ()
            added = []  # they probably translate a word that is outside this treelet
        if len(sources) + len(added) > LARGEST:
            return ()
        return self._treelet(fragment, top, sources | dict.fromkeys(added, NONE))

    def _top(self, sources: dict[Node, int]) -> Node | None:
        """The one node above all the others. It may be unaligned."""
        tops = [node for node in sources if node.parent not in sources]
        if len(tops) == 1:
            return tops[0]
        head = tops[0].parent
        is_shared = all(node.parent is head for node in tops)
        return head if is_shared and head in self._choices and head not in self._linked else None

    def _treelet(self, fragment: Fragment, top: Node, sources: dict[Node, int]) -> Treelet:
        nodes = [top]
        for node in nodes:
            nodes += (child for child in node.children if child in sources)
        parts = []
        for node in nodes:
            (lemma, pos, shape), at = self._choices[node], sources[node]
            place = ("", NONE, "") if node is top else (shape, nodes.index(node.parent), side(node))
            is_alone = len(nodes) == 1 == sum(bool(part.lemma) for part in fragment.treelet)
            differences = "" if is_alone else _differences(node, None if at == NONE else fragment.nodes[at])
            parts.append(Part(lemma, pos, *place, at, differences))
        for at, slot in enumerate(fragment.treelet):
            if not slot.lemma:
                filler = self._links.get(fragment.nodes[at])
                if not filler or filler not in self._choices or filler.parent not in nodes:
                    return ()
                parts.append(Part("", "", self._choices[filler].formeme, nodes.index(filler.parent), "", at))
        return tuple(parts)

    def _is_spare(self, node: Node) -> bool:
        """An unaligned leaf. A verb or a pronoun would need grammatemes that no English node can give it."""
        is_plain = formeme(node).pos != "v" and node["t_lemma"] != "#PersPron"
        return is_plain and node not in self._linked and not node.children


def _differences(czech: Node, english: Node | None) -> str:
    found = []
    for name, unmarked in UNMARKED.items():
        value, own = czech[f"gram/{name}"], english[f"gram/{name}"] if english else ""
        if value not in (*UNSPECIFIED, own or unmarked):
            found.append(f"{name}={value}")
    return ",".join(found)
