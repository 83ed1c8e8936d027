"""Splitting and joining sentences. Nodes keep their ids, so links from other sentences stay true."""

import re
from collections.abc import Mapping, Sequence
from itertools import count
from string import ascii_lowercase

from treeview.corpus.editing import enhanced
from treeview.corpus.editing.comments import NEW_PART, joined_comments, renumber_parallel_ids
from treeview.corpus.editing.cuts import Cuts, cut_zones, forms, later_nodes, split_text
from treeview.corpus.editing.references import members, redirect, unlink
from treeview.corpus.editing.refusal import EditError
from treeview.corpus.editing.structure import rehang
from treeview.corpus.editing.text import set_glued
from treeview.io.conllu.reader import EMPTY, NAMED_COMMENT
from treeview.model import Bundle, Item, Node, Tree, Value
from treeview.model.values import with_links

# These make sense only inside a sentence. Coreference may cross.
_INNER_LINKS = ("alignment", "deps", "a/aux.rf", "a.rf", "giza_scores/counterpart.rf")


def parted_links(bundle: Bundle, cuts: Cuts) -> list[tuple[Node, str, Node]]:
    """The links that a split would remove, since their ends would be in different sentences."""
    later = later_nodes(bundle, cuts)
    nodes = (node for tree in bundle.trees() for node in tree.nodes)
    links = ((node, key, other) for node in nodes for key in _INNER_LINKS for other in node.links(key))
    return [
        (node, key, other) for node, key, other in links if not other.is_root and (node in later) != (other in later)
    ]


def split_sentence(bundle: Bundle, cuts: Cuts) -> Bundle:
    """Split a sentence in all its zones, and return the second part. `suggest_cuts` finds the cuts for a word."""
    _check_whole(bundle)
    for zone in cut_zones(bundle):
        if zone.trees and forms(zone) and not 0 < cuts.get(zone.name, 0) < len(forms(zone)):
            raise EditError(f"Each of the two sentences needs a word in zone {zone.name.label}.")
    later, suffix = later_nodes(bundle, cuts), _free_suffix(bundle)
    texts = {name: split_text(zone, cuts, later) for name, zone in bundle.zones.items()}
    renamed = {tree.root.id: tree.root.id + suffix for tree in bundle.trees()}
    connected = {node.id for zone in bundle.zones.values() for node in enhanced.connected(zone)}
    with bundle.journal.step("Split sentence"):
        for tree in bundle.trees():
            _part(tree, later)
        for node, key, other in parted_links(bundle, cuts):
            unlink(node, key, other)
        second = bundle.document.insert_bundle(bundle.index + 1, bundle.id + suffix)
        second.update(bundle.attributes)
        for name, zone in bundle.zones.items():
            added = second.add_zone(*name)
            added.update({**zone.attributes, "sentence": texts[name][1]})
            zone["sentence"] = texts[name][0]
            for layer, tree in zone.trees.items():
                root = added.add_tree(layer, renamed[tree.root.id]).root
                root.update(_renamed(_second_root(tree.root, suffix), renamed))
                _copy([node for node in tree.nodes if node in later], root.tree, renamed)
        _remove_quietly([node for tree in bundle.trees() for node in tree.nodes if node in later])
        for zone in (*bundle.zones.values(), *second.zones.values()):
            enhanced.reconnect(zone, connected)
            enhanced.tidy_empty_nodes(zone)
    return second


def join_sentences(bundle: Bundle) -> None:
    """Join a sentence with the next. In UD, the second one's head becomes a parataxis of the first one's."""
    document = bundle.document
    if bundle.index + 1 == len(document):
        raise EditError("This is the last sentence.")
    second = document[bundle.index + 1]
    _check_joinable(bundle, second)
    ids = (node.id for tree in second.trees() for node in (tree.root, *tree.nodes))
    renamed = {id: f"{id}-{second.id}" for id in ids if bundle.find(id)}  # some files repeat ids in every sentence
    with bundle.journal.step("Join sentences"):
        _complete(bundle, second.attributes)
        for name, zone in second.zones.items():
            own = bundle.zones.get(name) or bundle.add_zone(*name)
            for layer, tree in zone.trees.items():
                renamed[tree.root.id] = (own.trees.get(layer) or own.add_tree(layer)).root.id
        for name, zone in second.zones.items():
            own = bundle.zones[name]
            words = own.trees["a"].nodes if "a" in own.trees else ()
            if words and own["sentence"] and zone["sentence"]:
                set_glued(words[-1], False)
            own["sentence"] = " ".join(filter(None, (own["sentence"].rstrip(), zone["sentence"].lstrip())))
            _complete(own, zone.attributes)
            for layer, tree in zone.trees.items():
                _append(tree, own.trees[layer], renamed)
            for empty in zone.trees[EMPTY].nodes if EMPTY in zone.trees and words else ():
                if (empty.link("after.rf") or empty.root).is_root:
                    bundle.node(renamed.get(empty.id, empty.id))["after.rf"] = words[-1].id
        for tree in (tree for tree in second.trees() if tree.layer == "t"):  # coreference may lead to a whole sentence
            redirect(tree.root, bundle.node(renamed[tree.root.id]))
        document.remove_bundle(second.index)


