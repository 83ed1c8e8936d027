"""Fixes of agreement: verbs, relative pronouns and adjectives follow their nouns."""

from typing import NamedTuple

from treeview.model import Node
from treeview.resources import table, words
from treeview.translate.block import Run, block
from treeview.translate.depfix.confidence import TELLING_LENGTH, UNFITTED
from treeview.translate.depfix.firing import respelling
from treeview.translate.depfix.guards import (
    ADJECTIVAL,
    auxiliaries,
    counterpart,
    is_english_subject,
    is_name,
    is_noun,
    is_verb,
    lower,
    named,
    of,
    reflexive,
)
from treeview.translate.depfix.inflection import follow, reinflect
from treeview.translate.morphology.tags import GENDERS, genders_and_numbers
from treeview.translate.syntax import (
    effective_children,
    effective_parent,
    first,
    having,
    members,
    whole_coordination,
    word,
)

ENGLISH_CODES = {"sg": "S", "pl": "P", "anim": "M", "fem": "F"}


class Subject(NamedTuple):
    node: Node
    gender: str  # the codes that it may have
    number: str
    person: str
    confidence: float | None = None  # set where the analyser cannot know the gender, and so has no veto

    def reason(self, what: str) -> str:
        return f"{what} agrees with its subject, {word(self.node)} ({_described(self.gender, self.number)})"


@block("depfix.relative_pronoun", layer="a")
def relative_pronoun(node: Node, run: Run) -> None:
    """*Který* agrees with the noun that it refers to: *žena, který* → *žena, která*."""
    if node["lemma"] not in ("který", "jenž") or not (english := counterpart(node)):
        return
    for noun in reversed(node.tree.nodes[: node.ord - 1]):
        if is_verb(noun):
            return
        theirs = counterpart(noun)
        if (is_noun(noun) or noun["tag"].startswith("PD")) and theirs and theirs.dominates(english):
            if not noun.flag("is_member") and len(genders_and_numbers(noun["tag"])) == 1:
                gender, number = of(noun, "gender"), of(noun, "number")
                reason = f"{word(node)} refers to {word(noun)} ({_described(gender, number)})"
                case = "1" if node["afun"] == "Sb" and is_english_subject(node) else of(node, "case")
                confidence = UNFITTED if _is_only_antecedent(noun, node) else None
                reinflect(node, run, reason, noun, None, confidence, gender=gender, number=number, case=case)
            return


@block("depfix.subject_verb", layer="a")
def subject_verb(node: Node, run: Run) -> None:
    """A present or future verb takes its subject's number and person: *děti zpívá* → *děti zpívají*."""
    if node["tag"].startswith("VB") and node["afun"] != "AuxV" and (subject := _subject(node, run)):
        theirs, english = counterpart(node), counterpart(subject.node)
        if not theirs or (english and effective_parent(english) in (theirs, theirs.parent)):
            reinflect(node, run, subject.reason("the verb"), subject.node, number=subject.number, person=subject.person)


@block("depfix.subject_participle", layer="a")
def subject_participle(node: Node, run: Run) -> None:
    """A participle takes its subject's gender and number: *ženy zpíval* → *ženy zpívaly*."""
    verb = node.parent if node["afun"] == "AuxV" else node
    if node["tag"].startswith(("Vp", "Vs")) and of(verb, "subpos") != "f":
        subject = _subject(verb, run) or (
            _subject(verb.parent, run) if of(verb, "subpos") == "s" and verb is node else None
        )
        if subject and (node is verb or of(verb, "subpos") != "s") and subject.person == "3":
            reason, gender, number = subject.reason("the verb"), subject.gender, subject.number
            reinflect(node, run, reason, subject.node, None, subject.confidence, gender=gender, number=number)


@block("depfix.english_pronoun", layer="a")
def english_pronoun(node: Node, run: Run) -> None:
    """A verb with no subject takes the person, number and gender of the English pronoun: *she said*, *řekla*."""
    verb = node.parent if node["afun"] == "AuxV" else node
    english = counterpart(verb) if node["tag"].startswith(("VB", "Vp", "Vc")) else None
    if not english or verb["lemma"] in words("impersonal_verbs"):
        return
    if english.parent["tag"] == "MD" or english["afun"] == "AuxV":
        english = english.parent
    pronoun = first(having(effective_children(english), "tag", "PRP"), "afun", "Sb")
    own = first(effective_children(verb), "afun", "Sb")
    particle = reflexive(verb)
    if not pronoun or (own and not own["tag"].startswith("PP")) or (particle and particle["afun"] == "AuxR"):
        return
    for forms, person, number, gender in table("english_pronouns"):
        if lower(pronoun) in forms.split() and lower(pronoun) != "it":
            wanted = {"number": "SP" if person == "2" else ENGLISH_CODES.get(number, "-")}
            if of(node, "subpos") != "p":
                wanted["person"] = person
            else:
                wanted["gender"] = ENGLISH_CODES.get(gender, "MIFN" if person == "3" else "MF")
            cues = {f"English {lower(pronoun)}": 1}
            reinflect(node, run, f"the English subject is {word(pronoun)}", None, cues, None, **wanted)


@block("depfix.passive_auxiliary", layer="a")
def passive_auxiliary(node: Node, run: Run) -> None:
    """The *být* of a passive agrees with the participle: *byl postavena* → *byla postavena*."""
    for helper in auxiliaries(node) if node["tag"].startswith("Vs") else ():
        if helper.precedes(node) and helper.parent is node and of(helper, "subpos") in "Bp":
            subject = _subject(node, run)
            number = subject.number if subject else of(node, "number").replace("W", "SP")
            gender = of(node, "gender") if of(helper, "subpos") == "p" else "-"
            reason = f"the auxiliary agrees with {word(node)}"
            reinflect(helper, run, reason, node, gender=gender, number=of(node, "number") if gender != "-" else number)


