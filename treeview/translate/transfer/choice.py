"""Blocks that copy the English t-tree and choose a Czech lemma and formeme for each node."""

import re

from treeview.model import Node, Record, Zone, ZoneName
from treeview.resources import mapping, words
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme, parse_formeme
from treeview.translate.syntax import (
    effective_parent,
    first,
    is_coordination,
    is_punctuation,
    lex,
    members,
    top_down,
    word,
)
from treeview.translate.transfer import questions
from treeview.translate.transfer.questions import NOTHING, lemma_answer
from treeview.translate.transfer.tables import normalized

LEMMAS, FORMEMES = "translation_model/t_lemma_variants", "translation_model/formeme_variants"
KEPT_LEMMAS, KEPT_FORMEMES = 6, 12
DELETION = -0.5  # the least log-probability at which a word is left out; alignment errors inflate it
PARALLELISM = 4.0  # bits in favour of the formeme that the first conjunct got
COPIED = ("t_lemma", "formeme", "functor", "nodetype", "sentmod")
COPIED_FLAGS = ("is_member", "is_parenthesis", "is_generated", "is_passive", "is_reflexive", "is_name")
PARTS_OF_SPEECH = {"n": "NPCX", "adj": "APC", "adv": "DTICJ", "v": "V", "x": "JTDZI"}
NUMBER = re.compile(r"[-+]?\d[\d,.:/-]*")


def source(node: Node) -> Node:
    """The English node that this one translates. A node that transfer added stands for itself."""
    return node.link("src_tnode.rf") or node


def fix_lemma(node: Node, lemma: str, pos: str) -> None:
    if node["t_lemma_origin"] != "pinned":
        node.update({"t_lemma": lemma, "mlayer_pos": pos, "t_lemma_origin": "rule"})


def fix_formeme(node: Node, value: str) -> None:
    if node["formeme_origin"] != "pinned":
        node.update({"formeme": value, "formeme_origin": "rule"})


@block("transfer.copy_tree")
def copy_tree(zone: Zone, run: Run, source: str) -> None:
    """Start the Czech t-tree as a copy of the English one. Most of its structure and grammatemes will stay."""
    english, root = zone.bundle.zones[ZoneName.parse(source)].trees["t"], zone.add_tree("t").root
    copies = {english.root: root}
    for node in english.nodes:
        kept = {key: node[key] for key in node.attributes if key in COPIED or key.startswith("gram/")}
        origins = {"src_tnode.rf": node.id, "t_lemma_origin": "clone", "formeme_origin": "clone"}
        copies[node] = root.add_child(kept | dict.fromkeys(filter(node.flag, COPIED_FLAGS), "1") | origins)
    for node in english.nodes:
        copies[node].parent = copies[node.parent]
        copies[node]["coref_gram.rf"] = tuple(copies[up].id for up in node.links("coref_gram.rf") if up in copies)


@block("transfer.rules", layer="t")
def rules(node: Node, run: Run) -> None:
    """Translate what is safe by rule: *who* → *který*, *3.5* → *3,5*, and a subject into the nominative."""
    lemma, english = node["t_lemma"], lex(source(node))
    if lemma == "#PersPron":
        fix_lemma(node, lemma, "P")
        if formeme(node).form == "poss":
            fix_formeme(node, "adj:poss")
        elif node["formeme"] == "drop":
            fix_formeme(node, "n:1")
    elif lemma == "#Neg":
        fix_lemma(node, "ne", "T")
        fix_formeme(node, "x")
    elif lemma in mapping("symbol_lemmas") or is_punctuation(lemma) or (lemma[:1] == "#" and english is source(node)):
        # The lemma of a mark hides its shape, and only a hyphen inside a word stays a hyphen.
        mark = "–" if lemma == "-" and not english.flag("no_space_after") else english["form"] or lemma
        fix_lemma(node, mapping("symbol_lemmas").get(mark, mark), "Z")
        fix_formeme(node, "n:elided" if lemma == "#Cor" else "x")
    elif node.link("coref_gram.rf") and lemma.lower() in words("relatives"):
        fix_lemma(node, "jehož" if lemma.lower() == "whose" else "který", "P")
    elif NUMBER.fullmatch(english["form"]):
        fix_lemma(node, english["form"].replace(",", " ").replace(".", ","), "C")
    elif ordinal := re.fullmatch(r"(\d+)(?:st|nd|rd|th)", english["form"]):
        fix_lemma(node, f"{ordinal[1]}.", "A")
    elif lemma.lower() in mapping("large_numbers"):
        fix_lemma(node, mapping("large_numbers")[lemma.lower()], "N")
    if is_coordination(node):
        fix_formeme(node, "x")
    elif node["formeme"] == "n:subj":
        fix_formeme(node, "n:1")
    elif node["formeme"] == "v:fin" and not _is_reported(source(node)):
        fix_formeme(node, "v:fin")
    elif node["formeme"] == "v:if+fin" and effective_parent(node)["gram/verbmod"] == "cdn":
        fix_formeme(node, "v:kdyby+fin" if node["gram/tense"] == "ant" else "v:pokud+fin")
    elif english["tag"] == "CD" and formeme(node).form == "attr" and _counts(node):
        fix_formeme(node, "adj:attr")


