import networkx as nx

from treeview.model import Document


def sentence(document, antecedent=""):
    """*Psi spí*, with a t-tree of one node."""
    zone = document.add_bundle().add_zone("cs")
    verb = zone.add_tree("a").root.add_child({"form": "spí"})
    noun = verb.add_child({"form": "Psi", "afun": "Sb"}, after=verb.root)
    t_node = zone.add_tree("t").root.add_child({"a/lex.rf": noun.id, "coref_text.rf": antecedent and (antecedent,)})
    return noun, verb, t_node


def test_a_tree_is_a_copy_with_edges_from_parent_to_child():
    noun, verb, _ = sentence(Document())
    graph = noun.tree.to_networkx()
    assert set(graph.edges) == {(graph.graph["root"], verb.id), (verb.id, noun.id)}
    assert graph.nodes[noun.id] == {"form": "Psi", "afun": "Sb", "zone": "cs", "layer": "a", "ord": 1}
    graph.nodes[noun.id]["form"] = "Kočky"
    assert noun["form"] == "Psi"


def test_a_bundle_has_its_links_too_and_they_join_sentences():
    noun, verb, first = sentence(document := Document())
    *_, second = sentence(document, first.id)
    graph = nx.compose_all(bundle.to_networkx() for bundle in document)
    assert set(graph.in_edges(noun.id, keys=True)) == {(verb.id, noun.id, "child"), (first.id, noun.id, "a/lex.rf")}
    assert list(graph[second.id][first.id]) == ["coref_text.rf"]
    assert graph.nodes[first.id]["layer"] == "t"
