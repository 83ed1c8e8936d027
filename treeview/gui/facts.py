"""A node's attributes in words, for the inspector, the tooltips and the stepper."""

from html import escape
from typing import NamedTuple

from treeview.corpus.nearby import node_nearby
from treeview.corpus.teaching import EXERCISE
from treeview.drawing.columns import LAYERS, zone_title
from treeview.drawing.labels import name
from treeview.drawing.related import in_both_trees, is_overruled
from treeview.io.conllu.reader import NAMED_COMMENT
from treeview.io.store import PML, TREEX
from treeview.model import Bundle, Item, Node, Record, Value
from treeview.model.values import as_text, link_targets
from treeview.resources import glossary

CANDIDATES = {"translation_model/t_lemma_variants": "t_lemma", "translation_model/formeme_variants": "formeme"}
GROUPS = {"gram": "Grammatemes", "feats": "Features", "morphcat": "Morphological categories"}
LINKS, OTHER = "Links", "Other attributes"
ALWAYS_SHOWN = {"a": ("form", "lemma", "tag"), "t": ("t_lemma", "functor", "formeme")}
# Alignment is listed for both its ends alike. The others are a format's bookkeeping, and lead to no node.
UNLISTED_LINKS = ("alignment", "giza_scores/counterpart.rf", "s.rf", "src.rf", "w.rf")
UNLISTED = (
    "sentence",
    "comments",
    "nodetype",
    "text_from_words",
    "element",
    "afun",
    "fixes",
    EXERCISE,
)  # of a sentence
FAR_LINKS = ("coref", "bridging", "discourse")  # how the names of links between sentences start
MOST_FAULTS = 50
LONG_VALUE = 60  # letters; a longer one gets the whole width


class Fact(NamedTuple):
    label: str
    value: str
    meaning: str = ""
    key: str = ""  # set if the value can be edited
    target: Node | None = None  # where it leads


def facts(node: Node, adding: str = "") -> dict[str, list[Fact]]:
    """By section; the first has no title. `adding` is a missing attribute that gets a row all the same."""
    titles = ("", *GROUPS.values(), LINKS, *(glossary.attribute(key).name for key in CANDIDATES), OTHER)
    sections: dict[str, list[Fact]] = {title: [] for title in titles}
    known = glossary.attributes()
    keys = {adding, *node.attributes, *(() if node.is_root else ALWAYS_SHOWN.get(node.tree.layer, ()))}
    for key in [key for key in known if key in keys] + [key for key in node.attributes if key not in known]:
        value, attribute = node.attributes.get(key, ""), glossary.attribute(key)
        if key in CANDIDATES:
            sections[attribute.name] = [_candidate(node, record, CANDIDATES[key]) for record in node.records(key)]
        elif is_link(key, value) and not _titles(value):
            sections[LINKS] += _links(node, key, value)
        elif attribute.kind == "flag" and not node.flag(key) and key != adding:
            continue
        elif not (key.startswith("morphcat/") and value == "-"):
            is_main = attribute.layers.strip("-") or node.tree.layer not in ALWAYS_SHOWN
            section = GROUPS.get(key.partition("/")[0], "" if is_main else OTHER)
            editable = key if isinstance(value, str) and key not in ("wild_dump", "refers_to") else ""
            value = _comments(node) if key == "comments" else value
            sections[section].append(Fact(attribute.name, _lines(value, node.bundle), _meaning(node, key), editable))
    sections[LINKS] += _links_from_elsewhere(node)
    return {title: found for title, found in sections.items() if found}


def sentence_facts(bundle: Bundle, format: str, faults: list[str]) -> dict[str, list[Fact]]:
    """Ids, comments and whatever else belongs to no word. Ids that a reader has made up are left out."""
    automatic = glossary.attribute("is_automatic").name
    own_id = [Fact("Sentence id", bundle.id)] if format == TREEX else []
    sections = {"": own_id + _plain(bundle), "Faults": [Fact("", fault) for fault in faults[:MOST_FAULTS]]}
    for zone in bundle.zones.values():
        found = sections[zone_title(zone.name)] = _plain(zone)
        for tree in zone.trees.values():
            if format == PML and not tree.root.id.startswith(f"{bundle.id}-x"):
                found.append(Fact(f"Id of the {tree.layer}-tree", tree.root.id))
            found += (fact for fact in _plain(tree.root) if fact.label != automatic)
        if computed := [f"{tree.layer}-tree" for tree in zone.trees.values() if tree.root.flag("is_automatic")]:
            found.append(Fact(automatic, ", ".join(computed)))
    return {title: found for title, found in sections.items() if found}


def _plain(item: Item) -> list[Fact]:
    found = [
        Fact(glossary.attribute(key).name, _lines(value, item.bundle))
        for key, value in item.attributes.items()
        if key not in UNLISTED and not is_link(key, value)
    ]
    found = [Fact("", f"{fact.label}: {fact.value}") if len(fact.value) > LONG_VALUE else fact for fact in found]
    return found + [Fact("", line) for line in _lines(_comments(item), item.bundle).splitlines()]


def _comments(item: Item) -> Value:
    """Without the lines that only keep the place of the id and the text."""
    lines = item.attributes.get("comments", ())
    if isinstance(lines, str):
        return lines
    return tuple(line for line in lines if not (isinstance(line, str) and NAMED_COMMENT.fullmatch(line)))


