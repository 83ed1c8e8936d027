"""The one path from a Prague a-tree to a t-tree: content words become nodes, and function words fold into them."""

from treeview.model import Node, Zone
from treeview.resources import mapping, words
from treeview.resources.glossary import split_lemma
from treeview.translate.block import Run, block
from treeview.translate.syntax import (
    CONNECTIVES,
    aux,
    effective_children,
    first,
    having,
    is_coordination,
    is_member,
    lex,
    members,
    word,
)

FUNCTION_AFUNS = ("AuxV", "AuxA", "AuxT", "AuxR", "AuxX", "AuxK")
PERSONAL_TAGS = ("PRP", "PP", "PH", "P5", "P6", "P7", "P8", "PS")


def lemma(node: Node) -> str:
    return split_lemma(node["lemma"], node.tree.language)[0]


def is_verb(node: Node) -> bool:
    return node["tag"].startswith(("V", "MD"))


@block("analysis.build_t_tree")
def build_t_tree(zone: Zone, run: Run) -> None:
    """Make a node for each content word. Prepositions, articles and auxiliaries fold into the word they serve."""
    a_tree, root = zone.trees["a"], zone.add_tree("t").root
    root["atree.rf"] = a_tree.root.id
    governed = {node: child for node in a_tree.nodes if (child := _governed(node))}
    function_words = set(governed) | (set(filter(_is_function_leaf, a_tree.nodes)) - set(governed.values()))
    t_nodes = {a_tree.root: root}
    for node in a_tree.nodes:
        if node not in function_words:
            t_nodes[node] = root.add_child({"t_lemma": lemma(node), "a/lex.rf": node.id})

    def content(node: Node) -> Node:
        while node not in t_nodes:
            node = governed.get(node) or node.parent
        return node

    def hosts(node: Node) -> list[Node]:
        head = content(node)
        conjuncts = [conjunct for conjunct in members(head) if content(conjunct) is not head]
        return [host for conjunct in conjuncts for host in hosts(conjunct)] or [head]

    served: dict[Node, list[Node]] = {}
    for node in a_tree.nodes:
        if node in function_words:
            for host in [content(node)] if node["afun"] in ("AuxX", "AuxG") else hosts(node):
                served.setdefault(host, []).append(node)
            continue
        top = node
        while content(top.parent) is node:
            top = top.parent
        t_nodes[node].parent = t_nodes[content(top.parent)]
        t_nodes[node]["is_member"] = "1" * (is_coordination(top.parent) and is_member(top))
    for host, helpers in served.items():
        if not host.is_root:
            t_nodes[host]["a/aux.rf"] = tuple(helper.id for helper in helpers)
            t_nodes[host]["is_parenthesis"] = "1" * bool(first(helpers, "form", "("))
            run.explain(t_nodes[host], f"{word(host)} takes in {', '.join(map(word, helpers))}")


@block("analysis.t_lemmas", layer="t")
def t_lemmas(node: Node, run: Run) -> None:
    """Personal pronouns become *#PersPron*, and particles join their verb: *give_up*, *smát_se*."""
    content = lex(node)
    particles = [helper for helper in aux(node) if helper["tag"] == "RP" or helper["afun"] == "AuxT"]
    if content["tag"].startswith(PERSONAL_TAGS) and content["lemma"] != "one":
        node["t_lemma"] = "#PersPron"
    elif content["afun"] == "Neg":
        node["t_lemma"] = "#Neg"
    elif content["tag"].startswith("Vs"):
        node["t_lemma"] = run.models.generator.passive_verb(node["t_lemma"]) or node["t_lemma"]
    elif content["tag"].startswith("AU"):
        node["t_lemma"] = _possessor(node["t_lemma"], run)
    elif particles:
        node["t_lemma"] += f"_{particles[0]['form'].lower()}"


