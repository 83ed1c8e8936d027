"""Blocks that choose one lemma and one formeme for every node, by a hidden Markov tree model."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from operator import mul

from treeview.model import Node, Record, Zone
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme, parse_formeme
from treeview.translate.syntax import effective_parent, is_coordination, lex, members, whole_coordination, word
from treeview.translate.transfer.candidates import FORMEMES, LEMMAS, Kind, logprob, source
from treeview.translate.transfer.questions import ROOT, Choice
from treeview.translate.transfer.viterbi import tree_viterbi

PARTS_OF_SPEECH = {"n": "NPC", "adj": "APC", "adv": "DCTIJ", "v": "V", "x": "JTDZI"}
FORMEME_WEIGHT = 0.9
# Of the terms of `TreeModel.evidence`. The translation models know the first two already, so those count little.
TREE_WEIGHTS = (0.05, 0.22, 0.24, 0.54, 0.28)
PARALLELISM = 4.0  # bits for a conjunct that takes the formeme of the first, where English has them alike
CLASH = -30.0  # bits for what is ungrammatical, so that it is chosen only if nothing else is left


@block("transfer.pruning", layer="t")
def pruning(node: Node, run: Run, lemmas: float = 0.9, formemes: float = 0.97, most: int = 7) -> None:
    """Keep the fewest candidates that together have this much of the probability."""
    for kind, mass in ((LEMMAS, lemmas), (FORMEMES, formemes)):
        live = kind.live(node)
        needed, kept = mass * sum(2 ** logprob(candidate) for candidate in live), 0
        while needed > 0 and kept < min(most, len(live)):
            needed, kept = needed - 2 ** logprob(live[kept]), kept + 1
        _cut_after(kind, node, run, live[kept:])


@block("transfer.tree_viterbi")
def choose(zone: Zone, run: Run, weight: float = 1.0) -> None:
    """Choose the lemmas and formemes that make the best tree as a whole: *léčba* with *n:k+3* under *přijmout*.

    A node's own scores are its emission. The Czech tree model, times `weight`, scores the transition from its parent.
    """
    nodes = zone.trees["t"].nodes
    transitions, emissions = Transitions(nodes, run, weight), {node: dict(states(node, run)) for node in nodes}
    chosen = tree_viterbi(transitions.parents, emissions, transitions.score)
    for node in nodes:
        above = chosen[parent] if (parent := transitions.parents[node]) else None
        scores = {state: (own, transitions.score(node, state, above)) for state, own in emissions[node].items()}
        _settle(node, chosen[node], scores, run)


class Transitions:
    """The node that each one's choice depends on, and how well two choices go together, in bits."""

    def __init__(self, nodes: Sequence[Node], run: Run, weight: float = 1.0) -> None:
        self._evidence, self._weight = run.models.tree_model.evidence, weight
        self._english = {node: source(node)["formeme"] for node in nodes}
        self._leaders = {node: leader for node in nodes if (leader := _leading_conjunct(node))}
        above = {node: self._leaders.get(node) or effective_parent(node) for node in nodes}
        self.parents = {node: None if parent.is_root else parent for node, parent in above.items()}
        self.edge = cache(self._edge)

    def score(self, node: Node, state: Choice, above: Choice | None) -> float:
        if above and node in self._leaders:
            return PARALLELISM * (state.formeme == above.formeme)
        clashes = bool(above and _clashes(state, above, self._english[node]))
        return self.edge(above.answer if above else ROOT, state) + CLASH * clashes

    def _edge(self, parent: str, state: Choice) -> float:
        if state.pos in "JZ":
            return 0
        return self._weight * sum(map(mul, TREE_WEIGHTS, self._evidence(parent, state.formeme, state.answer)))


def _cut_after(kind: Kind, node: Node, run: Run, rest: list[Record]) -> None:
    doomed = set(map(id, rest))
    kind.cut(node, run, lambda candidate: id(candidate) in doomed)


def _leading_conjunct(node: Node) -> Node | None:
    """The first conjunct, if English expresses this one alike. This one then follows it, and not their parent."""
    leader = members(whole_coordination(node))[0]
    alike = leader is not node and not is_coordination(node) and source(leader)["formeme"] == source(node)["formeme"]
    return leader if alike else None


