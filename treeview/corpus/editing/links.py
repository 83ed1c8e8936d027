"""Links between layers, between languages, and from an anaphor to its antecedent."""

from treeview.corpus.editing.references import copies, members, unique, unlink
from treeview.corpus.editing.refusal import EditError, quoted
from treeview.corpus.editing.schema import node_type
from treeview.io.store import MANUAL
from treeview.model import Node, Record, Tree
from treeview.model.values import link_targets

LEXICAL, AUXILIARY = "a/lex.rf", "a/aux.rf"
GRAMMATICAL, TEXTUAL, COMPLEMENT = "coref_gram.rf", "coref_text.rf", "compl.rf"
STRUCTURED = "coref_text"  # textual coreference since PDT 3.0
ARROWS = (GRAMMATICAL, TEXTUAL, STRUCTURED, COMPLEMENT)


def word_for(t_node: Node, word: Node) -> Node | None:
    """The word in the a-tree that a t-node stands on: the given one, or the Prague copy of a UD word."""
    if t_node.tree.layer != "t" or word.tree.layer != "a" or t_node.is_root or word.is_root:
        return None
    return next((one for one in (word, *copies(word)) if one.tree.zone is t_node.tree.zone), None)


def link_word(t_node: Node, word: Node, lexical: bool = False) -> None:
    """Make a word a function word of a t-node, or its content word. A former content word becomes a function word."""
    own = _own_word(t_node, word)
    with t_node.bundle.journal.step("Link word"):
        former = t_node[LEXICAL] if lexical else own.id
        if lexical or t_node[LEXICAL] == own.id:
            t_node[LEXICAL] = own.id if lexical else ""
        helpers = (*members(t_node, AUXILIARY), former)
        t_node[AUXILIARY] = unique(tuple(id for id in helpers if id not in ("", t_node[LEXICAL])))


def unlink_word(t_node: Node, word: Node) -> None:
    with t_node.bundle.journal.step("Unlink word"):
        for key in (LEXICAL, AUXILIARY):
            unlink(t_node, key, _own_word(t_node, word))


def alignable(node: Node, other: Node) -> tuple[Node, Node] | None:
    """The nodes that a link between two would join: for UD words, their Prague copies if those have the alignment."""
    zones = {one.tree.zone.name.origin for one in (node, other)}
    if node.is_root or other.is_root or node.tree.layer != other.tree.layer or len(zones) < 2:
        return None
    pairs = [(left, right) for left in (node, *copies(node)) for right in (other, *copies(other))]
    return next((pair for pair in pairs if _are_aligned(pair[0].tree, pair[1].tree)), pairs[0])


def align(node: Node, other: Node) -> None:
    """Link two nodes of one layer in different zones, on the side that keeps the file's other links."""
    node, other = _pair(node, other)
    if other not in node.aligned():
        if _links_into(other.tree, node.tree) or (
            not _links_into(node.tree, other.tree) and node.tree.language == "en"
        ):
            node, other = other, node
        with node.bundle.journal.step("Align"):
            node.align(other, MANUAL)


def unalign(node: Node, other: Node) -> None:
    node, other = _pair(node, other)
    with node.bundle.journal.step("Remove alignment"):
        unlink(node, "alignment", other)
        unlink(other, "alignment", node)


def may_corefer(anaphor: Node, antecedent: Node) -> bool:
    """Whether they are two t-nodes of one language version, in any sentences."""
    zones = {node.tree.zone.name for node in (anaphor, antecedent)}
    are_t_nodes = all(node.tree.layer == "t" and not node.is_root for node in (anaphor, antecedent))
    return are_t_nodes and len(zones) == 1 and anaphor is not antecedent


def corefers(anaphor: Node, antecedent: Node, kind: str = TEXTUAL) -> bool:
    return any(antecedent.id in link_targets(key, anaphor.attributes.get(key, "")) for key in _keys(kind))


def add_coreference(anaphor: Node, antecedent: Node, kind: str = TEXTUAL) -> None:
    """Draw a GRAMMATICAL, TEXTUAL or COMPLEMENT arrow, in the form that the file's schema has for it."""
    if not may_corefer(anaphor, antecedent):
        raise EditError("Coreference joins two different t-nodes of one language.")
    if corefers(anaphor, antecedent, kind):
        return
    type = node_type(anaphor.tree)
    is_structured = any(STRUCTURED in node for node in (*anaphor.tree.nodes, *antecedent.tree.nodes))
    structure = type.at(STRUCTURED) if type and kind == TEXTUAL and (is_structured or not type.at(kind)) else None
    with anaphor.bundle.journal.step("Add coreference"):
        if structure and structure.item:
            names = [name for name in structure.item.members if name.endswith((".rf", "type"))]
            link = Record({name: antecedent.id if name.endswith(".rf") else "SPEC" for name in names})
            anaphor[STRUCTURED] = (*anaphor.records(STRUCTURED), link)
        else:
            anaphor[kind] = (*members(anaphor, kind), antecedent.id)


def remove_coreference(anaphor: Node, antecedent: Node | None = None, kind: str = "") -> None:
    """Remove the arrows of one kind, or all, to one antecedent or to any."""
    with anaphor.bundle.journal.step("Remove coreference"):
        for key in _keys(kind):
            if antecedent:
                unlink(anaphor, key, antecedent)
            else:
                anaphor[key] = ""


def _keys(kind: str) -> tuple[str, ...]:
    return {"": ARROWS, TEXTUAL: (TEXTUAL, STRUCTURED)}.get(kind, (kind,))


def _own_word(t_node: Node, word: Node) -> Node:
    if not (own := word_for(t_node, word)):
        raise EditError(f"{quoted(word)} is not a word of the a-tree that {quoted(t_node)} stands on.")
    return own


def _pair(node: Node, other: Node) -> tuple[Node, Node]:
    if not (pair := alignable(node, other)):
        raise EditError("Alignment joins two nodes of one layer in different columns.")
    return pair


def _links_into(tree: Tree, other: Tree) -> bool:
    return any(counterpart.tree is other for node in tree.nodes for counterpart in node.links("alignment"))


def _are_aligned(tree: Tree, other: Tree) -> bool:
    return _links_into(tree, other) or _links_into(other, tree)