@block("analysis.nouns_above_numerals", layer="t", language="cs")
def nouns_above_numerals(node: Node, run: Run) -> None:
    """On this layer the counted noun governs its numeral: *banán* governs *pět*."""
    numeral = node.parent
    counts = lex(numeral)["tag"].startswith(("C=", "Cn", "Ca", "C?")) and numeral.precedes(node)
    if counts and lex(node)["tag"][:5:4] in ("N2", "NX") and not first(aux(node), "afun", "AuxP"):
        node.parent = numeral.parent
        numeral.parent = node
        node["a/aux.rf"] = tuple(helper.id for helper in aux(numeral) + aux(node))
        numeral["a/aux.rf"] = ""
        for key in ("is_member", "is_parenthesis"):
            node[key], numeral[key] = numeral[key], ""


def _possessor(adjective: str, run: Run) -> str:
    generator, stem = run.models.generator, adjective[:-2]
    softened = [stem[:-1] + hard for hard in mapping("hard_consonants").get(stem[-1:], "").split()]
    # The bare stem comes late, since mistakes of lemmatization put such stems into the lexicon.
    nouns = [f"{stem[:-1]}e{stem[-1]}"] if stem.endswith(("k", "c", "l")) else []  # otec, Havel
    nouns += [base + ending for base in (stem, *softened) for ending in ("a", "", "e", "o")]
    fitting = [noun for noun in nouns if generator.knows(noun, "N") and generator.possessive(noun) == adjective]
    return fitting[0] if fitting else stem + "a" * adjective.endswith("in")


def _governed(node: Node) -> Node | None:
    """The child that a preposition, conjunction or modal verb introduces."""
    if node["afun"] in CONNECTIVES:
        children = [c for c in node.children if c.children or c["afun"] not in (*CONNECTIVES, *FUNCTION_AFUNS)]
        proper = [child for child in children if not members(child)[0]["afun"].startswith(("AuxG", "AuxY", "AuxZ"))]
        return proper[-1] if proper else None
    return _modal_infinitive(node) if is_verb(node) else None


def _modal_infinitive(verb: Node) -> Node | None:
    name = lemma(verb).lower()
    is_modal = name in mapping("modal_verbs") or (verb["tag"] == "MD" or verb["form"].lower() == "going")
    if not is_modal:
        return None
    infinitive = next((child for child in verb.children if _is_infinitive(members(child)[0])), None)
    if infinitive is None or verb["tag"] == "MD":
        return infinitive
    # One node has room for one modality and one negation, and *want him to go* is no modal.
    objects = [child for child in having(verb.children, "afun", "Obj") if child is not infinitive]
    negated = infinitive["tag"][10:11] == "N"
    stacked = is_verb(verb.parent) and _is_infinitive(verb) and lemma(verb.parent).lower() in mapping("modal_verbs")
    return None if objects or negated or stacked or members(infinitive)[0]["afun"] != "Obj" else infinitive


def _is_infinitive(node: Node) -> bool:
    verbs = [node, *having(effective_children(node), "afun", "AuxV")]
    finite = any(verb["tag"] in ("VBZ", "VBP", "VBD", "MD") for verb in verbs)
    return is_verb(node) and not finite and any(verb["tag"] == "VB" or verb["tag"][:2] == "Vf" for verb in verbs)


def _is_function_leaf(node: Node) -> bool:
    afun, tag, head = node["afun"], node["tag"], node.parent
    if is_coordination(node):
        return False
    if afun in FUNCTION_AFUNS or tag in ("POS", "EX"):
        return not head.is_root or afun == "AuxK"
    if afun in CONNECTIVES:
        return not head.is_root
    if afun == "Neg":
        return is_verb(members(head)[0])
    if node["form"].lower() in words("degree_words") and not node.children:
        return head["tag"] in ("JJ", "RB") and node.next is head
    return node["form"] in ("(", ")") and _is_bracketed(head, node)


def _is_bracketed(head: Node, bracket: Node) -> bool:
    phrase = head.subtree()
    ends = (phrase[0], phrase[-1])
    paired = [end["form"] for end in ends] == ["(", ")"] and all(end.parent is head for end in ends)
    return paired and bracket in ends and not head.is_root
