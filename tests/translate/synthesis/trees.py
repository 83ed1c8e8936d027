"""Czech t-trees in a short notation: `pes n:1 2 anim sg; spát v:fin 0 sim .` gives lemma, formeme, head and values.

A value finds its own attribute. "@2" is coreference with node 2, "~" marks a translated node, and "-" is no formeme.
"""

from treeview.model import Document
from treeview.translate.runner import run_scenario
from treeview.translate.scenario import load_scenario

GRAMMATEMES = {
    "gender": "anim inan fem neut",
    "number": "sg pl",
    "person": "1 2 3 inher",
    "tense": "sim ant post",
    "verbmod": "ind imp cdn",
    "deontmod": "deb hrt vol poss perm fac",
    "diathesis": "act pas deagent",
    "aspect": "proc cpl",
    "negation": "neg0 neg1",
    "degcmp": "comp sup",
    "politeness": "polite",
    "indeftype": "negat relat",
    "numertype": "ord",
    "sempos": "v n.denot n.pron.indef n.pron.def.pers adj.denot adj.quant.def",
}
VALUES = {value: {f"gram/{name}": value} for name, values in GRAMMATEMES.items() for value in values.split()}
VALUES |= {".": {"sentmod": "enunc"}, "?": {"sentmod": "inter"}, "~": {"formeme_origin": "rule"}}
VALUES |= {functor: {"functor": functor, "nodetype": "coap"} for functor in ("CONJ", "DISJ", "ADVS", "APPS")}


def attributes(value):
    if value in VALUES:
        return VALUES[value]
    return {"functor": value} if value.isupper() else {f"is_{value}": "1"}


def bundle_of(text):
    bundle = Document().add_bundle()
    root, rows = bundle.add_zone("cs").add_tree("t").root, [row.split() for row in text.split(";")]
    nodes = [root, *(root.add_child({"t_lemma": row[0], "formeme": row[1].strip("-")}) for row in rows)]
    for node, (_, _, head, *values) in zip(nodes[1:], rows, strict=True):
        node.parent = nodes[int(head)]
        for value in values:
            node.update({"coref_gram.rf": (nodes[int(value[1:])].id,)} if value[0] == "@" else attributes(value))
    return bundle


def synthesize(bundle, without=""):
    """The sentence, and the step of each block by name."""
    scenario = tuple(entry for entry in load_scenario("synthesis", zone="cs") if entry.name != without)
    trace = run_scenario(scenario, bundle)
    assert not trace.failures, trace.failures[0].traceback
    return bundle.zone("cs")["sentence"], {entry.name: step for entry, step in zip(scenario, trace.steps, strict=True)}


def say(text, without=""):
    return synthesize(bundle_of(text), without)[0]