@block("transfer.lemma_candidates", layer="t")
def lemma_candidates(node: Node, run: Run) -> None:
    """List the Czech lemmas that this word had in the training data, ranked by its English context."""
    if node["t_lemma_origin"] == "rule":
        return
    model, english = run.models.transfer, source(node)
    scores = model.answer(questions.lemma_question(english))
    if not scores and not node.flag("is_name"):
        name = questions.name(english)
        bare = (model.answer(questions.bare_lemma_question(lemma)) for lemma in (name, name.partition("_")[0]))
        scores = next(filter(None, bare), {})
    if node.children or node.flag("is_name") or scores.get(NOTHING, 0) < DELETION:
        scores = normalized({answer: score for answer, score in scores.items() if answer != NOTHING})
    node[LEMMAS] = tuple(
        Record({"t_lemma": answer[:-2], "pos": answer[-1], **_scores(score)})
        for answer, score in list(scores.items())[:KEPT_LEMMAS]
    )
    if not scores:
        run.explain(node, f"{word(node)} is unknown and stays as it is")


@block("transfer.formeme_candidates", layer="t")
def formeme_candidates(node: Node, run: Run) -> None:
    """List the Czech formemes that express this English one: *n:of+X* → *n:2*, *n:z+2*."""
    if node["formeme_origin"] == "rule":
        return
    question, (pos, function_words, form) = _formeme_question(node), formeme(node)
    scores = run.models.transfer.answer(question)
    if not scores:  # an unseen string of function words: try its last word, then none
        simpler = [f"{pos}:{last}+{form}" for last in function_words[-1:]] + [mapping("plain_formemes").get(pos, "x")]
        scores = next(filter(None, (run.models.transfer.answer(question._replace(subject=s)) for s in simpler)), {})
    node[FORMEMES] = tuple(
        Record({"formeme": answer, **_scores(score)}) for answer, score in list(scores.items())[:KEPT_FORMEMES]
    )


@block("transfer.aspect_filter", layer="t")
def aspect_filter(node: Node, run: Run) -> None:
    """A perfective verb has no present tense, so prefer imperfectives there: *they say* → *říkají*, not *řeknou*."""
    present = node["gram/tense"] == "sim" and node["gram/verbmod"] == "ind" and node["gram/deontmod"] == "decl"
    if not (present and not node.flag("is_passive")) and questions.name(source(node).parent) not in words(
        "phase_verbs"
    ):
        return
    variants, aspect = node.records(LEMMAS), run.models.generator.aspect
    perfective = [v for v in variants if v["pos"] == "V" and aspect(v.text("t_lemma").partition("_")[0]) == "cpl"]
    others = tuple(variant for variant in variants if variant not in perfective)
    if perfective and any(v["pos"] == "V" and float(v.text("logprob")) > -5 for v in others):
        node[LEMMAS] = tuple(v if v in others else Record({**v, "cut_by": "transfer.aspect_filter"}) for v in variants)
        run.explain(node, f"perfective, so dropped: {', '.join(variant.text('t_lemma') for variant in perfective)}")


@block("transfer.choose")
def choose(zone: Zone, run: Run) -> None:
    """From the top down, pick the lemma and formeme that fit each other and the Czech parent best."""
    for node in top_down(zone.trees["t"]):
        _choose(node, run)


def _formeme_question(node: Node) -> questions.Question:
    """The formeme to translate is the copy's, which a block or the user may have changed."""
    subject = (source(node) if node["formeme_origin"] == "pinned" else node)["formeme"]
    return questions.formeme_question(source(node))._replace(subject=subject)