@block("depfix.infinitive_auxiliary", layer="a")
def infinitive_auxiliary(node: Node, run: Run) -> None:
    """The auxiliary of a future agrees with the subject: *děti bude spát* → *děti budou spát*."""
    if node["tag"].startswith("Vf") and (subject := _subject(node, run)):
        for helper in auxiliaries(node):
            if helper["tag"].startswith("VB"):
                reason = subject.reason("the auxiliary")
                reinflect(helper, run, reason, subject.node, number=subject.number, person=subject.person)


@block("depfix.predicative_adjective", layer="a")
def predicative_adjective(node: Node, run: Run) -> None:
    """An adjective in the predicate agrees with the subject: *strana je spokojený* → *strana je spokojená*."""
    verb = effective_parent(node)
    if not node["tag"].startswith(("AA", "AC")) or not is_verb(verb) or node["afun"] == "Sb" or of(node, "case") == "7":
        return
    subject = _subject(verb, run) or (_subject(verb.parent, run) if of(verb, "subpos") == "f" else None)
    if subject and subject.person == "3":
        case, cues = "1" if of(node, "subpos") == "A" else "-", {"after být": node["afun"] == "Pnom"}
        reason = subject.reason("the adjective")
        reinflect(node, run, reason, subject.node, cues, gender=subject.gender, number=subject.number, case=case)


@block("depfix.noun_adjective", layer="a")
def noun_adjective(node: Node, run: Run) -> None:
    """An attribute agrees with its noun in gender, number and case: *tato nárůst* → *tento nárůst*."""
    noun = effective_parent(node)
    if node["afun"] == "Atr" and is_noun(noun) and node.precedes(noun):
        agree(node, noun, run)


@block("depfix.postposed_adjective", layer="a")
def postposed_adjective(node: Node, run: Run) -> None:
    """An adjective after its noun agrees with it too: *zákon schválená vládou* → *zákon schválený vládou*."""
    noun = whole_coordination(node).parent
    if node["afun"] == "Atr" and node["tag"].startswith(("AA", "AG")) and is_noun(noun) and noun.precedes(node):
        agree(node, noun, run)


def agree(node: Node, noun: Node, run: Run) -> None:
    """If the noun has been fixed, its attributes and given names must follow. Otherwise the analyser may veto."""
    gender, number, case = (of(noun, name) for name in ("gender", "number", "case"))
    cause = respelling(noun) if node.precedes(noun) else None
    is_given_name = cause is not None and node["tag"].startswith("NNM") and gender == "M" and node.next is noun
    if not (node["tag"].startswith(ADJECTIVAL) or is_given_name) or lower(node) == "to" or not case.isdigit():
        return
    if len(genders_and_numbers(noun["tag"])) > 1 or (of(node, "pos") == "C" and case == "2" != of(node, "case")):
        return
    reason = f"an attribute agrees with its noun, {word(noun)} ({_described(gender, number)}, {named('case', case)})"
    if cause and node.parent is noun and of(node, "case") != "X":
        follow(node, run, reason, noun, cause, gender=gender, number=number, case=case)
    elif not is_given_name:
        reinflect(node, run, reason, noun, {"side by side": node.next is noun}, gender=gender, number=number, case=case)


def _is_only_antecedent(noun: Node, pronoun: Node) -> bool:
    """In a short line, a common noun just before the comma, with no other word that the pronoun could refer to."""
    nodes = noun.tree.nodes
    if len(nodes) > TELLING_LENGTH or pronoun.ord != noun.ord + 2 or not is_noun(noun) or is_name(noun):
        return False
    return not any(of(other, "pos") in "NPC" for other in nodes[: noun.ord - 1])


def _subject(verb: Node, run: Run) -> Subject | None:
    """The nominative subject that is the subject in English too. One before the verb wins over one after it."""
    if not is_verb(verb):
        return None
    found = [child for child in having(effective_children(verb), "afun", "Sb") if is_english_subject(child)]
    node = min(found, key=lambda child: (verb.precedes(child), abs(child.ord - verb.ord)), default=None)
    if node is None or of(node, "pos") not in "NP" or of(node, "case") not in "1X" or node["lemma"] == "ten":
        return None
    head, english = whole_coordination(node), counterpart(node)
    conjuncts = members(head) if head["afun"] == "Coord" else [node]
    person = min(of(conjunct, "person").replace("-", "3") for conjunct in conjuncts)
    if len(conjuncts) > 1:
        # Only subjects joined by *a* before the verb force the plural; otherwise the nearest may decide.
        if head["lemma"] != "a" or verb.precedes(node) or not (english and english.flag("is_member")):
            return None
        return Subject(node, "M" if any(of(c, "gender") == "M" for c in conjuncts) else "T", "P", person)
    if of(node, "number") not in "SP":
        return None
    if _is_woman(node, run):
        return Subject(node, "F", "S", person, UNFITTED)
    gender = of(node, "gender")
    return Subject(node, GENDERS.get(gender, gender), of(node, "number"), person)


def _is_woman(node: Node, run: Run) -> bool:
    """A foreign name that the tagger takes for a man's, with a woman's given name in it and no known first name."""
    if not (is_name(node) and of(node, "gender") != "F" and of(node, "number") == "S"):
        return False
    parts = [part for part in node.subtree() if part["form"] != "-"]
    if not all(part["form"][0].isupper() for part in parts) or run.models.generator.knows(parts[0]["lemma"], "N"):
        return False
    return any(lower(part) in words("womens_names") for part in parts)


def _described(gender: str, number: str) -> str:
    return " ".join(filter(None, (named("gender", gender) if len(gender) == 1 else "", named("number", number))))
