"""Blocks for clauses that Czech builds otherwise."""

from treeview.model import Node
from treeview.resources import mapping, words
from treeview.translate.analysis.clauses import add_pronoun
from treeview.translate.analysis.grammatemes import set_grammatemes
from treeview.translate.block import Run, block
from treeview.translate.formeme import clause_head, formeme, subject
from treeview.translate.syntax import aux, effective_children, first, lex, members, whole_coordination, word
from treeview.translate.transfer.candidates import fix_formeme, fix_lemma, source
from treeview.translate.transfer.questions import Choice, lexeme
from treeview.translate.transfer.reshaping import absorb, add_node, is_pinned


@block("transfer.raising_passives", layer="t")
def raising_passives(node: Node, run: Run) -> None:
    """*Prices are expected to grow* → *Očekává se, že ceny porostou*: the subject goes down to its own verb."""
    czech, actor = mapping("transfer_raising").get(lexeme(source(node))), _child(node, "n:subj")
    verb = _child(node, "v:to+inf")
    if not (czech and actor and verb and node.flag("is_passive")) or "coref_gram.rf" in actor:
        return
    is_perfect = any(helper["lemma"] == "have" for helper in aux(source(verb)))
    fix_lemma(node, czech, "V")
    node.update({"gram/diathesis": "deagent", "is_passive": ""})
    node.move_before(actor.subtree()[0])
    _lower(actor, verb, "v:že+fin", "ant" if is_perfect else "post" if czech == "očekávat" else "sim")
    run.explain(node, f"{word(node)} is impersonal, and {word(actor)} is the subject of {word(verb)}")


@block("transfer.raised_objects", layer="t")
def raised_objects(node: Node, run: Run) -> None:
    """*I want him to come* → *chci, aby přišel*; *let's go* → *pojďme*: the object is the lower verb's subject."""
    own, actor = lexeme(source(node)), _child(node, "n:obj")
    verb = _child(node, "v:inf" if own == "let" else "v:to+inf")
    if not actor or not verb or node.flag("is_passive") or is_pinned(node):
        return
    if own == "let" and node["gram/verbmod"] == "imp" and lexeme(source(actor)) in ("us", "'s", "’s"):
        _lower(actor, verb, "v:fin", "nil")
        set_grammatemes(actor, person="1", number="pl")
        for member in members(verb):
            set_grammatemes(member, verbmod="imp")
        absorb(verb, [*(child for child in node.children if child.flag("is_generated")), node])
        run.explain(verb, f"{word(verb)} is an imperative of the first person")
    elif own in words("wishing_verbs") or own == "expect":
        _lower(actor, verb, "v:že+fin" if own == "expect" else "v:aby+fin", "post" if own == "expect" else "sim")
        run.explain(verb, f"{word(lex(source(actor)))} is the subject of {word(verb)}")


@block("transfer.agents", layer="t")
def agents(node: Node, run: Run) -> None:
    """Czech has word order where English has a passive: *the law was signed by Klaus* → *zákon podepsal Klaus*."""
    patient, agent = _child(node, "n:subj"), _child(node, "n:by+X")
    if not (patient and agent and node.flag("is_passive") and formeme(node).is_finite) or "_" in node["t_lemma"]:
        return
    if members(agent)[0]["formeme"] in ("n:7", "n:1", "n:X") and not is_pinned(patient, agent):
        node.update({"gram/diathesis": "act", "is_passive": ""})
        for group, shape in ((patient, "n:4"), (agent, "n:1")):
            for member in members(group):
                fix_formeme(member, shape)
        run.explain(node, f"{word(node)} is active, with {word(agent)} as its subject")


@block("transfer.relative_clauses", layer="t")
def relative_clauses(node: Node, run: Run) -> None:
    """A relative clause needs its pronoun: *a man living here* → *muž, který zde žije*; *kniha, kterou čtu*."""
    group = whole_coordination(node)
    antecedent = group.parent
    if node["formeme"] != "v:rc" or formeme(members(antecedent)[0]).pos != "n" or _has_relative(members(group)[0]):
        return
    if understood := first(node.children, "t_lemma", "#Cor"):
        understood.remove()
    actor = subject(node)
    if actor and (first(node.children, "formeme", "n:4") or node.flag("is_passive")):
        pronoun = add_node(node, Choice("kdy", "D", "adv"), "TWHEN")  # the day we met him
    else:
        pronoun = add_node(node, Choice("který", "P", "n:4" if actor else "n:1"), "PAT" if actor else "ACT")
    pronoun.update({"coref_gram.rf": (antecedent.id,), "gram/indeftype": "relat"})
    pronoun.move_before(node.subtree()[0])
    run.explain(pronoun, f"the clause of {word(node)} needs a relative pronoun")


@block("transfer.finite_clauses", layer="t")
def finite_clauses(node: Node, run: Run) -> None:
    """Give a tense and a subject to a verb that became finite: *he came to help* → *přišel, aby pomohl*."""
    if not formeme(node).is_finite or formeme(source(node)).is_finite or node["gram/verbmod"] not in ("", "nil"):
        return
    set_grammatemes(node, verbmod="ind", tense=_implied_tense(node))
    if understood := first(node.children, "t_lemma", "#Cor"):
        fix_lemma(understood, "#PersPron", "P")
        fix_formeme(understood, "n:1")
    elif not subject(node) and (noun := _noun_before(node)):
        understood = add_pronoun(node, "#PersPron", "n:1")
        understood.update({"coref_gram.rf": (noun.id,), "formeme_origin": "rule", "mlayer_pos": "P"})
    controller = understood and understood.link("coref_gram.rf")
    run.explain(node, f"{word(node)} is finite now" + (f"; its subject is {word(controller)}" if controller else ""))


def _child(verb: Node, english_formeme: str) -> Node | None:
    """Of a coordination, its head."""
    return next((child for child in verb.children if source(members(child)[0])["formeme"] == english_formeme), None)


def _lower(actor: Node, verbs: Node, shape: str, tense: str) -> None:
    """Make an infinitive a clause, with that subject."""
    for verb in members(verbs):
        if understood := first(effective_children(verb), "t_lemma", "#Cor"):
            understood.remove()
        fix_formeme(verb, shape)
        set_grammatemes(verb, tense=tense, verbmod="ind")
    actor.parent = verbs
    actor.move_before(next(other for other in verbs.subtree() if not actor.dominates(other)), subtree=True)
    for member in members(actor):
        fix_formeme(member, "n:1")
        member["functor"] = "PAT" if verbs.flag("is_passive") else "ACT"


def _implied_tense(verb: Node) -> str:
    """An infinitive looks ahead, a past participle back, and an *-ing* form shares its clause's time."""
    if formeme(source(verb)).form == "inf":
        return "post" if verb["gram/aspect"] == "cpl" else "sim"
    return "ant" if lex(source(verb))["tag"] == "VBN" or clause_head(verb.parent)["gram/tense"] == "ant" else "sim"


def _has_relative(verb: Node) -> bool:
    opening = (node for child in effective_children(verb) for node in child.subtree() if node.precedes(verb))
    return any(node["t_lemma"] in words("czech_relatives") or lex(source(node))["tag"][:1] == "W" for node in opening)


def _noun_before(verb: Node) -> Node | None:
    earlier = reversed(verb.tree.nodes[: verb.subtree()[0].ord - 1])
    return next((node for node in earlier if formeme(node).pos == "n" and formeme(node).case), None)
