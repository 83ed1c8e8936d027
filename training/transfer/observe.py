"""From a pair of UD trees to the questions that transfer would ask, with the answers that the translator gave."""

from collections.abc import Iterator

from treeview.model import Bundle, Document, Node, Tree
from treeview.translate.formeme import formeme
from treeview.translate.morphology.tags import category
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import load_scenario
from treeview.translate.syntax import effective_parent, is_punctuation, lex
from treeview.translate.transfer import questions
from treeview.translate.transfer.questions import LEXICAL_GRAMMATEMES, NOTHING, Question


def observe(english: Bundle, czech: Bundle, links: list[tuple[int, int]]) -> Iterator[tuple[Question, str]]:
    (english_words, english_tree), (czech_words, czech_tree) = _analysed(english, "en"), _analysed(czech, "cs")
    partners = {english_words[left]: czech_words[right] for left, right in links}
    by_word = {lex(node): node for node in czech_tree.nodes}
    for node in english_tree.nodes:
        if lex(node) is node or is_punctuation(node["t_lemma"]):
            continue
        partner = partners.get(lex(node))
        translation = by_word.get(partner) if partner else None
        if translation and not is_punctuation(translation["t_lemma"]):
            yield from _answers(node, translation)
        elif not translation and not node.children and (parent := partners.get(lex(effective_parent(node)))) in by_word:
            yield _with(questions.lemma_question(node), questions.parent_clues(by_word[parent])), NOTHING


def _analysed(bundle: Bundle, language: str) -> tuple[tuple[Node, ...], Tree]:
    """The UD words, and the t-tree that the program's own blocks make of them."""
    copy = Document.restore(bundle.snapshot(), history=False)
    words = copy.tree(language, "a").nodes
    scenario = load_scenario("a-layer", zone=language) + load_scenario("t-layer", zone=language)
    for failure in run_scenario(scenario, copy).failures:
        raise RuntimeError(f"Sentence {bundle.index + 1}: {failure.traceback}")
    return words, copy.tree(language, "t")


def _with(question: Question, clues: list[tuple[str, str]]) -> Question:
    return question._replace(clues=question.clues + clues)


def _answers(node: Node, translation: Node) -> Iterator[tuple[Question, str]]:
    lemma, shape = translation["t_lemma"], formeme(translation)
    pos = "N" if lex(translation)["tag"].startswith("AU") else category(lex(translation)["tag"], "pos")
    value = translation["formeme"]
    if pos == "V" and formeme(node).pos == "adj" and lex(translation)["tag"].startswith("Vs"):
        lemma, pos, value = lex(translation)["lemma"], "A", "adj:1"  # *ready* is the adjective *připravený*
    answer, parent = questions.lemma_answer(lemma, pos), questions.parent_clues(effective_parent(translation))
    if "#PersPron" not in (lemma, node["t_lemma"]) and pos != "-":
        yield _with(questions.lemma_question(node), parent), answer
        yield questions.bare_lemma_question(questions.name(node)), answer
        for grammateme, parts_of_speech in LEXICAL_GRAMMATEMES.items():
            if pos in parts_of_speech and (found := translation[f"gram/{grammateme}"]) not in ("", "nr"):
                yield questions.grammateme_question(grammateme, node, answer), found
    if not (shape.function_words and shape.form == "X"):
        yield _with(questions.formeme_question(node), parent + questions.own_clues(answer)), value
