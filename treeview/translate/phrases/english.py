"""English words as the tables know them."""

from typing import NamedTuple

from treeview.model import Node, Zone
from treeview.translate.formeme import formeme
from treeview.translate.ngrams.czech import plain
from treeview.translate.phrases.middle import number_shape
from treeview.translate.syntax import effective_children, effective_parent, first, is_member, lex

PERSONAL = ("i", "you", "he", "she", "it", "we", "they")


class English(NamedTuple):
    form: str
    lemma: str
    tag: str
    role: str  # its tag, and then what its t-node says: a hint at the form of its translation

    @property
    def token(self) -> str:
        """A word goes with its tag, which tells *he reports* from *the reports*."""
        return number_shape(self.form) or plain(self.form) + f"/{self.tag}" * self.form[-1:].isalpha()

    @property
    def lexeme(self) -> str:
        return number_shape(self.form) or f"{plain(self.lemma)}/{self.tag[:2]}"

    @property
    def is_content(self) -> bool:
        return self.role != self.tag

    @property
    def is_negated(self) -> bool:
        return "neg1" in self.role

    @property
    def is_lexical(self) -> bool:
        return self.is_content and self.tag.startswith(("NN", "VB", "JJ", "RB", "CD"))


def english_words(zone: Zone) -> list[English]:
    owners = {lex(node): node for node in zone.trees["t"].nodes}
    return [
        English(word["form"], word["lemma"] or word["form"], word["tag"], _role(word, owners.get(word)))
        for word in zone.trees["a"].nodes
    ]


def _role(word: Node, node: Node | None) -> str:
    facts = [word["tag"], node["formeme"] if node else ""]
    if node and formeme(node).pos == "v":
        is_modal = node["gram/deontmod"] not in ("", "decl")
        facts += ["modal"] if is_modal else [node["gram/tense"], node["gram/negation"], _subject(node)]
    elif word["afun"] == "Pnom":
        facts.append("Pnom")
    return " ".join(filter(None, facts))


def _subject(verb: Node) -> str:
    """A personal pronoun, or else the tag of the noun."""
    subject = first(effective_children(verb), "formeme", "n:subj")
    if subject is None or is_member(subject):
        return "NNS" if subject else ""
    word = lex(effective_parent(verb) if lex(subject)["tag"].startswith("W") else subject)
    return word["form"].lower() if word["form"].lower() in PERSONAL else word["tag"]