def states(node: Node, run: Run) -> Iterator[tuple[Choice, float]]:
    """Each pair of a lemma and a formeme that go together, with its emission. If none does, all are allowed."""
    lemmas = [((c.text("t_lemma"), c.text("pos")), logprob(c)) for c in LEMMAS.live(node) if LEMMAS.is_open(node)]
    formemes = [(c.text("formeme"), logprob(c)) for c in FORMEMES.live(node) if FORMEMES.is_open(node)]
    lemmas, formemes = lemmas or [(_given_lemma(node, run), 0)], formemes or [(node["formeme"], 0)]
    pairs = {
        Choice(*lemma, shape): own + FORMEME_WEIGHT * its for (lemma, own), (shape, its) in product(lemmas, formemes)
    }
    if not any(fits(state, node, run) for state in pairs) and FORMEMES.is_open(node):  # then call the pruned back
        pruned = [(c.text("formeme"), logprob(c)) for c in node.records(FORMEMES.key)]
        pairs |= {Choice(*lemma, shape): own + its for (lemma, own), (shape, its) in product(lemmas, pruned)}
    yield from [(state, score) for state, score in pairs.items() if fits(state, node, run)] or pairs.items()


def _given_lemma(node: Node, run: Run) -> tuple[str, str]:
    """What a rule or the user gave. An unknown word stays exactly as it was written."""
    lemma, pos = node["t_lemma"], node["mlayer_pos"]
    if LEMMAS.is_open(node):
        return (lemma, "P") if lemma == "#PersPron" else (lex(source(node))["form"] or lemma, "X")
    listed = (candidate.text("pos") for candidate in node.records(LEMMAS.key) if candidate["t_lemma"] == lemma)
    known = (own for own in "NVADPC" if run.models.generator.knows(lemma, own))
    return lemma, pos or next(listed, "") or next(known, "N")


def fits(state: Choice, node: Node, run: Run) -> bool:
    shape, english = parse_formeme(state.formeme), source(node)
    if state.pos == "X":
        return shape.pos == formeme(english).pos or formeme(english).pos not in ("n", "adj")
    if shape.form == "poss" and state.pos != "P":
        is_lone = not node.children and node["gram/number"] != "pl"
        return state.pos == "N" and is_lone and bool(run.models.generator.possessive(state.lemma))
    if state.pos == "A" and shape.pos == "n":  # *the poor*, *for certain*
        return lex(english)["tag"][:2] in ("JJ", "DT", "CD") or state.lemma in words("adjectival_nouns")
    if state.pos == "V" and shape.pos == "adj":  # `attributive_verbs` will make an adjective of it
        return english["formeme"] == "v:attr"
    return state.pos in PARTS_OF_SPEECH.get(shape.pos, state.pos)


def _clashes(state: Choice, above: Choice, english_formeme: str) -> bool:
    """A verb has no attributes, and a verb with *se* has no object in the accusative."""
    if parse_formeme(above.formeme).pos != "v":
        return False
    is_object = state.formeme == "n:4" and english_formeme.startswith("n:obj")
    return state.formeme in ("n:attr", "adj:attr", "adj:poss") or (is_object and above.lemma.endswith("_se"))


def _settle(node: Node, state: Choice, scores: dict[Choice, tuple[float, float]], run: Run) -> None:
    """Write the choice, and beside each candidate the scores of its best pair, given the parent's choice."""
    ranked, overturned = sorted(scores, key=lambda other: sum(scores[other])), []
    for kind, field in ((LEMMAS, "answer"), (FORMEMES, "formeme")):
        best, live = {getattr(other, field): scores[other] for other in (*ranked, state)}, kind.live(node)
        if not live or not kind.is_open(node):
            continue
        node[kind.key] = tuple(_scored(found, best.get(kind.answer(found))) for found in node.records(kind.key))
        is_first = kind.answer(live[0]) == getattr(state, field)
        node[kind.origin] = "first" if is_first else "viterbi"
        overturned += [] if is_first else [live[0].text(kind.attribute)]
    node.update({"t_lemma": state.lemma, "mlayer_pos": state.pos, "formeme": state.formeme})
    if overturned:
        run.explain(node, f"{word(node)} as {state.formeme} fits this tree better than {' and '.join(overturned)}")
    elif "first" in (node[LEMMAS.origin], node[FORMEMES.origin]):
        run.explain(node, f"{word(source(node))} becomes {word(node)} as {state.formeme}, the first choice")


def _scored(candidate: Record, scores: tuple[float, float] | None) -> Record:
    if scores is None:
        return candidate
    return Record({**candidate, "score_emission": f"{scores[0]:.2f}", "score_transition": f"{scores[1]:.2f}"})
