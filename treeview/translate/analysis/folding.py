"""Which words of a Prague a-tree get no t-node of their own."""

from treeview.model import Node
from treeview.resources import mapping, words
from treeview.resources.glossary import split_lemma
from treeview.translate.analysis.prague import brackets
from treeview.translate.morphology.tags import category
from treeview.translate.syntax import CONNECTIVES, effective_children, first, having, is_coordination, members

FUNCTION_AFUNS = ("AuxV", "AuxA", "AuxT", "AuxR", "AuxX", "AuxK")
FINITE_TAGS = ("VBZ", "VBP", "VBD", "MD")


def lemma(node: Node) -> str:
    text = node["lemma"]
    return text if text.isalpha() else split_lemma(text, node.tree.language)[0] or node["form"]


def is_verb(node: Node) -> bool:
    return node["tag"].startswith(("V", "MD"))


def governed(node: Node) -> Node | None:
    """The child that a preposition, conjunction, modal verb or expletive introduces, and folds into."""
    if not node.children:
        return None
    if node["afun"] in CONNECTIVES:
        return introduced(node)
    if is_verb(node):
        return _modal_infinitive(node) or _participle(node) or _able(node)
    if node["lemma"] == "able" and _able(node.parent) is node:
        return _infinitive(node)
    return _explained_clause(node) if node["lemma"] == "ten" and node["tag"][:2] == "PD" else None


def introduced(node: Node) -> Node | None:
    """The phrase below a preposition or conjunction. None for any other word."""
    if node["afun"] not in CONNECTIVES:
        return None
    children = [c for c in node.children if c.children or c["afun"] not in (*CONNECTIVES, *FUNCTION_AFUNS)]
    proper = [child for child in children if not members(child)[0]["afun"].startswith(("AuxG", "AuxY", "AuxZ"))]
    return proper[-1] if proper else None


def is_function_leaf(node: Node) -> bool:
    """Whether a word folds into the word above it."""
    afun, tag, head = node["afun"], node["tag"], node.parent
    if head.is_root or is_coordination(node):
        return afun == "AuxK"
    if afun in FUNCTION_AFUNS or afun in CONNECTIVES or tag in ("POS", "EX"):
        return True
    if afun == "Neg":
        return is_verb(members(head)[0])
    if node.children:
        return False
    if afun == "AuxG":
        return node in brackets(head) or (node["form"] == "-" and (node.next or node)["form"] == "li")
    if afun == "AuxY":  # PDT has *jako* and the *i* of *i když* as particles
        return is_particle_connective(node) or node in fixed_parts(head)
    return tag[:2] in ("RB", "JJ") and node["form"].lower() in words("degree_words") and _grades(node, head)


def is_particle_connective(node: Node) -> bool:
    opens = node.parent["afun"] == "AuxC" and node.next is node.parent
    return node["afun"] == "AuxY" and (opens or lemma(node) in ("jako", "jakožto", "coby"))


def fixed_parts(head: Node) -> list[Node]:
    """The other words of *as well as* or *of course*."""
    parts = [child for child in having(head.children, "afun", "AuxY") if head.precedes(child)]
    return parts if "_".join(part["form"].lower() for part in (head, *parts)) in words("fixed_phrases") else []


def _grades(node: Node, head: Node) -> bool:
    return head["tag"] in ("JJ", "RB") and node.next is head and node["afun"] != "Atr"


def _infinitive(head: Node) -> Node | None:
    return next((child for child in head.children if _is_infinitive(members(child)[0])), None)


def _is_infinitive(node: Node) -> bool:
    if not is_verb(node):
        return False
    verbs = [node, *having(effective_children(node), "afun", "AuxV")]
    finite = any(verb["tag"] in FINITE_TAGS for verb in verbs)
    return not finite and any(verb["tag"] == "VB" or verb["tag"][:2] == "Vf" for verb in verbs)


def _is_modal(verb: Node) -> bool:
    return is_verb(verb) and lemma(verb).lower() in mapping("modal_verbs")


def _modal_infinitive(verb: Node) -> Node | None:
    infinitive = _infinitive(verb) if _is_modal(verb) or verb["tag"] == "MD" or _is_going_to(verb) else None
    if infinitive is None or verb["tag"] == "MD":
        return infinitive
    # One node has room for one modality and one negation, and *want him to go* is no modal.
    transitive = lemma(verb).lower() in ("have", "want", "mít", "chtít")
    objects = [child for child in having(verb.children, "afun", "Obj") if transitive and child is not infinitive]
    negated = category(infinitive["tag"], "negation") == "N" or first(infinitive.children, "afun", "Neg")
    is_object = members(infinitive)[0]["afun"] == "Obj"
    return infinitive if is_object and not (objects or negated or _has_modality(verb)) else None


def _is_going_to(verb: Node) -> bool:
    return verb["form"].lower() in ("going", "gon") and bool(first(effective_children(verb), "lemma", "be"))


def _has_modality(verb: Node) -> bool:
    head = verb.parent.parent if is_coordination(verb.parent) else verb.parent
    return (_is_modal(head) or head["lemma"] == "able") and _is_infinitive(verb)


def _able(verb: Node) -> Node | None:
    able = first(verb.children, "lemma", "able") if verb["lemma"] == "be" else None
    return able if able and _infinitive(able) and not _has_modality(verb) else None


def _participle(verb: Node) -> Node | None:
    """*Je pozván*, *má uvařeno* and *dostal přidáno* are forms of the participle's verb."""
    if verb["afun"] == "AuxV" or lemma(verb) not in ("být", "mít", "dostat"):
        return None
    found = (child for child in verb.children if all(member["tag"][:2] == "Vs" for member in members(child)))
    return next((child for child in found if not first(effective_children(members(child)[0]), "afun", "AuxV")), None)


def _explained_clause(pronoun: Node) -> Node | None:
    """*O tom, že přijde*. A bare *to* is a subject or an object in its own right."""
    children = [child for child in pronoun.children if child["afun"] != "AuxX"]
    if len(children) != 1 or (pronoun["form"].lower() == "to" and pronoun.parent["afun"] != "AuxP"):
        return None
    [child] = children
    is_clause = child["afun"] == "AuxC" and lemma(child) in words("content_conjunctions")
    return child if is_clause and is_verb(members(governed(child) or child)[0]) else None
