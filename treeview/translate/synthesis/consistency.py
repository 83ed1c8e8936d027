"""Blocks that make the rest of the t-tree follow one node's grammatemes, as after an edit."""

from treeview.model import Node
from treeview.resources import words
from treeview.translate.analysis.clauses import add_pronoun
from treeview.translate.block import Run, block
from treeview.translate.formeme import clause_head, formeme, subject
from treeview.translate.morphology.derivation import aspect_partner, other_gender
from treeview.translate.morphology.generator import Generator, reflexive_particle
from treeview.translate.morphology.tags import retag
from treeview.translate.syntax import effective_children, effective_parent, members, whole_coordination, word
from treeview.translate.synthesis.phrases import has_conditional_conjunction, is_attested
from treeview.translate.synthesis.treebanks import is_from_treebank
from treeview.translate.synthesis.words import GENDERS, part_of_speech


@block("synthesis.voice", layer="t")
def voice(node: Node, run: Run) -> None:
    """When the voice was changed, exchange subject and object: *pes honí kočku* → *kočka je honěna psem*."""
    wanted, actor = node["gram/diathesis"], subject(node)
    if not actor or not formeme(node).is_finite or reflexive_particle(node["t_lemma"]):
        return
    has_participle = wanted == "pas" and run.models.generator.generate(node["t_lemma"], retag(pos="V", subpos="s"))
    if (has_participle or wanted == "deagent") and not node.flag("is_passive") and actor["functor"] == "ACT":
        if patient := _argument(node, "PAT", "n:4"):
            _exchange(node, patient, actor, "n:7" if wanted == "pas" else "")
            for child in node.children:
                if child.flag("is_reflexive") and child["formeme"] == "n:3":  # the si of koupil si has no passive
                    child.remove()
            node["is_passive"] = "1" * (wanted == "pas")
            run.explain(patient, f"{word(node)} is passive now, so {word(patient)} becomes its subject")
    elif wanted == "act" and node.flag("is_passive") and actor["functor"] == "PAT":
        agent = _argument(node, "ACT", "n:7") or add_pronoun(node, "#PersPron", "drop", gender="anim", number="pl")
        _exchange(node, agent, actor, "n:4")
        node["is_passive"], agent["functor"] = "", "ACT"
        run.explain(actor, f"{word(node)} is active now, so {word(actor)} becomes its object")


@block("synthesis.aspect", layer="t")
def aspect(node: Node, run: Run) -> None:
    """Take the verb of the aspect that is asked for. The present needs an imperfective one: *přijít* → *přichází*."""
    if formeme(node).pos != "v" or is_from_treebank(node) or _is_pinned(node):
        return
    lemma, generator = node["t_lemma"], run.models.generator
    is_plain = node["gram/deontmod"] in ("", "decl") and node["gram/diathesis"] in ("", "act", "deagent")
    # After a conjunction the English present may mean the future: *if he wins* is *pokud vyhraje*.
    is_free = is_attested(node) or not formeme(node).function_words
    is_indicative = node["gram/verbmod"] == "ind" and not has_conditional_conjunction(node)
    is_present = node["gram/tense"] == "sim" and is_indicative and is_plain and is_free and lemma != "dokázat"
    wanted = "proc" if is_present else node["gram/aspect"]
    if wanted not in ("proc", "cpl") or wanted == generator.aspect(lemma):
        return
    if partner := aspect_partner(generator, lemma):
        node.update({"t_lemma": partner, "gram/aspect": wanted})
        why = "the present needs an imperfective verb" if is_present else "that verb has the aspect asked for"
        run.explain(node, f"“{lemma}” gives way to “{partner}”: {why}")


@block("synthesis.predicate_nouns", layer="t")
def predicate_nouns(node: Node, run: Run) -> None:
    """A noun that says who someone is follows them in number and sex: *jeho sestry jsou lékařky*."""
    verb, generator = effective_parent(node), run.models.generator
    actor = subject(verb) if verb["t_lemma"] in words("copulas_of_persons") else None
    if not actor or actor is node or node["formeme"] not in ("n:1", "n:7") or not _is_person(node, generator):
        return
    if actor.flag("is_member") or node.flag("is_member") or actor["gram/person"] == "2":
        return  # *vy* may be one person
    is_pronoun = actor["t_lemma"] == "#PersPron"
    if not (is_pronoun or _is_person(actor, generator)):
        return
    wanted = {"gram/number": actor["gram/number"]} if actor["gram/number"] in ("sg", "pl") else {}
    # A Czech pronoun may be feminine for a firm, but English *she* is a woman.
    sex = GENDERS.get(actor["gram/gender"], "") if not (is_pronoun and is_attested(actor)) else ""
    if sex and other_gender(generator, node["t_lemma"], sex):
        wanted["gram/gender"] = actor["gram/gender"]
    if any(node[key] != value for key, value in wanted.items()):
        node.update(wanted)
        run.explain(node, f"{word(node)} says who the subject of {word(verb)} is, and so follows it")


