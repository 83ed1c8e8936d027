"""What all fixes share: finding a word's governor and counterpart, and changing its form safely."""

from treeview.model import Node
from treeview.resources.glossary import meaning
from treeview.translate.analysis.alignment import counterparts
from treeview.translate.block import Run
from treeview.translate.morphology.tags import ANY, LENGTH, category, matches, retag
from treeview.translate.syntax import effective_parent

# A word that the analyser finds less likely than this to be wrong is left alone.
LEAST_DOUBT, LEAST_DOUBT_IF_EXPECTED, LEAST_DOUBT_IN_TAG = 0.8, 0.05, 0.25
KEPT = {"N": "gender number case negation", "V": "subpos gender number person tense negation"}
KEPT_BY_OTHERS = "subpos gender number case possgender possnumber person grade negation"


def of(node: Node, name: str) -> str:
    return category(node["tag"], name)


def named(name: str, code: str) -> str:
    """A category's value in plain words: case 6 is "locative"."""
    return meaning(f"morphcat/{name}", code)


def is_noun(node: Node) -> bool:
    return of(node, "pos") == "N"


def is_english_subject(node: Node) -> bool:
    """Whether the word translates the subject of the English clause."""
    return any(english["afun"] == "Sb" for english in counterparts(node))


def doubt(node: Node) -> float:
    """How likely the analyser finds it that the word is wrongly inflected."""
    return float(node["error_probability"] or 0)


def is_confirmed(node: Node, change: str) -> bool:
    """Whether the analyser, which reads the source too, suspects the form or expected the very same change."""
    expected = len(node["intended_tag"]) == LENGTH and matches(node["intended_tag"], change)
    return doubt(node) >= (LEAST_DOUBT_IF_EXPECTED if expected else LEAST_DOUBT)


def follows_a_fix(node: Node) -> bool:
    return "original_form" in effective_parent(node)


def reinflect(node: Node, run: Run, reason: str, trusted: bool = False, **categories: str) -> None:
    """Give a word the categories, if it lacks them and has such a form; otherwise it stays as it is.

    Where the form already fits, only the tag changes and nothing is reported.
    """
    if len(node["tag"]) != LENGTH:  # an untranslated word gets an English tag
        return
    wanted = {name: code for name, code in categories.items() if code not in "-X"}
    # The tagger sometimes gives a wrong form the tag that it ought to have.
    if node["fused_form"] or (matches(node["tag"], retag(**wanted)) and doubt(node) < LEAST_DOUBT_IN_TAG):
        return
    kept = {name: of(node, name) for name in KEPT.get(of(node, "pos"), KEPT_BY_OTHERS).split()}
    pattern = retag(pos=of(node, "pos"), **{name: ANY if code in "-X" else code for name, code in kept.items()})
    found, old = run.models.generator.generate(node["lemma"], retag(pattern, **wanted)), node["form"]
    if found is None:
        return
    if found.form.lower() == old.lower():
        node["tag"] = found.tag
    elif (trusted or is_confirmed(node, retag(**wanted))) and not found.guessed and _is_own_form(node, pattern, run):
        node["tag"] = found.tag
        respell(node, found.form, run, reason)


def respell(node: Node, form: str, run: Run, reason: str) -> None:
    """Change a word, keeping its capitals."""
    old = node["form"]
    new = form.upper() if old.isupper() and len(old) > 1 else form[0].upper() + form[1:] if old[0].isupper() else form
    node.update({"original_form": node["original_form"] or old, "form": new})
    run.explain(node, f"{old} → {new}: {reason}")


def _is_own_form(node: Node, pattern: str, run: Run) -> bool:
    """Guards against a wrong lemma or a homonym (*stojí*, *stane*), which would change the word, not its ending."""
    found, form = run.models.generator.generate(node["lemma"], pattern), node["form"].lower()
    return found is not None and found.form.lower()[: max(len(form) - 3, 2)] == form[: max(len(form) - 3, 2)]