def _check_whole(bundle: Bundle) -> None:
    if bundle.error:
        raise EditError(f"Sentence {bundle.index + 1} cannot be read.")
    for tree in bundle.trees():
        if (tree.root["atree.rf"] and not tree.root.link("atree.rf")) or any("m.rf" in node for node in tree.nodes):
            raise EditError("The file's lower layer is missing, and would no longer match its sentences.")


def _check_joinable(first: Bundle, second: Bundle) -> None:
    _check_whole(first)
    _check_whole(second)
    comments = (comment for tree in second.trees() for comment in members(tree.root, "comments"))
    starts_document = any((part := NEW_PART.match(comment)) and part[1] == "doc" for comment in comments)
    if starts_document or not first.document.share_a_file(first.index, second.index):
        raise EditError("The next sentence belongs to another document.")


def _free_suffix(bundle: Bundle) -> str:
    ids = "\n".join(node.id for tree in bundle.trees() for node in (tree.root, *tree.nodes))
    sent_ids = [tree.root["sent_id"].partition("/")[0] for tree in bundle.trees() if tree.root["sent_id"]]
    names = [bundle.id, *sent_ids, *(tree.root.id for tree in bundle.trees())]
    following = "\n".join(tree.root.id for part in bundle.document.parted_from(bundle) for tree in part.trees())
    return next(
        suffix
        for suffix in (letter * length for length in count(1) for letter in ascii_lowercase[1:])
        if not any(name + suffix in ids + following or bundle.document.uses_id(name + suffix) for name in names)
    )


def _part(tree: Tree, later: set[Node]) -> None:
    """Rehang until no edge joins the two sentences."""
    is_universal = enhanced.is_universal(tree)
    for side in (False, True):
        own = [node for node in tree.nodes if (node in later) == side]
        loose = [node for node in own if not node.parent.is_root and (node.parent in later) != side]
        head = next((node for node in own if node.parent.is_root), None)
        if loose and is_universal and not head:
            head = max(loose, key=lambda node: (node["deprel"] != "punct", len(set(node.subtree()) & set(own))))
        for node in loose:
            above = next((one for one in node.ancestors() if one in own), None)
            rehang([node], above or (head if is_universal and head and head is not node else tree.root))


def _second_root(root: Node, suffix: str) -> dict[str, Value]:
    """Comments, and whatever else was said of the whole sentence, stay with the first part."""
    kept = {key: root.attributes[key] for key in ("atree.rf", "nodetype", "afun", "text_from_words") if key in root}
    kept |= {key: root[key] for key in ("phrase", "cat", "element")}
    kept["comments"] = tuple(line for line in members(root, "comments") if NAMED_COMMENT.fullmatch(line))
    if root["sent_id"]:  # the name of a zone may follow, as in s1/cs
        kept["sent_id"] = re.sub(r"(?=/[a-z]{2,3}(_[^/]+)?$)|$", suffix, root["sent_id"].rstrip(), count=1)
    kept["s.rf"] = root["s.rf"] and root["s.rf"] + suffix
    return kept


def _renamed(attributes: Mapping[str, Value], ids: Mapping[str, str]) -> dict[str, Value]:
    return {key: with_links(key, value, lambda id: ids.get(id, id)) for key, value in attributes.items()}


def _copy(nodes: Sequence[Node], tree: Tree, renamed: Mapping[str, str]) -> list[Node]:
    made = {
        one: tree.root.add_child(_renamed(one.attributes, renamed), id=renamed.get(one.id, one.id)) for one in nodes
    }
    for node, copy in made.items():
        copy.parent = made.get(node.parent, tree.root)
    return list(made.values())


def _remove_quietly(nodes: Sequence[Node]) -> None:
    """They live on in the next sentence, so the links to them stay."""
    gone = set(nodes)
    links = [(one, key) for node in nodes for one, key in node.bundle.links_to(node.id) if one not in gone]
    kept = [(one, key, one.attributes[key]) for one, key in links]
    for node in reversed(nodes):
        node.remove()
    for one, key, value in kept:
        one[key] = value


def _append(source: Tree, tree: Tree, renamed: Mapping[str, str]) -> None:
    head = next((node for node in tree.root.children if node["deprel"] == "root"), None)
    added = _copy(source.nodes, tree, renamed)
    for node in added if head and enhanced.is_universal(tree) else ():
        if head and node["deprel"] == "root":
            node.parent, node["deprel"] = head, "parataxis"
            enhanced.follow_basic_edge(node, tree.root, "root")
    # This is how UD marks a paragraph that starts inside a sentence.
    if added and any(map(NEW_PART.match, members(source.root, "comments"))):
        added[0]["misc"] = tuple(dict.fromkeys(("NewPar=Yes", *members(added[0], "misc"))))
    renumber_parallel_ids(tree.root, source.root)
    tree.root["comments"] = joined_comments(tree.root, source.root)
    others = {key: value for key, value in source.root.attributes.items() if key not in ("text_from_words", "comments")}
    _complete(tree.root, _renamed(others, renamed))


def _complete(item: Item, others: Mapping[str, Value]) -> None:
    """Add the attributes that it lacks, and the members that its lists lack."""
    for key, value in others.items():
        own = item.attributes.get(key, "")
        if not own:
            item[key] = value
        elif not isinstance(own, str) and not isinstance(value, str):
            item[key] = (*own, *(member for member in value if member not in own))
