"""The one path from a Prague a-tree to a t-tree: content words become nodes, and function words fold into them."""

from collections.abc import Callable

from treeview.model import Node, Zone
from treeview.resources import mapping, words
from treeview.translate.analysis.folding import fixed_parts, governed, is_function_leaf, lemma
from treeview.translate.analysis.prague import BRACKETS
from treeview.translate.block import Run, block
from treeview.translate.morphology.tags import category
from treeview.translate.syntax import aux, first, is_coordination, is_member, lex, members, promote, word

COUNTING_TAGS = ("C=", "Cn", "Ca", "C?", "Cy")


@block("analysis.build_t_tree")
def build_t_tree(zone: Zone, run: Run) -> None:
    """Make a node for each content word. Prepositions, articles and auxiliaries fold into the word they serve."""
    fold(zone, run, governed, is_function_leaf)


def fold(zone: Zone, run: Run, below: Callable[[Node], Node | None], is_leaf: Callable[[Node], bool]) -> None:
    """Build the t-tree. A word folds into the child that `below` names or, if `is_leaf`, into its parent."""
    a_tree, root = zone.trees["a"], zone.add_tree("t").root
    root["atree.rf"] = a_tree.root.id
    introduced = {node: child for node in a_tree.nodes if (child := below(node))}
    function_words = set(introduced) | (set(filter(is_leaf, a_tree.nodes)) - set(introduced.values()))
    t_nodes = {a_tree.root: root}
    for node in a_tree.nodes:
        if node not in function_words:
            t_nodes[node] = root.add_child({"t_lemma": lemma(node), "a/lex.rf": node.id})

    def content(node: Node) -> Node:
        while node not in t_nodes:
            node = introduced.get(node) or node.parent
        return node

    def hosts(node: Node) -> list[Node]:
        head = content(node)
        conjuncts = [conjunct for conjunct in members(head) if content(conjunct) is not head]
        return [host for conjunct in conjuncts for host in hosts(conjunct)] or [head]

    served: dict[Node, list[Node]] = {}
    for node in a_tree.nodes:
        if node in function_words:
            own = node["afun"] in ("AuxX", "AuxG") or (node["afun"] == "AuxY" and node in fixed_parts(node.parent))
            for host in [content(node)] if own else hosts(node):
                served.setdefault(host, []).append(node)
            continue
        top = node
        while content(top.parent) is node:
            top = top.parent
        if node.flag("is_parenthesis_root") or top.flag("is_parenthesis_root"):
            t_nodes[node]["is_parenthesis"] = "1"
        t_nodes[node].parent = t_nodes[content(top.parent)]
        if is_coordination(top.parent) and is_member(top):
            t_nodes[node]["is_member"] = "1"
    for host, helpers in served.items():
        if not host.is_root:
            t_nodes[host]["a/aux.rf"] = tuple(helper.id for helper in helpers)
            if first(helpers, "form", *BRACKETS):
                t_nodes[host]["is_parenthesis"] = "1"
            run.explain(t_nodes[host], f"{word(host)} takes in {', '.join(map(word, helpers))}")


@block("analysis.t_lemmas", layer="t")
def t_lemmas(node: Node, run: Run) -> None:
    """Personal pronouns become *#PersPron*, and particles join their verb: *give_up*, *smát_se*."""
    content = lex(node)
    tag, name = content["tag"], node["t_lemma"]
    if (tag[:3] == "PRP" and name != "one") or (tag[:1] == "P" and name in words("czech_personal_pronouns")):
        name = "#PersPron"
    elif content["afun"] == "Neg":
        name = "#Neg"
    elif tag[:2] == "Vs":
        name = run.models.generator.passive_verb(name) or name
    elif tag[:2] == "AU":
        name = _possessor(name, run)
    elif category(tag, "variant") == "8" and len(content["form"]) < len(name):  # an abbreviation is a word of its own
        name = content["form"].lower() if name.islower() else content["form"]
    if helpers := aux(node):
        name = "_".join([name, *dict.fromkeys(_lemma_parts(content, helpers))])
    node["t_lemma"] = name


@block("analysis.nouns_above_numerals", layer="t", language="cs")
def nouns_above_numerals(node: Node, run: Run) -> None:
    """On this layer the counted noun governs its numeral: *banán* governs *pět*."""
    numeral = node.parent
    is_countable = category(lex(node)["tag"], "pos") == "N" and category(lex(node)["tag"], "case") in "2X"
    if not is_countable or node.flag("is_member") or first(aux(node), "afun", "AuxP"):
        return
    if numeral.precedes(node) and all(_counts(lex(part), lex(node)) for part in members(numeral)):
        promote(node)
        helpers = dict.fromkeys(helper.id for part in (numeral, *members(numeral), node) for helper in aux(part))
        for part in members(numeral):
            part["a/aux.rf"] = ""
        node["a/aux.rf"], numeral["a/aux.rf"] = tuple(helpers), ""
        node["is_parenthesis"], numeral["is_parenthesis"] = node["is_parenthesis"] or numeral["is_parenthesis"], ""


def is_ordinal_number(node: Node) -> bool:
    """Czech writes one with a full stop: *5. května*."""
    stop = node.next
    return bool(node["form"].isdigit() and stop and stop["form"] == "." and stop["afun"] != "AuxK" and stop.next)


def _counts(numeral: Node, noun: Node) -> bool:
    """A number before a singular is a label or a date, as in *článek 4 smlouvy*, unless it is a fraction."""
    labels = numeral["form"].isdigit() and (category(noun["tag"], "number") == "S" or is_ordinal_number(numeral))
    return numeral["tag"].startswith(COUNTING_TAGS) and not labels


def _lemma_parts(content: Node, helpers: list[Node]) -> list[str]:
    parts = [helper["form"].lower() for helper in helpers if helper["tag"] == "RP"]
    parts += [helper["form"].lower()[:2] for helper in helpers if helper["afun"] == "AuxT"][:1]  # *ses* is *se*
    if first(helpers, "afun", "AuxY") and (fixed := fixed_parts(content)):
        parts.append("_".join(part["form"].lower() for part in fixed))
    return parts


def _possessor(adjective: str, run: Run) -> str:
    if not adjective.endswith(("ův", "in")):
        return adjective
    generator, stem = run.models.generator, adjective[:-2]
    softened = [stem[:-1] + hard for hard in mapping("hard_consonants").get(stem[-1:], "").split()]
    # The bare stem comes late, since mistakes of lemmatization put such stems into the lexicon.
    nouns = [f"{stem[:-1]}e{stem[-1]}"] if stem.endswith(("k", "c", "l")) else []  # otec, Havel
    nouns += [base + ending for base in (stem, *softened) for ending in ("a", "", "e", "o")]
    fitting = [noun for noun in nouns if generator.knows(noun, "N") and generator.possessive(noun) == adjective]
    return fitting[0] if fitting else stem + "a" * adjective.endswith("in")
