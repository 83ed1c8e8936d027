"""Three aligned pairs with a-trees and t-trees, and some mistakes to correct."""

from treeview.io import new_document

# Each sentence ends in a full stop.
# A word is form/lemma/tag/afun/head; a t-node is t-lemma/functor/head/content word/function words.
PAIRS = [
    (
        "The/the/DT/AuxA/3 old/old/JJ/Atr/3 dog/dog/NN/Sb/4 sleeps/sleep/VBZ/Pred/0",
        "old/RSTR/2/2 dog/ACT/3/3/1 sleep/PRED/0/4",
        "Starý/starý/AAMS1----1A----/Atr/2 pes/pes/NNMS1-----A----/Sb/3 spí/spát/VB-S---3P-AA---/Pred/0",
        "starý/RSTR/2/1 pes/ACT/3/2 spát/PRED/0/3",
        "1-2 2-3 3-4 4-5",
    ),
    (
        "He/he/PRP/Sb/2 saw/see/VBD/Pred/0 black/black/JJ/Atr/4 cats/cat/NNS/Obj/2",
        "#PersPron/ACT/2/1 see/PRED/0/2 black/RSTR/4/3 cat/PAT/2/4",
        "Viděl/vidět/VpYS---XR-AA---/Pred/0 černé/černý/AAFP4----1A----/Atr/1 kočky/kočka/NNFP1-----A----/Obj/1",
        "vidět/PRED/0/1 černý/RSTR/1/2 kočka/ACT/1/3",
        "1-2 2-3 3-4 4-5",
    ),
    (
        "Cats/cat/NNS/Sb/2 live/live/VBP/Pred/0 in/in/IN/AuxP/2 town/town/NN/Adv/3",
        "cat/ACT/2/1 live/PRED/0/2 town/LOC/2/4/3",
        "Kočky/kočka/NNFP1-----A----/Sb/2 žijí/žít/VB-P---3P-AA---/Pred/0 veměstě/město/NNNS6-----A----/Adv/2",
        "kočka/ACT/2/1 žít/PRED/0/2 město/LOC/2/3",
        "1-1 2-2 3-4 4-5",
    ),
]


def story():
    document = new_document()
    for en_a, en_t, cs_a, cs_t, links in PAIRS:
        bundle = document.add_bundle()
        english, czech = _zone(bundle, "en", en_a, en_t), _zone(bundle, "cs", cs_a, cs_t)
        for link in links.split():
            own, other = (words[int(at) - 1] for words, at in zip((czech, english), link.split("-"), strict=True))
            own.align(other, "int")
            for t_node, counterpart in zip(own.referrers("a/lex.rf"), other.referrers("a/lex.rf"), strict=False):
                t_node.align(counterpart, "int")
    return document


def saved_story(folder):
    story().save(path := folder / "story.treex")
    return path


def find(document, index, layer, word, language="cs"):
    return next(n for n in document[index].tree(language, layer).nodes if word in (n["form"], n["t_lemma"]))


def _zone(bundle, language, words, t_nodes):
    zone = bundle.add_zone(language)
    rows = [word.split("/") for word in words.split()]
    rows.append([".", ".", "Z:-------------" if language == "cs" else ".", "AuxK", "0"])
    a_tree = _tree(
        zone, "a", [(dict(zip(("form", "lemma", "tag", "afun"), row, strict=False)), row[4]) for row in rows]
    )
    a_tree.nodes[-2]["no_space_after"] = "1"
    zone["sentence"] = a_tree.text()
    nodes = []
    for t_lemma, functor, head, *own in (node.split("/") for node in t_nodes.split()):
        lex, *aux = (a_tree.nodes[int(at) - 1].id for at in own)
        nodes.append(({"t_lemma": t_lemma, "functor": functor, "a/lex.rf": lex, "a/aux.rf": tuple(aux)}, head))
    _tree(zone, "t", nodes).root["atree.rf"] = a_tree.root.id
    return a_tree.nodes


def _tree(zone, layer, rows):
    tree = zone.add_tree(layer)
    nodes = [tree.root, *(tree.root.add_child(attributes) for attributes, _ in rows)]
    for node, (_, head) in zip(nodes[1:], rows, strict=True):
        node.parent = nodes[int(head)]
    return tree
