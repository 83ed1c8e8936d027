"""Names of persons, and the gender that a first name or a title gives them."""

import re

from treeview.model import Node
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.syntax import lex, word

# How PDT lemmas, UD features and named-entity trees say that a word names a person.
PERSON_SUFFIX = re.compile(r"_;[YS]")
NAME_TYPES = ("Giv", "Sur", "Prs")


@block("analysis.person_names", layer="t")
def person_names(node: Node, run: Run) -> None:
    """Recognise a person by a first name or a title, and give the name its gender: *Mrs Smith* is feminine."""
    if not node.flag("is_name") or node["gram/sempos"][:6] != "n.deno" or node["t_lemma"].lower() in words("titles"):
        return
    before = [c for c in node.children if c.precedes(node) and c["formeme"] in ("n:attr", "n:X", "n:1")]
    clues = [part for part in (*before, node) if _gender(part) or part["t_lemma"].lower() in words("titles")]
    if node["t_lemma"].lower() in words("named_things") or not (clues or _is_person(node)):
        return
    if node["formeme"] == "n:attr" and node.parent["t_lemma"].lower() in words("named_things"):  # *George Street*
        return
    gender = next(filter(None, map(_gender, clues)), "")
    # Words before the first name or title say something else: *Labour leader Tony Blair*.
    names = [part for part in before if part.flag("is_name") and clues and not part.precedes(clues[0])]
    for part in (*names, node):
        part["is_name_of_person"] = "1" * (part["t_lemma"].lower() not in words("titles"))
        if gender and part["gram/gender"] in ("", "nr"):
            part["gram/gender"] = gender
    if clues:
        run.explain(node, f"{word(clues[0])} shows that this is a person")


def _gender(node: Node) -> str:
    name = node["t_lemma"]
    if name in words("male_names") or name.lower() in words("male_titles"):
        return "anim"
    return "fem" if name in words("female_names") or name.lower() in words("female_titles") else ""


def _is_person(node: Node) -> bool:
    content = lex(node)
    if content["feats/NameType"]:
        return any(kind in content["feats/NameType"] for kind in NAME_TYPES)
    if "_;" in content["lemma"]:
        return bool(PERSON_SUFFIX.search(content["lemma"]))
    if "n" in node.tree.zone.trees:
        return any(entity["ne_type"][:1] in ("p", "P") for entity in content.referrers("a.rf"))
    # Czech shows it by animacy and by the ending of women's surnames; *Američan* is no name of a person.
    name = node["t_lemma"]
    man = node["gram/gender"] == "anim" and node["gram/number"] == "sg" and not name.endswith(("čan", "ťan", "řan"))
    return name[:1].isupper() and (man or name.endswith(("ová", "ská", "cká")))
