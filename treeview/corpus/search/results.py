"""What can be done with hits: list them as CSV, and set attributes on their nodes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby

from treeview.corpus.editing.attributes import set_attribute
from treeview.corpus.search.matching import Match, Matcher
from treeview.corpus.search.query import SENTENCE, Query
from treeview.corpus.search.reading import COMPUTED, LABELS, misc_value, stored_keys
from treeview.corpus.search.scanning import Hit, split_key
from treeview.errors import TreeviewError
from treeview.model import Document, Node
from treeview.model.garbage import without_full_collections
from treeview.resources import glossary


def hit_rows(hits: Iterable[Hit], query: Query, keys: Sequence[str]) -> Iterable[Sequence[object]]:
    yield ["sentence", "id", *(query.variables or ["words"]), *keys, "text"]
    for hit in hits:
        words = hit.words if query.variables else [" ".join(hit.words)]
        yield [hit.sentence + 1, hit.sentence_id, *words, *hit.values, hit.text]


@without_full_collections()
def replace(
    document: Document,
    query: Query,
    hits: Iterable[Hit],
    values: Mapping[str, str],
    progress: Callable[[int], None] = lambda done: None,
) -> int:
    """Set `{"V.upos": "AUX"}` on the hits, as one undo step; "" removes an attribute.

    Returns on how many it was set. A hit that an edit has undone since the search is left out.
    """
    settings = [(*_settable(key, query), value) for key, value in values.items()]
    matcher, chosen = Matcher(query), list[Match]()
    for index, own in groupby(hits, key=lambda hit: hit.sentence):
        progress(len(chosen))
        found = matcher.matches(document[index]) if index < len(document) else ()  # while a search still holds it
        wanted = {hit.nodes for hit in own}
        chosen += [match for match in found if tuple(match[name].id for name in query.variables) in wanted]
    if chosen:
        with document.journal.step(f"Replace in {len(chosen):,} {'hit' if len(chosen) == 1 else 'hits'}"):
            for match in chosen:
                for variable, name, value in settings:
                    _set(match[variable], name, value)
    return len(chosen)


def _settable(key: str, query: Query) -> tuple[str, str]:
    variable, name = split_key(key, query)
    if variable == SENTENCE or (name in COMPUTED and name != "label") or name.startswith("#") or name.endswith(".rf"):
        raise TreeviewError(f"{key} cannot be set by replacing")
    return variable, name


def _set(node: Node, name: str, value: str) -> None:
    """Into the place that the query reads the name from."""
    plain, feature, grammateme = keys = stored_keys(name)
    if name == "label":
        keys = [*LABELS, "label"]
    elif misc_value(node["misc"], plain) and not any(key in node for key in keys):
        items = (
            item if not item.startswith(f"{plain}=") else value and f"{plain}={value}"
            for item in node["misc"].split("|")
        )
        node["misc"] = "|".join(filter(None, items))
        return
    if plain[:1].isupper() and node["upos"]:
        fresh = feature
    elif name == "label":
        fresh = "functor" if node.tree.layer == "t" else "deprel" if node["upos"] else "afun"
    else:
        fresh = grammateme if grammateme in glossary.attributes() and plain not in glossary.attributes() else plain
    set_attribute([node], next((key for key in keys if key in node), fresh), value)
