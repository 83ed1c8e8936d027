"""Blocks that turn text into tagged words and a UD tree."""

import unicodedata
from collections.abc import Iterable, Iterator

from treeview.errors import TreeviewError
from treeview.model import Node, Tree, Zone, ZoneName
from treeview.resources import words
from treeview.translate.block import Run, block

MAX_CHARACTERS = 5_000
COPIED = ("form", "lemma", "upos", "tag", "deprel", "no_space_after", "fused_form", "fused_with_next")


@block("analysis.copy_sentence")
def copy_sentence(zone: Zone, run: Run, source: str) -> None:
    """Copy the sentence into a new zone, so that the original stays as it is."""
    original = zone.bundle.zones[ZoneName.parse(source)]
    zone["sentence"] = original["sentence"] or original.trees["a"].text()


@block("analysis.copy_words")
def copy_words(zone: Zone, run: Run, source: str) -> None:
    """Copy the UD tree into a zone of its own, so that the original stays as it is."""
    original = zone.bundle.zones[ZoneName.parse(source)]
    given, tree = original.trees["a"], zone.add_tree("a")
    zone["sentence"] = original["sentence"] or given.text()
    copies = {given.root: tree.root}
    for node in given.nodes:
        copies[node] = tree.root.add_child({key: node[key] for key in COPIED})
        copies[node].align(node, "copy")
    for node in given.nodes:
        copies[node].parent = copies[node.parent]


@block("analysis.tokenize")
def tokenize(zone: Zone, run: Run) -> None:
    """Split the text into words and punctuation, remembering the spaces: *don't* → *do*, *n't*."""
    text, root = zone["sentence"], zone.add_tree("a").root
    if len(text) > MAX_CHARACTERS:
        raise TreeviewError(f"a sentence may have {MAX_CHARACTERS:,} characters, and this one has {len(text):,}")
    last, end = root, 0
    for sentence in run.models.tokenizer.sentences(text, zone.name.language):
        starts_sentence = last["form"] in words("sentence_ends")
        for token in sentence:
            _space_after(last, text[end : token.start], usual=" ")
            surface, end = text[token.start : token.end], token.end
            for position, form in enumerate(token.words, 1):
                last = root.add_child({"form": form, "starts_sentence": "1" * starts_sentence})
                starts_sentence = False
                if len(token.words) > 1:
                    last.update({"fused_form": surface, "fused_with_next": "1" * (position < len(token.words))})
                else:
                    last["form"] = surface
    _space_after(last, text[end:], usual="")


@block("analysis.tag")
def tag(zone: Zone, run: Run, source: str = "") -> None:
    """Give each word its lemma and its morphological tag: *dogs* → *dog*, plural noun."""
    analyser = run.models.analyser
    for sentence, context in _with_context(zone, source):
        if all(map(_has_tag, sentence)):
            continue
        found = analyser.analyse(forms(sentence), context).words
        for node, word in zip(sentence, found, strict=True):
            if not _has_tag(node):
                node.update({"lemma": node["lemma"] or word.lemma, "upos": word.upos, "tag": word.tag})
        if source:
            for node, word, meant in zip(
                sentence, found, analyser.intended_tags(forms(sentence), context), strict=True
            ):
                node.update({"error_probability": f"{word.wrong:.4f}", "intended_tag": word.intended})
                node["intended_tags"] = " ".join(f"{tag} {chance:.3f}" for tag, chance in meant)


@block("analysis.parse")
def parse(zone: Zone, run: Run, source: str = "") -> None:
    """Find each word's head and its Universal Dependencies relation."""
    root = zone.trees["a"].root
    if any(node["deprel"] for node in root.tree.nodes) or root.children != root.tree.nodes:
        return
    for sentence, context in _with_context(zone, source):
        for node, found in zip(sentence, run.models.analyser.analyse(forms(sentence), context).words, strict=True):
            node.parent = sentence[found.head - 1] if found.head else root
            node["deprel"] = found.deprel


def sentences(tree: Tree) -> list[list[Node]]:
    """A line may hold several sentences, and each is parsed by itself."""
    groups: list[list[Node]] = []
    for node in tree.nodes:
        if not groups or node.flag("starts_sentence"):
            groups.append([])
        groups[-1].append(node)
    return groups


def forms(nodes: Iterable[Node]) -> tuple[str, ...]:
    """Composed, as the models know them, however the file spells its accents."""
    return tuple(unicodedata.normalize("NFC", node["form"]) for node in nodes)


def _with_context(zone: Zone, source: str) -> Iterator[tuple[list[Node], tuple[str, ...]]]:
    """Machine translation is read together with its `source`, which tells what a wrong form was meant to be."""
    english = zone.bundle.zones[ZoneName.parse(source)].trees.get("a") if source else None
    own, theirs = sentences(zone.trees["a"]), sentences(english) if english else []
    for position, sentence in enumerate(own):
        yield sentence, forms(theirs[position] if len(theirs) == len(own) else english.nodes if english else ())


def _has_tag(node: Node) -> bool:
    """The later blocks read Penn and PDT tags; a copied UD tree may have none, or others."""
    return len(node["tag"]) == 15 if node.tree.language == "cs" else node["tag"] in words("penn_tags")


def _space_after(node: Node, spaces: str, usual: str) -> None:
    if node.is_root or spaces not in ("", usual):
        node["spaces_after"] = spaces
    elif spaces != usual:
        node["no_space_after"] = "1"
