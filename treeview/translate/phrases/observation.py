"""What the estimator reads off a pair of trees."""

from collections.abc import Iterator
from typing import NamedTuple

from treeview.model import Node, Tree
from treeview.resources.glossary import split_lemma
from treeview.translate.analysis.alignment import link_type
from treeview.translate.phrases.english import English, english_words
from treeview.translate.syntax import lex
from treeview.translate.training.pairs import Pair

ONE_WAY = {"left", "right", "revgdfa"}  # links that did not survive the merging of an aligner's two directions
BEFORE_CAPITALS = tuple('.!?:"„“‚(-–')


class Czech(NamedTuple):
    form: str
    lemma: str
    tag: str


class Observed(NamedTuple):
    english: list[English]
    czech: list[Czech]
    links: list[tuple[int, int]]


def observe(pair: Pair) -> Observed:
    """A treebank that links only its t-nodes gives the links of their content words."""
    english, czech = pair.english.trees["a"], pair.czech.trees["a"]
    links = list(_word_links(english, czech)) or [(lex(left), lex(right)) for left, right in pair.links.items()]
    words = [Czech(word["form"], split_lemma(word["lemma"], "cs")[0], word["tag"]) for word in czech.nodes]
    places = {(left.ord - 1, right.ord - 1) for left, right in links if left.tree is english and right.tree is czech}
    return Observed(english_words(pair.english), true_cased(words), sorted(places))


def true_cased(words: list[Czech]) -> list[Czech]:
    """A capital that the place does not explain belongs to the lemma, as in *Evropská unie*. Any other goes."""
    cased = []
    for at, (form, lemma, tag) in enumerate(words):
        lemma = lemma or form
        if lemma.islower():
            is_named = form.istitle() and at > 0 and tag[:1] in "NA" and words[at - 1].form not in BEFORE_CAPITALS
            form, lemma = (form, lemma.capitalize()) if is_named else (form.lower(), lemma)
        elif form.isupper() and lemma.istitle():
            form = form.title()
        cased.append(Czech(form, lemma, tag))
    return cased


def _word_links(english: Tree, czech: Tree) -> Iterator[tuple[Node, Node]]:
    for word in czech.nodes:
        for other in word.aligned():
            if (
                other.tree is english
                and not other.is_root
                and not ONE_WAY.issuperset(link_type(word, other).split("."))
            ):
                yield other, word