def _scores(score: float) -> dict[str, str]:
    return {"logprob": f"{score:.2f}", "origin": "static", "score_static": f"{score:.2f}"}


def _open(node: Node, key: str, origin: str) -> list[Record]:
    return [] if node[origin] == "pinned" else [variant for variant in node.records(key) if "cut_by" not in variant]


def _is_reported(clause: Node) -> bool:
    """Whether a *that* was left out: *he said she slept*, but not direct speech or *he asked why she slept*."""
    head, opening = effective_parent(clause), lex(clause.subtree()[0])
    introduced = opening["tag"].startswith("W") or is_punctuation(opening["form"])
    return not head.is_root and head.precedes(clause) and clause["functor"] in ("PAT", "ACT") and not introduced


def _counts(number: Node) -> bool:
    english = source(number)
    return english.precedes(english.parent) or lex(english.parent)["tag"] == "$"


def _choose(node: Node, run: Run) -> None:
    model, english, head = run.models.transfer, source(node), effective_parent(node)
    lemmas = {
        lemma_answer(v.text("t_lemma"), v.text("pos")): float(v.text("logprob"))
        for v in _open(node, LEMMAS, "t_lemma_origin")
    }
    formemes = {
        variant.text("formeme"): float(variant.text("logprob")) for variant in _open(node, FORMEMES, "formeme_origin")
    }
    first_choices = next(iter(lemmas), ""), next(iter(formemes), "")
    if node["t_lemma_origin"] == "pinned" and not node["mlayer_pos"]:
        node["mlayer_pos"] = next((pos for pos in "NVAD" if run.models.generator.knows(node["t_lemma"], pos)), "N")
    lemmas = model.rescore(questions.lemma_question(english), lemmas, questions.parent_clues(head))
    if not node.children and lemmas.get(NOTHING, DELETION) > DELETION:
        run.explain(head, f"Czech needs no word for {word(node)} here")
        node.remove()
        return
    lemmas.pop(NOTHING, None)
    if not lemmas and not node["mlayer_pos"]:
        # An unknown name can still be declined; any other unknown word stays exactly as it was written.
        declinable = lex(english)["tag"] == "NNP"
        node.update({"mlayer_pos": "N" if declinable else "X", "t_lemma": lex(english)["form"] or node["t_lemma"]})
    question, pairs = _formeme_question(node), []
    formemes = model.rescore(question, formemes, questions.parent_clues(head))
    if (like := _parallel_conjunct(node)) and like["formeme"] in formemes:
        formemes[like["formeme"]] += PARALLELISM
    for answer, lemma_score in (lemmas or {lemma_answer(node["t_lemma"], node["mlayer_pos"]): 0}).items():
        fitting = model.rescore(question, formemes, questions.own_clues(answer)) or {node["formeme"]: 0}
        pairs += [(_fits(answer, value, node, head), lemma_score + s, answer, value) for value, s in fitting.items()]
    *_, answer, value = max(pairs)
    if lemmas:
        node.update({"t_lemma": answer[:-2], "mlayer_pos": answer[-1]})
        node["t_lemma_origin"] = "first" if answer == first_choices[0] else "viterbi"
        run.explain(node, f"{word(english)} as {english['formeme']} becomes {word(node)} as {value}")
    if formemes:
        node.update({"formeme": value, "formeme_origin": "first" if value == first_choices[1] else "viterbi"})


def _parallel_conjunct(node: Node) -> Node | None:
    """The first conjunct, if English expressed both alike."""
    leader = members(node.parent)[0] if node.flag("is_member") else node
    return leader if leader is not node and source(leader)["formeme"] == source(node)["formeme"] else None


def _fits(answer: str, value: str, node: Node, head: Node) -> bool:
    pos, function_words, form = parse_formeme(value)
    if pos == "n" and not function_words and form == "1" and formeme(head).pos == "v":
        return source(node)["formeme"] == "n:subj" or head["t_lemma"] == "být" or node.flag("is_parenthesis")
    if value == "n:3" and source(node)["formeme"] == "n:obj":  # the dative is for the one to whom it is given
        return not first(source(node).parent.children, "formeme", "n:to+X")
    if answer[-1] == "X":
        return pos == formeme(node).pos
    if value == "adj:poss":
        return answer[-1] in "NP"
    return answer[-1] in PARTS_OF_SPEECH.get(pos, "") or (answer[-1] == "A" and pos == "n" and not node.children)