@block("synthesis.gender", layer="t")
def gender(node: Node, run: Run) -> None:
    """Take the noun of the gender that is asked for: *učitel* → *učitelka*. Other nouns keep their own gender."""
    lemma, wanted, generator = node["t_lemma"], GENDERS.get(node["gram/gender"]), run.models.generator
    if not wanted or not lemma.islower() or part_of_speech(node, generator) != "N":
        return
    own = generator.genders(lemma)
    if not own or wanted in own or lemma.endswith(("ý", "í")):
        return
    if not _is_pinned(node) and (partner := other_gender(generator, lemma, wanted)):
        node["t_lemma"] = partner
        run.explain(node, f"“{lemma}” gives way to “{partner}”, which has the gender asked for")
    elif not (wanted in "MI" and own[0] in "MI"):
        node["gram/gender"] = next(name for name, code in GENDERS.items() if code == own[0])
        run.explain(node, f"“{lemma}” has only one gender, so its phrase takes that")


@block("synthesis.negative_concord", layer="t")
def negative_concord(node: Node, run: Run) -> None:
    """A negative pronoun or adverb needs a negated verb: *nikdo nepřišel*."""
    if node["t_lemma"] not in words("concord_words") or node.flag("is_parenthesis"):
        return
    verb = clause_head(node)
    path = [node, *(up for up in node.ancestors() if verb.dominates(up))]
    if not formeme(verb).is_finite or any(_is_negative(step) for step in path):
        return
    verb["gram/negation"] = "neg1"
    run.explain(verb, f"{word(node)} is negative, so {word(verb)} is too")


def _is_pinned(node: Node) -> bool:
    """A lemma that the user chose stays."""
    return node["t_lemma_origin"] == "pinned"


def _is_person(noun: Node, generator: Generator) -> bool:
    lemma = noun["t_lemma"]
    return lemma.islower() and (generator.genders(lemma) == "M" or bool(other_gender(generator, lemma, "M")))


def _is_negative(node: Node) -> bool:
    return node["gram/negation"] == "neg1" or not {"bez", "aniž", "než", "jako"}.isdisjoint(
        formeme(node).function_words
    )


def _argument(verb: Node, functor: str, shape: str) -> Node | None:
    return next((c for c in effective_children(verb) if (c["functor"], c["formeme"]) == (functor, shape)), None)


def _exchange(verb: Node, promoted: Node, demoted: Node, shape: str) -> None:
    """Make one argument the subject, in the other's place. Without a formeme, the former subject goes."""
    new, old = whole_coordination(promoted), whole_coordination(demoted)
    if old.parent is not verb:  # the other conjuncts keep the subject that they shared
        shown = {name: demoted[f"gram/{name}"] for name in ("gender", "number", "person")}
        for conjunct in members(old.parent):
            if conjunct is not verb and subject(conjunct) is demoted:
                add_pronoun(conjunct, "#PersPron", "drop", **shown)
        old.parent = verb
    for owner in filter(lambda below: below.flag("is_reflexive"), new.subtree()):  # a subject cannot hold svůj
        owner.update({f"gram/{name}": demoted[f"gram/{name}"] for name in ("gender", "number", "person")})
        owner["is_reflexive"] = ""
    for member in members(new):
        member["formeme"] = "drop" if member["t_lemma"] == "#PersPron" and member is new else "n:1"
    if old.precedes(verb) and verb.precedes(new) and "coref_gram.rf" not in old:
        anchor = new.subtree()[0].previous
        new.move_before(old.subtree()[0], subtree=True)
        old.move_after(anchor or verb, subtree=True)
    for member in members(old):
        member.update({"formeme": shape, "is_generated": ""})
    for below in () if shape else old.subtree():
        below.remove()