def tooltip(node: Node) -> str:
    sections = facts(node)
    shown = [fact for title in ("", *GROUPS.values()) for fact in sections.get(title, ())]
    rows = "".join(
        f"<tr><td>{escape(label)}&nbsp;</td><td><b>{escape(value)}</b>&nbsp;</td><td>{as_html(meaning)}</td></tr>"
        for label, value, meaning, *_ in shown
        if value
    )
    return f"<table style='white-space: pre'>{rows}</table>" if rows else f"<p>{escape(place(node))}</p>"


def as_html(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def place(node: Node) -> str:
    return f"{zone_title(node.tree.zone.name.origin)}, {LAYERS.get(node.tree.layer, node.tree.layer).partition(':')[0]}"


def is_link(key: str, value: Value) -> bool:
    return any(link_targets(key, value))


def _titles(value: Value) -> list[str]:
    """Records that have a title are shown by that alone."""
    return [member.text("title") for member in value if isinstance(member, Record) and "title" in member]


def _lines(value: Value, bundle: Bundle) -> str:
    """A member a line. Inside a structure, words stand for the ids of their nodes."""

    def structure(record: Record) -> str:
        if "title" in record:
            return record.text("title")
        parts = (part for key in record if key != "id" for part in record.text(key).split("|"))
        return " ".join(name(node) if (node := bundle.find(part)) else part for part in parts)

    return value if isinstance(value, str) else "\n".join(m if isinstance(m, str) else structure(m) for m in value)


def _meaning(node: Node, key: str) -> str:
    if key == "tag" and (positions := glossary.tag_positions(node[key], node.tree.language)):
        return "\n".join(f"{number}. {code} – {meaning}" for number, code, _, meaning in positions)
    if key == "lemma" and node["lemma"] == node["form"]:
        return ""
    meaning = glossary.meaning(key, node[key], node.tree.language)
    return "" if meaning == node[key] else meaning


def _candidate(node: Node, record: Record, key: str) -> Fact:
    value = record.text(key)
    is_chosen = value == node[key] and len({record.text("pos"), node["mlayer_pos"]} - {""}) < 2
    notes = ["chosen" if is_chosen else "pruned" if "cut_by" in record else "", glossary.meaning(key, value)]
    notes.append(glossary.meaning("mlayer_pos", record.text("pos")) or record.text("pos").lower().strip("-"))
    try:
        probability = f"{2 ** float(record.text('logprob')):.1%}"
    except (ValueError, OverflowError):
        probability = "no score"
    return Fact(probability, value, ", ".join(filter(None, notes)))


def _links(node: Node, key: str, value: Value) -> list[Fact]:
    if key in UNLISTED_LINKS:
        return []
    label, found = glossary.attribute(key).name, []
    for member in (value,) if isinstance(value, str) else value:
        kind = "" if isinstance(member, str) else member.text("deprel") or member.text("type")
        for id in link_targets(key, (member,)):
            if target := node.bundle.find(id):
                where = "" if target.tree.zone is node.tree.zone else place(target)
                found.append(Fact(label, name(target), kind or where, target=target))
            elif key.startswith(FAR_LINKS) and (target := node_nearby(node.bundle, id)):
                found.append(
                    Fact(label, name(target), f"{kind} in sentence {target.bundle.index + 1}".strip(), target=target)
                )
            else:
                found.append(Fact(label, "", _elsewhere(key)))
    return found


def _elsewhere(key: str) -> str:
    if key == "val_frame.rf":
        return "in a valency lexicon"
    return "in another sentence" if key.startswith(FAR_LINKS) else "in another sentence or file"


def _links_from_elsewhere(node: Node) -> list[Fact]:
    words = in_both_trees(node)
    found = [
        Fact(label, name(other), "t-layer", target=other)
        for key, label in (("a/lex.rf", "Content word of"), ("a/aux.rf", "Function word of"))
        for word in words
        for other in word.referrers(key)
    ]
    for other in words[1:]:
        tree = "UD tree" if other.tree.zone.name == other.tree.zone.name.origin else "Prague a-tree"
        found.append(Fact("Same word", name(other), f"in the {tree}", target=other))
    aligned = dict.fromkeys(other for word in words for other in word.aligned() if other not in words)
    found += [
        Fact("Aligned with", name(other), place(other), target=other)
        for other in aligned
        if not is_overruled(node, other)
    ]
    translations = node.referrers("src_tnode.rf")
    return found + [Fact("Translated as", name(other), place(other), target=other) for other in translations]


def in_words(key: str, value: Value, language: str, names: dict[str, str]) -> str:
    """Any value on one line: links as words, and a code with its meaning."""
    if not value:
        return "none"
    if titles := _titles(value):
        return "; ".join(titles[:4]) + (f" and {len(titles) - 4} more" if len(titles) > 4 else "")
    if is_link(key, value):
        return ", ".join(f"“{names[id]}”" if id in names else "another sentence" for id in link_targets(key, value))
    if key in CANDIDATES:
        texts = [member.text(CANDIDATES[key]) for member in value if isinstance(member, Record)]
        return ", ".join(texts[:4]) + (f" and {len(texts) - 4} more" if len(texts) > 4 else "")
    text = as_text(value)
    meaning = glossary.meaning(key, text, language)
    if meaning and (glossary.attribute(key).kind == "flag" or key.startswith(tuple(GROUPS))):
        return meaning
    return f"{text} ({meaning})" if meaning else text
