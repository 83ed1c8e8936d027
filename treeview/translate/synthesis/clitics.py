"""The block that puts unstressed words in the second position of their clause."""

from treeview.model import Node, Zone
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.syntax import aux, effective_parent, lex, members, whole_coordination, word
from treeview.translate.synthesis.phrases import (
    is_attested,
    is_mark,
    is_spoken,
    is_verb,
    opens_with_question,
    phrase,
    stretch,
)

AUXILIARY, REFLEXIVE, DATIVE, ACCUSATIVE, TO, ADVERB = range(1, 7)  # the order within the cluster


@block("synthesis.clitics")
def clitics(zone: Zone, run: Run) -> None:
    """Move the unstressed words to just after the first phrase of their clause: *včera jsem mu ho dal*."""
    clusters: dict[Node, dict[Node, int]] = {}
    placed: set[Node] = set()  # pronouns that stand where a Czech writer put them
    for node in filter(is_spoken, zone.trees["t"].nodes):
        for helper in aux(node):
            if (rank := _helper_rank(helper)) and not any(helper in cluster for cluster in clusters.values()):
                clusters.setdefault(_host(node), {})[helper] = rank
        if rank := _own_rank(node):
            clusters.setdefault(_host(effective_parent(node)), {})[lex(node)] = rank
            if is_attested(node) and not _is_stranded(node):
                placed.add(lex(node))
    for host, ranks in clusters.items():
        if is_spoken(host) and not placed.issuperset(ranks):
            _place(host, ranks, placed, run)


def _place(host: Node, ranks: dict[Node, int], placed: set[Node], run: Run) -> None:
    moving = sorted((clitic for clitic in ranks if clitic not in placed), key=ranks.__getitem__)
    anchor = _end_of_first_phrase(host, set(ranks))
    for clitic in moving:
        if clitic["lemma"] == anchor["lemma"] == "se" and anchor in ranks:
            run.explain(anchor, "two reflexive verbs share one particle")
            clitic.remove()
            continue
        if clitic.previous is not anchor:
            run.explain(clitic, f"{word(clitic)} is unstressed, and leans on {word(anchor)}")
        clitic.move_after(anchor)
        anchor = clitic


def _is_stranded(pronoun: Node) -> bool:
    """Whether an auxiliary has come before the verb that the pronoun followed: *vidím ji*, but *budu ji vidět*."""
    verb = effective_parent(pronoun)
    has_auxiliary = any(helper["morphcat/pos"] == "V" and helper.precedes(lex(verb)) for helper in aux(verb))
    return has_auxiliary and verb.precedes(pronoun)


def _helper_rank(helper: Node) -> int:
    if helper["morphcat/subpos"] == "7":
        return REFLEXIVE
    if helper["afun"] != "AuxV" or helper["form"] not in words("clitic_auxiliaries"):
        return 0
    is_past = any(verb["gram/tense"] == "ant" for verb in helper.referrers("a/aux.rf"))
    return AUXILIARY if is_past or helper["morphcat/subpos"] == "c" else 0  # the jsem of jsem přijat is stressed


def _own_rank(node: Node) -> int:
    content, shape = lex(node), formeme(node)
    if node.children or node.flag("is_member") or shape.function_words or not is_verb(effective_parent(node)):
        return 0
    if content["morphcat/subpos"] == "7":
        return REFLEXIVE
    if content["morphcat/subpos"] in ("H", "P") and shape.case in ("2", "3", "4"):
        return DATIVE if shape.case == "3" else ACCUSATIVE
    if node.previous is None and is_attested(node):
        return 0
    if content["form"] == "to" and (shape.case == "4" or effective_parent(node)["t_lemma"] == "být"):
        return 0 if is_attested(node) else TO
    return ADVERB if content["lemma"] in words("clitic_adverbs") and not is_attested(node) else 0


def _host(verb: Node) -> Node:
    """The clitics of an infinitive climb to the verb above it: *chtěl se smát*."""
    while verb["formeme"] == "v:inf" and members(whole_coordination(verb))[0] is verb:
        head = effective_parent(verb)
        both_reflexive = "_s" in head["t_lemma"] and "_s" in verb["t_lemma"]
        if not is_verb(head) or head["t_lemma"] == "být" or opens_with_question(verb) or both_reflexive:
            break
        verb = head
    return verb


def _end_of_first_phrase(host: Node, unstressed: set[Node]) -> Node:
    verbs = [other for other in (lex(host), *aux(host)) if other["morphcat/pos"] == "V" and other not in unstressed]
    openers = [other for other in aux(host) if other["afun"] == "AuxC" and phrase(host).dominates(other)]
    opener = max(openers, key=lambda other: other.ord, default=None)
    if opener and not (opener.next and opener.next["afun"] == "AuxC" and opener.next not in aux(host)):  # že pokud
        return opener
    verb = min((other for other in verbs if phrase(host).dominates(other)), key=lambda n: n.ord, default=lex(host))
    if not is_verb(host):
        return verb
    for top in _phrases_before(host, verb):
        span = [other for other in stretch(top) if other not in unstressed and other.precedes(verb)]
        if span and not all(map(is_mark, span)):
            end = span[-1]
            while end.next and (end.next["afun"] == "AuxX" or _closes(end.next)):
                end = end.next
            return end
    return verb


def _closes(node: Node) -> bool:
    return node["lemma"] in (")", "“") or (node["lemma"] == '"' and not node.flag("no_space_after"))


def _phrases_before(host: Node, verb: Node) -> list[Node]:
    """The top words of the phrases that can carry clitics, in word order. An earlier clause cannot."""
    children, group = list(host.children), host
    while group.flag("is_member") and members(group.parent)[0] is host:
        group = group.parent
        children += [child for child in group.children if not child.flag("is_member")]
    for child in children:  # an infinitive may send its phrase to the front
        if child["formeme"] == "v:inf" and host.precedes(child):
            children += child.children
    children = [child for child in children if is_spoken(child) and lex(child).precedes(verb)]
    clauses = [child for child in children if any(formeme(member).is_finite for member in members(child))]
    breaks = clauses + [child for child in children if child["t_lemma"] in (":", ";") or child["formeme"] == "n:5"]
    start = min((child.ord for child in children if _can_carry(child) and child not in breaks), default=0)
    # A clause or a colon starts the count anew, unless the clause only interrupts: *muž, který se, ač spal, smál*.
    if breaks and not (start < breaks[0].ord and (host["formeme"] == "v:rc" or breaks[0] in clauses)):
        children = [child for child in children if all(other.precedes(child) for other in breaks)]
    carriers = (child for child in children if _can_carry(child) and child not in breaks)
    return sorted(map(phrase, carriers), key=lambda top: top.ord)


def _can_carry(node: Node) -> bool:
    if node.flag("is_parenthesis") or (is_mark(lex(node)) and not node.children):
        return False
    return bool(node.children) or lex(node)["lemma"] not in words("weak_openers")
