"""The copy of a sentence that a student gets. It is built up from what is harmless, so nothing else can leak."""

from collections.abc import Collection, Sequence

from treeview.corpus.coordination import is_coordination
from treeview.corpus.teaching.sheets import BLANK, FUNCTOR, HEAD, Blank
from treeview.model import Bundle, Node, Row, Tree, Value
from treeview.translate.analysis.universal import is_marked

WORD = (
    *("form", "lemma", "tag", "upos", "feats/"),
    *("no_space_after", "spaces_after", "fused_form", "fused_with_next"),
)
SURFACE_RELATION = ("afun", "deprel", "is_member", "is_parenthesis_root")
DEEP_WORD = ("t_lemma", "is_generated", "gram/", "formeme", "tfa")
DEEP_RELATION = ("functor", "subfunctor", "nodetype", "is_member", "is_parenthesis", "sentmod")
# What would give an answer away: PRED and `root` hang on the root, a conjunct on its conjunction, an atom is RHEM.
TELLTALE = {HEAD: (*SURFACE_RELATION, *DEEP_RELATION), FUNCTOR: ("subfunctor", "nodetype", "is_parenthesis", "sentmod")}


def copy_tree(tree: Tree, into: Bundle) -> Tree:
    """The tree and its words, without other layers, alignment, enhanced edges or comments.

    Ids are made anew from the word order, since those of a treebank may follow its structure.
    """
    words = tree.zone.trees.get("a")
    text = tree.zone["sentence"] or tree.root["sentence"] or (words.text() if words else "")
    zone = into.load_zone(tree.zone.name.origin._replace(selector=""), {"sentence": text} if text else {})

    def id_of(node: Node) -> str:
        return f"{into.id}-{node.tree.layer}{node.ord}"

    def rows(source: Tree, keys: Sequence[str], is_flat: bool = False) -> list[Row]:
        made: list[Row] = [(id_of(source.root), 0, {"is_automatic": "1"} if is_marked(source) else {})]
        for node in source.nodes:
            kept: dict[str, Value] = {key: node[key] for key in node.attributes if _is_among(key, keys)}
            if (word := node.link("a/lex.rf")) and word.tree is words:
                kept["a/lex.rf"] = id_of(word)
            if others := tuple(id_of(word) for word in node.links("a/aux.rf") if word.tree is words):
                kept["a/aux.rf"] = others
            made.append((id_of(node), 0 if is_flat else node.parent.ord, kept))
        return made

    if tree.layer == "a":
        return zone.load_tree("a", rows(tree, WORD + SURFACE_RELATION))
    if words:  # the a-tree's shape and labels would tell those of the t-tree
        zone.load_tree("a", rows(words, WORD, is_flat=True))
    return zone.load_tree("t", rows(tree, DEEP_WORD + DEEP_RELATION))


def blank_out(bundle: Bundle, blanks: Collection[Blank]) -> None:
    nodes = {blank: bundle.node(blank.node) for blank in blanks}
    # That a node coordinates stays known, or the edges of its conjuncts would be drawn as errors until it is solved.
    conjunctions = {node: node["afun"] for node in nodes.values() if is_coordination(node)}
    for blank, node in nodes.items():
        node.update(dict.fromkeys(TELLTALE.get(blank.kind, ()), ""))
    for node, afun in conjunctions.items():
        node.update({"afun": afun} if afun else {"nodetype": "coap"})
    for blank, node in nodes.items():
        if blank.kind == HEAD:
            node.parent, node["unattached"] = node.root, "1"
        else:
            node[blank.kind] = BLANK


def _is_among(key: str, keys: Sequence[str]) -> bool:
    return key in keys or key.partition("/")[0] + "/" in keys
