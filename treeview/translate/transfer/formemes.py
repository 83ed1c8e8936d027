"""Blocks that list and rank the Czech formemes of each node."""

from treeview.model import Node, Record, Zone
from treeview.resources import mapping
from treeview.translate.block import Run, block
from treeview.translate.formeme import parse_formeme
from treeview.translate.syntax import effective_parent, lex, word
from treeview.translate.transfer.candidates import FORMEMES, bits, logprob, normalized, source
from treeview.translate.transfer.questions import Source, lexeme, valency_headword

VALENCY_PRIOR = 10  # with so many examples of its own, a parent's valency gets half of its full weight


@block("transfer.formeme_candidates")
def formeme_candidates(zone: Zone, run: Run, maxent: float = 1.0, static: float = 0.1) -> None:
    """List the Czech formemes that can express each English one: *n:of+X* → *n:2*, *n:z+2*.

    The parameters weigh the classifier, which sees the English context, and plain relative frequency.
    """
    nodes = [node for node in zone.trees["t"].nodes if node["formeme_origin"] != "rule" and source(node) is not node]
    if not nodes:
        return
    model, english = run.models.transfer.formemes, Source(source(nodes[0]).tree.zone, run.models)
    questions = [english.formeme_question(source(node))._replace(headword=_headword(node, run)) for node in nodes]
    for node, question, chances in zip(nodes, questions, model.answer(questions), strict=True):
        counts = normalized(model.counts.outcomes(question.headword))
        # The classifier expects the usual Czech parent, so it must leave room for the valency of one that is pinned.
        plain = max(static, maxent) if effective_parent(node)["t_lemma_origin"] == "pinned" else static
        FORMEMES.propose(node, {"maxent": (maxent, chances), "static": (plain, counts)})
        if not chances and (usual := mapping("transfer_usual_formemes").get(_outline(question.headword))):
            FORMEMES.propose(node, {"default": (1, {usual: 1})})  # a small treebank may never have had the like
        if FORMEMES.live(node):
            run.explain(node, f"{source(node)['formeme']} is likeliest to be {FORMEMES.live(node)[0]['formeme']} here")


@block("transfer.formeme_filter", layer="t")
def formeme_filter(node: Node, run: Run) -> None:
    """Only a subject or the noun after *be* can be nominative, *with* is never *u*, and a conjunction stays."""
    english = source(node)
    own, head = english["formeme"], effective_parent(english)
    is_argument = parse_formeme(head["formeme"]).pos == "v" and own != "n:subj" and not node.flag("is_parenthesis")
    barred = ["n:1"] * (is_argument and lexeme(head) != "be")
    if parse_formeme(own).is_finite and parse_formeme(own).function_words not in ((), ("that",)):
        barred.append("v:fin")
    elif own == "n:with+X":
        barred += ["n:1", "n:u+2"]
    elif own == "n:obj" and lex(english)["tag"].startswith("W"):
        barred.append("n:2")
    elif own == "n:obj" and any(other["formeme"] == "n:to+X" for other in english.parent.children):
        barred.append("n:3")  # the dative is for the one to whom it is given
    FORMEMES.cut(node, run, lambda candidate: candidate["formeme"] in barred, f"{word(english)} is {own}")


@block("transfer.valency", layer="t")
def valency(node: Node, run: Run, weight: float = 0.3) -> None:
    """Rerank the formemes by the English parent: under *take*, *to treat* is more often *k léčbě*."""
    candidates, english = node.records(FORMEMES.key), source(node)
    counts = run.models.transfer.valency.outcomes(valency_headword(english)) if len(candidates) > 1 else {}
    if not counts:
        return
    share, chances = weight / (1 + VALENCY_PRIOR / sum(counts.values())), normalized(counts)
    rescored = []
    for candidate in candidates:
        own = chances.get(candidate.text("formeme"), 0)
        fields = {"logprob": bits((1 - share) * 2 ** logprob(candidate) + share * own)}
        rescored.append(Record({**candidate, **fields, **({"score_valency": bits(own)} if own else {})}))
    node[FORMEMES.key] = ranked = tuple(sorted(rescored, key=logprob, reverse=True))
    if ranked[0]["formeme"] != candidates[0]["formeme"]:
        run.explain(node, f"under {word(effective_parent(english))}, {ranked[0]['formeme']} comes first")


def _headword(node: Node, run: Run) -> str:
    """The copy's formeme, which the user may have changed. Of unseen function words, try the last and then none."""
    own = (node if FORMEMES.is_open(node) else source(node))["formeme"]
    pos, function_words, form = parse_formeme(own)
    simpler = [f"{pos}:{last}+{form}" for last in function_words[-1:]] + [mapping("plain_formemes").get(pos, "x")]
    return next(filter(run.models.transfer.formemes.counts.numbered, [own, *simpler]), own)


def _outline(english_formeme: str) -> str:
    pos, _, form = parse_formeme(english_formeme)
    return f"{pos}:{form}"
