"""What is written under a node. A line of a label is a choice of fields: those defined here, or any attribute."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from treeview.corpus.coordination import coordination_above
from treeview.drawing import roles
from treeview.drawing.look import PDT, Look
from treeview.drawing.picture import Line, Span
from treeview.drawing.style import ITALIC, LARGE, LARGE_ITALIC, SMALL, TINY, Font
from treeview.drawing.typesetting import joined, shorten, tidy
from treeview.model import Bundle, Node
from treeview.resources.glossary import attribute, attributes, is_positional, meaning, split_lemma
from treeview.translate.phrases.middle import gloss, is_middle

Written: TypeAlias = dict[Node, dict[str, Line]]

MISSING = "!!"  # as in TrEd
COVERED = ("form", "t_lemma", "functor", "alignment", "deps", "wild_dump")  # a field, or a line, shows them
SILENT_GRAMMATEMES = ("nil", "nr")


class Field(NamedTuple):
    title: str
    layers: str  # where it is offered
    spans: Callable[[Node, Look], Line]


def name(node: Node) -> str:
    """What a person would call the node."""
    if node.is_root:
        return f"root of the {node.tree.layer}-tree"
    own = roles.word(node) or _bare_lemma(node)[0] or node["refers_to"] or node[roles.category_key(node)]
    return own or f"(node {node.ord})"


def label(node: Node, look: Look, lines: Sequence[Sequence[str]], written: Written | None = None) -> list[Line]:
    """Lines that come out empty are left out. `written` keeps the fields for the next label of the same node."""
    own = {} if written is None else written.setdefault(node, {})
    made = []
    for fields in lines:
        for field in fields:
            if field not in own:
                own[field] = field_spans(node, look, field)
        if line := own[fields[0]] if len(fields) == 1 else joined([own[field] for field in fields]):
            made.append(line)
    return made


def root_label(root: Node, look: Look) -> Line:
    tree = root.tree
    if tree.layer == "p" and roles.category_key(root):
        return tidy([_category(root, LARGE)])
    if is_middle(tree.zone.name):
        return [Span("phrases", "faint", SMALL)]
    if look.style == PDT:
        return tidy([Span(root["sent_id"] or root.id, "faint", SMALL)])
    zone = "" if tree.language == "und" else f", {tree.zone.name.origin.label}"
    return [Span("root" if tree.layer == "empty" else f"{tree.layer}-tree{zone}", "faint", SMALL)]


def title(field: str) -> str:
    return FIELDS[field].title if field in FIELDS else attribute(field).name


def offered(layer: str, bundle: Bundle) -> list[str]:
    """The fields for a layer: ours, the attributes that it usually has, and any others in this sentence."""
    own = "a" if layer == "m" else layer
    usual = (key for key, known in attributes().items() if own in known.layers)
    met = (key for tree in bundle.trees() if tree.layer == own for node in tree.nodes for key in node.attributes)
    others = (key for key in (*usual, *sorted(met)) if key not in (*FIELDS, *COVERED) and not key.endswith(".rf"))
    return list(dict.fromkeys([*(key for key, field in FIELDS.items() if layer in field.layers), *others]))


def field_spans(node: Node, look: Look, field: str) -> Line:
    if field in FIELDS:
        return tidy(FIELDS[field].spans(node, look))
    if attribute(field).kind == "flag":
        return [Span(attribute(field).phrase, "lemma", SMALL, field)] if node.flag(field) else []
    if linked := node.links(field):
        return tidy([Span(", ".join(map(name, linked)), "lemma", SMALL, field)])
    return tidy([Span(node[field], "formeme" if field == "formeme" else "lemma", SMALL, field)])


def _word(node: Node, look: Look) -> Line:
    if node.tree.layer == "t":
        aside = node.flag("is_parenthesis")
        return [Span(name(node), "parenthesis" if aside else "word", LARGE_ITALIC if aside else LARGE, "t_lemma")]
    if key := roles.first(node, roles.WORD):
        word = Span(node[key], "word", LARGE_ITALIC if node.tree.layer == "empty" else LARGE, key)
    elif roles.word(node) or node["refers_to"]:
        word = Span(name(node), "word", LARGE)
    elif node["lemma"]:
        word = Span(name(node), "lemma", LARGE_ITALIC, "lemma")
    elif roles.category_key(node):
        word = _category(node, LARGE)
    elif key := _likely_word(node):
        word = Span(node[key], "word", LARGE, key)
    else:
        word = Span(str(node.ord) if node.flag("unattached") else "∅", "faint", LARGE, "form")
    return [word, Span(_prefixed(" #", node["index"] or node["coindex"]), "faint", SMALL, "index")]


def _relation(node: Node, look: Look) -> Line:
    if node.tree.layer == "t":
        return _functor(node, look)
    key = roles.relation_key(node) or ("deprel" if node["upos"] else "afun")
    relation = Span("" if node[key] == "--" else node[key], "relation", SMALL, key)
    if not node[key] and node["form"] and node.parent["afun"]:
        relation = Span(MISSING, "error", SMALL, key)
    elif not relation.text and not roles.first(node, roles.TAG) and "morphcat/pos" not in node:
        relation = Span(_leftovers(node), "faint", SMALL)
    line = [relation]
    if node.flag("is_member"):
        above = coordination_above(node)
        line.append(Span("_Ap" if above and above["afun"] == "Apos" else "_Co", "relation", SMALL, "is_member"))
    if look.style == PDT and node.flag("is_parenthesis_root"):
        line.append(Span("_Pa", "relation", SMALL, "is_parenthesis_root"))
    return line


def _functor(node: Node, look: Look) -> Line:
    line = [
        Span(node["functor"], "functor", SMALL, "functor"),
        Span(_prefixed(".", node["subfunctor"]), "subfunctor", SMALL, "subfunctor"),
    ]
    if node.flag("is_member"):
        line.append(Span("_M" if look.style == PDT else ".member", "functor", SMALL, "is_member"))
    if look.style == PDT and node.flag("is_parenthesis"):
        line.append(Span("_P", "functor", SMALL, "is_parenthesis"))
    if look.style == PDT and node["tfa"]:  # the dot's colour says it too
        line.insert(0, Span(node["tfa"] + "_", "mood", SMALL, "tfa"))
    return line


def _lemma(node: Node, look: Look) -> Line:
    """Its technical suffix stands apart, and its comment is left to the tooltip."""
    lemma, suffix = ("", "") if is_middle(node.tree.zone.name) else _bare_lemma(node)  # there, it is the word
    return [Span(lemma, "lemma", SMALL, "lemma"), Span(re.split(r"_\^?\(", suffix)[0], "faint", TINY, "lemma")]


def _tag(node: Node, look: Look) -> Line:
    """A positional tag loses the dashes at its end."""
    if node["tag"] and is_middle(node.tree.zone.name):
        return [Span(", ".join(gloss(node["tag"], with_class=False) or gloss(node["tag"])), "tag", SMALL, "tag")]
    if not node["tag"] and "morphcat/pos" in node:  # during synthesis, the categories that are settled so far
        codes = (node[f"morphcat/{category}"] or "." for category in ("pos", "subpos", "gender", "number", "case"))
        return [Span("".join(codes), "tag", ITALIC, "morphcat/")]
    if key := roles.first(node, roles.TAG):
        return [Span(node[key].rstrip("-") if _is_positional(node) else node[key], "tag", SMALL, key)]
    return [_category(node, SMALL)] if roles.word(node) and not node["refers_to"] else []


def _short_tag(node: Node, look: Look) -> Line:
    if _is_positional(node) and not is_middle(node.tree.zone.name):
        return [Span(node["tag"].replace("-", ""), "tag", SMALL, "tag")]
    return _tag(node, look)


def _surface(node: Node, look: Look) -> Line:
    content = node.links("a/lex.rf")
    words = sorted(content + node.links("a/aux.rf"), key=lambda word: word.ord)
    return joined(
        [
            [Span(name(word), "content word", SMALL) if word in content else Span(name(word), "function word", ITALIC)]
            for word in words
        ]
    )


def _word_class(node: Node, look: Look) -> Line:
    """PDT gives the node type only where there is no semantic part of speech."""
    kind = "" if look.style == PDT and node["gram/sempos"] else node["nodetype"]
    parts = Span(kind, "relation", SMALL, "nodetype"), Span(node["gram/sempos"], "class", SMALL, "gram/sempos")
    return joined([[part] for part in parts if part.text], ".")


def _grammatemes(node: Node, look: Look) -> Line:
    keys = (key for key in node.attributes if key.startswith("gram/") and key != "gram/sempos")
    return joined([[Span(node[key], "tag", SMALL, key)] for key in keys if node[key] not in SILENT_GRAMMATEMES], ".")


def _features(node: Node, look: Look) -> Line:
    keys = (key for key in node.attributes if key.startswith("feats/"))
    return joined([[Span(f"{key.removeprefix('feats/')}={node[key]}", "tag", SMALL, key)] for key in keys], "|")


def _entity(node: Node, look: Look) -> Line:
    kinds = (_category(entity, ITALIC) for entity in node.referrers("a.rf") if entity["ne_type"])
    return joined([[kind._replace(key="")] for kind in kinds], ", ")


def _mood(node: Node, look: Look) -> Line:
    return [Span(_prefixed(".", node["sentmod"]), "mood", SMALL, "sentmod")]


FIELDS = {
    "word": Field("Word or t-lemma", "matpnu", _word),
    "sentmod": Field("Sentence mood", "t", _mood),
    "lemma": Field("Lemma", "ma", _lemma),
    "relation": Field("Afun, relation or functor", "matpnu", _relation),
    "tag": Field("Tag", "ma", _tag),
    "short tag": Field("Tag without its dashes", "mapnu", _short_tag),
    "features": Field("All features", "ma", _features),
    "entity": Field("Named entity", "ma", _entity),
    "surface": Field("Surface words", "t", _surface),
    "class": Field("Node type and semantic class", "t", _word_class),
    "grammatemes": Field("All grammatemes", "t", _grammatemes),
}


def _category(node: Node, font: Font) -> Span:
    key = roles.category_key(node)
    words = meaning(key, node[key]) if key == "ne_type" else ""
    return Span(words or node[key], "functor", font, key)


def _likely_word(node: Node) -> str:
    """Of a node that has nothing known to be called by, its first attribute."""
    if roles.word(node) or node["refers_to"] or node["lemma"] or roles.category_key(node) or node.flag("unattached"):
        return ""
    return next(iter(roles.unknown_keys(node)), "")


def _leftovers(node: Node) -> str:
    """Where no relation or tag is known: the first other value, or else the nodes that this one joins."""
    if keys := [key for key in roles.unknown_keys(node) if key != _likely_word(node)]:
        return shorten(f"{keys[0]}: {node[keys[0]]}", 26)
    linked = (other for key in node.attributes for other in node.links(key) if other.tree is node.tree)
    return ", ".join(f"→ {name(other)}" for other in linked) if node.tree.layer == "p" else ""


def _is_positional(node: Node) -> bool:
    return is_positional(node["tag"], node.tree.language)


def _bare_lemma(node: Node) -> tuple[str, str]:
    if node["lemma"] == "_" != node["form"]:  # left over from CoNLL, where it stands for none
        return "", ""
    # "COVID-19" is a word, not sense 19 of another.
    return (node["lemma"], "") if node["lemma"] == node["form"] else split_lemma(node["lemma"], node.tree.language)


def _prefixed(prefix: str, text: str) -> str:
    return prefix + text if text else ""
