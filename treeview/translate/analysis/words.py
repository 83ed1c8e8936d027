"""Blocks that turn text into tagged words and a UD tree."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from treeview.errors import TreeviewError
from treeview.model import Node, Tree, Zone, ZoneName
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.models import LANGUAGES
from treeview.translate.morphology.tags import LENGTH

if TYPE_CHECKING:
    from treeview.translate.analysis.udpipe import Word

MAX_CHARACTERS = 20_000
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
    is_other = zone.name.language not in LANGUAGES  # its t-tree is read off the features, not off a Prague tag
    copies = {given.root: tree.root}
    for node in given.nodes:
        copies[node] = tree.root.add_child(
            {key: node[key] for key in node.attributes if key in COPIED or (is_other and key.startswith("feats/"))}
        )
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
    for sentence in run.models.tokenizer(zone.name.language).sentences(text):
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
    for sentence, context in _with_context(zone, source):
        if all(map(_has_tag, sentence)):
            continue
        for node, word in zip(sentence, analysed(sentence, run, context), strict=True):
            if not _has_tag(node):
                node.update({"lemma": node["lemma"] or word.lemma, "upos": word.upos, "tag": word.tag})
        if source or (run.models.udpipe(zone.name.language) and not all(map(_has_tag, sentence))):
            _second_opinion(sentence, context, run, is_translation=bool(source))


@block("analysis.parse")
def parse(zone: Zone, run: Run, source: str = "") -> None:
    """Find each word's head and its Universal Dependencies relation."""
    root = zone.trees["a"].root
    if any(node["deprel"] for node in root.tree.nodes) or root.children != root.tree.nodes:
        return
    for sentence, context in _with_context(zone, source):
        for node, found in zip(sentence, analysed(sentence, run, context), strict=True):
            node.parent = sentence[found.head - 1] if found.head else root
            node.update({"deprel": found.deprel, "unattached": ""})


def analysed(sentence: list[Node], run: Run, context: tuple[str, ...] = ()) -> list[Word]:
    """By the user's UDPipe model for the language, or else by the bundled analyser."""
    own = run.models.udpipe(sentence[0].tree.language)
    return own.words(forms(sentence)) if own else run.models.analyser.analyse(forms(sentence), context).words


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


def _second_opinion(sentence: list[Node], context: tuple[str, ...], run: Run, is_translation: bool) -> None:
    """What only the bundled analyser knows: Penn and PDT tags, and which words of a translation look wrong."""
    analyser = run.models.analyser
    analysis = analyser.analyse(forms(sentence), context)
    for at, (node, word) in enumerate(zip(sentence, analysis.words, strict=True)):
        if not _has_tag(node):
            node["tag"] = word.tag
        if is_translation:
            meant = analyser.likeliest_tags(analysis.intentions[at])
            node["error_probability"] = f"{analysis.wrong[at]:.4f}"
            node["intended_tag"] = meant[0][0]
            node["intended_tags"] = " ".join(f"{tag} {chance:.3f}" for tag, chance in meant)
            node["parse_confidence"] = f"{analysis.attached[at]:.3f}"


def _has_tag(node: Node) -> bool:
    """The later blocks read Penn and PDT tags; a copied UD tree may have none, or others."""
    return len(node["tag"]) == LENGTH if node.tree.language == "cs" else node["tag"] in words("penn_tags")


def _space_after(node: Node, spaces: str, usual: str) -> None:
    if node.is_root or spaces not in ("", usual):
        node["spaces_after"] = spaces
    elif spaces != usual:
        node["no_space_after"] = "1"
