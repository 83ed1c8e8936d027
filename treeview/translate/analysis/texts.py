"""Running text into sentences, and parallel lines into word links."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from treeview.errors import TreeviewError
from treeview.model import Document
from treeview.parallel import ordered_map
from treeview.translate.analysis.alignment import word_links
from treeview.translate.models import BUNDLED, LANGUAGES, ModelChoice, chosen_models
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import parse_scenario

PIECE = 5_000  # characters that are segmented at once, so that a book without blank lines streams too


def tidy(text: str) -> str:
    """With single spaces and composed accents, as CoNLL-U demands."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def segment(lines: Iterable[str], language: str, choice: ModelChoice = BUNDLED) -> Iterator[tuple[str, bool]]:
    """Each sentence, and whether it opens a paragraph. Blank lines part paragraphs, and other line ends are spaces."""
    tokenizer = chosen_models(choice).tokenizer(language)
    for has_text, paragraph in groupby(map(tidy, lines), key=bool):
        text, is_first = " ".join(paragraph) if has_text else "", True
        start, size = 0, PIECE
        while start < len(text):
            piece = text[start : start + size]
            found = tokenizer.sentences(piece)
            # The last sentence of a piece may go on beyond it, and no sentence ends inside a run of characters.
            ends = [tokens[-1].end for tokens in found[:-1] if piece[tokens[-1].end] == " "]
            ends += [len(piece)] if start + size >= len(text) else []
            for begin, end in zip([0, *ends], ends, strict=False):
                yield piece[begin:end].strip(), is_first
                is_first = False
            start, size = (start + ends[-1], PIECE) if ends else (start, 2 * size)


def aligned_lines(
    source: Sequence[str],
    target: Sequence[str],
    language: str = "en,cs",
    tokenized: bool = False,
    jobs: int = 1,
    choice: ModelChoice = BUNDLED,
) -> Iterator[list[tuple[int, int]]]:
    """The links of each pair of lines, by the positions of words from 0."""
    first, _, second = language.partition(",")
    if second not in ("", first) and {first, second} != set(LANGUAGES):
        raise TreeviewError("Words can be aligned between English and Czech, or between two texts in one language")
    if len(source) != len(target):
        raise TreeviewError(f"The first text has {len(source)} lines and the second {len(target)}; they must match")
    work = partial(_links, languages=(first, second or first), tokenized=tokenized, choice=choice)
    return ordered_map(work, enumerate(zip(source, target, strict=True)), jobs)


def _links(
    line: tuple[int, tuple[str, str]], languages: tuple[str, str], tokenized: bool, choice: ModelChoice
) -> list[tuple[int, int]]:
    bundle, models, trees = Document(history=False).add_bundle(), chosen_models(choice), []
    for selector, language, text in zip("ab", languages, line[1], strict=True):
        zone = bundle.add_zone(language, selector, sentence=text if tokenized else tidy(text))
        if tokenized:
            root = zone.add_tree("a").root
            for form in filter(None, text.replace("\t", " ").split(" ")):
                root.add_child({"form": form})
        # Two versions in one language are compared by their lemmas too.
        blocks = ["analysis.tokenize"] * (not tokenized) + ["analysis.universal_tags"] * (len(set(languages)) == 1)
        scenario = parse_scenario("\n".join([f"[Words] {zone.name.label}", *blocks]))
        for failure in run_scenario(scenario, bundle, models).failures:
            raise TreeviewError(f"Line {line[0] + 1}: {failure.message}")
        trees.append(zone.trees["a"])
    if not all(tree.nodes for tree in trees):
        return []
    return sorted((left.ord - 1, right.ord - 1) for left, right, _ in word_links(trees[0], trees[1], models))


def pharaoh(links: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"{left}-{right}" for left, right in links)
