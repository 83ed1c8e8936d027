"""From a pair of aligned t-trees to the questions that transfer would ask, with the translator's answers."""

from collections.abc import Iterator
from itertools import combinations

from treeview.model import Node
from treeview.resources import words
from treeview.translate.formeme import formeme
from treeview.translate.models import bundled_models
from treeview.translate.morphology.tags import category
from treeview.translate.syntax import effective_parents, is_coordination, is_punctuation, lex
from treeview.translate.training.pairs import Pair
from treeview.translate.transfer import questions
from treeview.translate.transfer.questions import LARGEST_FAMILY, LEXICAL_GRAMMATEMES, NOTHING, Choice, Question, Source

Answered = tuple[Question, str]
PRONOUN_ANSWERS = ("#PersPron", "ten", "sám")
# Transfer keeps the tree's shape, so it never gives this fact, and what was learned with it stays apart.
RESHAPED = "reshaped"


def choice(node: Node) -> Choice:
    """A Czech t-node as transfer would have to make it."""
    tag, shape = lex(node)["tag"], formeme(node)
    if node["t_lemma"] == "#PersPron":
        return Choice("#PersPron", "P", "n:1" if shape.pos == "drop" else node["formeme"])
    pos = "N" if tag.startswith("AU") or node["t_lemma"] in words("symbols") else category(tag, "pos")
    pos = "V" if shape.pos == "v" else pos
    return Choice(node["t_lemma"], pos, node["formeme"])


class Observation:
    def __init__(self, pair: Pair) -> None:
        self._source, self._links = Source(pair.english, bundled_models()), pair.links
        self._linked = set(pair.links.values())
        self._words = [node for node in pair.english.trees["t"].nodes if _is_word(node)]
        self._choices = {node: choice(czech) for node, czech in pair.links.items()}
        self._translated = {
            node: pair.links[node]
            for node in self._words
            if node in pair.links and self._choices[node].pos != "-" and not is_punctuation(self._choices[node].lemma)
        }

    def lemmas(self) -> Iterator[Answered]:
        for node in self._words:
            if node in self._translated:
                lemma, answer = self._choices[node].lemma, self._choices[node].answer
                if lemma in PRONOUN_ANSWERS if node["t_lemma"] == "#PersPron" else not lemma.startswith("#"):
                    question = self._source.lemma_question(node)
                    yield question if self._keeps_parent(node) else question.given(RESHAPED), answer
            elif self._is_left_out(node):
                yield self._source.lemma_question(node), NOTHING

    def formemes(self) -> Iterator[Answered]:
        for node in self._translated:
            shape = formeme(self._links[node])
            if (
                self._keeps_parent(node)
                and not is_coordination(node)
                and not (shape.function_words and shape.form == "X")
            ):
                yield self._source.formeme_question(node), self._choices[node].formeme

    def names(self) -> Iterator[Answered]:
        """Whether a name stayed the same, took a feminine ending or was translated; and its gender."""
        for node, czech in self._translated.items():
            if questions.word_class(node) == "NNP":
                english, lemma = lex(node)["form"].lower(), czech["t_lemma"].lower()
                is_feminine = lemma.endswith("ová") and lemma.startswith(english[:-1])
                gender = category(lex(czech)["tag"], "possgender" if lex(czech)["tag"][:2] == "AU" else "gender")
                kind = "same" if lemma == english else "feminine" if is_feminine else "other"
                yield self._source.name_question(node), f"{kind} {gender if gender in 'MIFN' else '-'}"

    def verb_forms(self) -> Iterator[Answered]:
        for node, czech in self._translated.items():
            if (
                formeme(node).pos == formeme(czech).pos == "v"
                and self._keeps_parent(node)
                and self._keeps_subject(node)
            ):
                yield self._source.verb_question(node, self._choices[node]), questions.verb_form(czech)

    def order(self) -> Iterator[Answered]:
        for head, czech in self._translated.items():
            kept = (
                child for child in head.children if child in self._translated and self._links[child].parent is czech
            )
            family = sorted((head, *(child for child in kept if _is_word(self._links[child]))), key=lambda n: n.ord)
            for left, right in () if is_coordination(head) or len(family) > LARGEST_FAMILY else combinations(family, 2):
                question = self._source.order_question(head, left, right, self._choices)
                yield question, "keep" if self._links[left].precedes(self._links[right]) else "swap"

    def valency(self) -> Iterator[tuple[str, str]]:
        for node in self._translated:
            if self._keeps_parent(node) and not self._source.parents[node].is_root:
                yield questions.valency_headword(node), self._choices[node].formeme

    def grammatemes(self) -> Iterator[tuple[str, str]]:
        """The value where the Czech word has another than the English one, and otherwise nothing."""
        for node, czech in self._translated.items():
            if node.flag("is_name") and czech["t_lemma"].islower() and czech.ord > 2:
                yield questions.capital_headword(node, self._choices[node].answer), "1" * czech.flag("is_name")
            for grammateme, parts_of_speech in LEXICAL_GRAMMATEMES.items():
                own, value = (side[f"gram/{grammateme}"] for side in (node, czech))
                if self._choices[node].pos in parts_of_speech and value not in ("", "nr"):
                    usual = value == own or (not own and value in ("sg", "pos", "neg0"))
                    yield (
                        questions.grammateme_headword(grammateme, node, self._choices[node].answer),
                        value * (not usual),
                    )

    def phrases(self) -> Iterator[tuple[str, str]]:
        """For a word and a leaf below it, the single Czech word that they became, if they did: *prime minister*."""
        for child in self._words:
            head = child.parent
            if (
                any(map(_is_word, child.children))
                or head.is_root
                or is_coordination(head)
                or child["t_lemma"] == "#PersPron"
            ):
                continue
            linked = [node for node in (head, child) if node in self._links]
            merged = len(linked) == 1 and linked[0] in self._translated and not self._extras(self._links[linked[0]])
            yield questions.phrase_headword(head, child), self._choices[linked[0]].answer if merged else ""

    def expansions(self) -> Iterator[tuple[str, str]]:
        """For a translation, the word that Czech adds below it, if it does: *spojený* in *Spojené státy*."""
        for node, czech in self._translated.items():
            extras, headword = self._extras(czech), questions.expansion_headword(node, self._choices[node].answer)
            if (
                len(extras) != 1
                or extras[0].children
                or any(_is_word(c) and c not in self._links for c in node.children)
            ):
                yield headword, ""
            else:
                added, side = choice(extras[0]), "before" if extras[0].precedes(czech) else "after"
                yield headword, f"{added.answer} {added.formeme} {extras[0]['gram/number']} {side}"

    def _extras(self, czech: Node) -> list[Node]:
        return [child for child in czech.children if _is_word(child) and child not in self._linked]

    def _keeps_parent(self, node: Node) -> bool:
        head, czech = self._source.parents[node], effective_parents(self._links[node])
        return czech[0].is_root if head.is_root else self._links.get(head) in czech

    def _keeps_subject(self, verb: Node) -> bool:
        """A passive that became active has another subject, which transfer would not give it."""
        subjects = (child for child in verb.children if child["formeme"] == "n:subj" and child in self._links)
        return all(self._choices[subject].formeme == "n:1" for subject in subjects)

    def _is_left_out(self, node: Node) -> bool:
        """If the Czech parent has a spare child, the aligner may simply have missed the link."""
        partner = self._links.get(node.parent)
        return node not in self._links and not node.children and partner is not None and not self._extras(partner)


def _is_word(node: Node) -> bool:
    return "a/lex.rf" in node and not is_punctuation(node["t_lemma"])
