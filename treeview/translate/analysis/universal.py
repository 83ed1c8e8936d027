"""Blocks that make a plain UD tree, as CoNLL-U keeps it, and that mark trees as computed."""

from treeview.model import Tree, Zone
from treeview.translate.analysis.words import analysed, sentences
from treeview.translate.block import Run, block

COMMENT = "# analyser = Treeview"


@block("analysis.one_sentence")
def one_sentence(zone: Zone, run: Run) -> None:
    """A UD tree has one root, so read the text as one sentence even if it has several."""
    for node in zone.trees["a"].nodes:
        node["starts_sentence"] = ""


@block("analysis.universal_tags")
def universal_tags(zone: Zone, run: Run) -> None:
    """Give the words lemmas, parts of speech and features, if the sentence has none: *dogs* → NOUN, Number=Plur."""
    tree = zone.trees["a"]
    is_tagged, has_lemmas, has_features = (
        any(key.startswith(column) for node in tree.nodes for key in node.attributes)
        for column in ("upos", "lemma", "feats")
    )
    for sentence in () if is_tagged and has_lemmas else sentences(tree):
        for node, word in zip(sentence, analysed(sentence, run), strict=True):
            if not has_lemmas:
                node["lemma"] = word.lemma
            if not is_tagged:
                node.update({"upos": word.upos, "tag": node["tag"] or word.tag})
            for feature in () if is_tagged or has_features else word.feats.split("|"):
                name, _, value = feature.partition("=")
                node[f"feats/{name}"] = value


@block("analysis.mark_automatic")
def mark_automatic(zone: Zone, run: Run, layers: str = "a,t") -> None:
    """Record that these trees were computed, so that nobody takes them for annotators' work."""
    for tree in (zone.trees[layer] for layer in layers.split(",") if layer in zone.trees):
        if is_marked(tree):
            continue
        if tree.layer == "a" and any(node["upos"] for node in tree.nodes):  # CoNLL-U has only comments for it
            comments = tree.root.attributes.get("comments", ())
            tree.root["comments"] = (*([comments] if isinstance(comments, str) else comments), COMMENT)
        else:
            tree.root["is_automatic"] = "1"


def is_marked(tree: Tree) -> bool:
    return tree.root.flag("is_automatic") or COMMENT in tree.root.attributes.get("comments", ())
