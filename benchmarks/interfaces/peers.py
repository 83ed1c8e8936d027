"""The same jobs by other libraries. A function is named after its library and its job."""

import gzip
import io
from typing import Any

from benchmarks.interfaces.features import EDITED, REPLACEMENT, Feature
from benchmarks.interfaces.proofs import NEW_LEMMA

PML = "{http://ufal.mff.cuni.cz/pdt/pml/}"
KEPT: list[Any] = []  # a document that is dropped would be taken apart within the time


def lxml_open_last(feature: Feature) -> int:
    return len(_parsed(feature).find(f"{PML}bundles"))


def lxml_visit(feature: Feature) -> int:
    return sum(len(tag.text) for tag in _parsed(feature).iter(f"{PML}tag"))


def lxml_edit(feature: Feature) -> None:
    tree = _parsed(feature)
    words = tree.find(f"{PML}bundles")[EDITED].find(f".//{PML}a_tree").iter(f"{PML}lemma")
    next(lemma for lemma in words if lemma.getparent().findtext(f"{PML}ord") == "1").text = NEW_LEMMA
    with gzip.open(feature.output, "wb", compresslevel=1) as file:
        tree.write(file, encoding="UTF-8", xml_declaration=True)


def lxml_search(feature: Feature) -> int:
    """CzEng keeps the links on the Czech side."""
    count = 0
    for bundle in _parsed(feature).find(f"{PML}bundles"):
        formemes = {formeme.getparent(): formeme.text for formeme in bundle.iter(f"{PML}formeme")}
        wanted = {node.get("id") for node, formeme in formemes.items() if formeme == "n:of+X"}
        for node in (node for node, formeme in formemes.items() if wanted and formeme != "n:2"):
            count += len(wanted & {link.text for link in node.iterfind(f"{PML}alignment//{PML}counterpart.rf")})
    return count


def udapi_open_last(feature: Feature) -> int:
    return len(_document(feature).bundles)


def udapi_visit(feature: Feature) -> int:
    return sum(len(node.xpos) for node in _document(feature).nodes)


def udapi_edit(feature: Feature) -> None:
    document = _document(feature)
    document.bundles[EDITED].trees[0].descendants[0].lemma = NEW_LEMMA
    document.store_conllu(feature.output)


def udapi_search(feature: Feature) -> int:
    objects = (node for node in _document(feature).nodes if node.deprel == "obj")
    return sum(node.parent.upos == "VERB" and node.precedes(node.parent) for node in objects)


def udapi_replace(feature: Feature) -> None:
    document = _document(feature)
    for node in document.nodes:
        if node.lemma == "be" and node.upos == "AUX":
            node.upos = REPLACEMENT
    document.store_conllu(feature.output)


def conllu_open_last(feature: Feature) -> int:
    return sum(1 for _ in _sentences(feature))


def conllu_visit(feature: Feature) -> int:
    return sum(len(word["xpos"]) for words in _sentences(feature) for word in words if isinstance(word["id"], int))


def conllu_edit(feature: Feature) -> None:
    with open(feature.output, "w", encoding="utf-8", newline="") as file:
        for number, words in enumerate(_sentences(feature)):
            if number == EDITED:
                words.filter(id=1)[0]["lemma"] = NEW_LEMMA
            file.write(words.serialize())


def udtools_check(feature: Feature) -> int:
    from udtools import Validator

    Validator(lang="en", level=2, output=(report := io.StringIO())).validate_files([feature.file])
    return report.getvalue().count("[Line ")


def _parsed(feature: Feature) -> Any:
    from lxml import etree

    with gzip.open(feature.file) as file:
        KEPT.append(etree.parse(file))  # type: ignore[arg-type]
    return KEPT[-1]


def _document(feature: Feature) -> Any:
    from udapi.core.document import Document

    KEPT.append(Document(feature.file))
    return KEPT[-1]


def _sentences(feature: Feature) -> Any:
    import conllu

    with open(feature.file, encoding="utf-8") as file:
        yield from conllu.parse_incr(file)
