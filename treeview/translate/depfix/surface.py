"""The last fixes: what only the analyser sees, and what depends on the words as they finally are."""

from treeview.model import Node, Zone
from treeview.resources import mapping
from treeview.translate.block import Run, block
from treeview.translate.depfix.agreement import agree
from treeview.translate.depfix.confidence import UNFITTED, doubt
from treeview.translate.depfix.edits import form, spell
from treeview.translate.depfix.firing import fix, respelling
from treeview.translate.depfix.guards import attributes, is_noun, lower, of
from treeview.translate.depfix.inflection import categories_of, changes, inflected, intended, reinflect
from treeview.translate.morphology.tags import matches, retag
from treeview.translate.morphology.vocalization import vocalize
from treeview.translate.syntax import effective_parent, word

LEAST_DOUBT = 0.1
VOWELS = frozenset("aáeéěiíoóuúůyý")


@block("depfix.analyser_suggestion")
def analyser_suggestion(zone: Zone, run: Run) -> None:
    """No rule explains these: the analyser finds the word wrongly inflected, and says which form was meant."""
    for node in sorted(zone.trees["a"].nodes, key=lambda node: not is_noun(node)):
        if doubt(node) < LEAST_DOUBT or respelling(node) or _follows_a_fixed_noun(node):
            continue
        forms: dict[str, tuple[float, str]] = {}
        for tag, probability in intended(node):
            found = inflected(node, run, **categories_of(node, tag)) if tag[:2] == node["tag"][:2] else None
            if found and found.form.lower() != lower(node):
                total, best = forms.get(found.form, (0.0, found.tag))
                forms[found.form] = total + probability, best
        if not forms:
            continue
        _, tag = max(forms.values())
        change = changes(node["tag"], tag) or "the usual form for its tag"
        reason = f"no rule explains it, but the analyser expects another form ({change})"
        if _agrees_already(node, tag):
            continue
        cues = {"attribute": node in attributes(effective_parent(node))}
        if reinflect(node, run, reason, None, cues, None, **categories_of(node, tag)) and is_noun(node):
            for attribute in attributes(node):
                agree(attribute, node, run)


@block("depfix.vocalization", layer="a")
def vocalization(node: Node, run: Run) -> None:
    """Add or drop the vowel of *k, s, v, z* by the next word: *z tří* → *ze tří*, *ve Praze* → *v Praze*."""
    lemma, written, following = node["lemma"], lower(node), node.next
    if of(node, "pos") != "R" or lemma not in mapping("vocalization") or written not in (lemma, f"{lemma}e"):
        return
    if not following or not form(following).isalpha() or following["form"].isupper():
        return  # how digits and initials are read cannot be told
    if lemma == "s" and lower(following) == "sebou":  # *vzít s sebou*, but *mluvit se sebou*
        return
    wanted = vocalize(lemma, form(following))
    # Before most clusters of consonants usage varies, so a vowel that is there stays.
    if wanted != written and (wanted != lemma or VOWELS & set(lower(following)[:2])):
        both_hiss = lemma in "sz" and lower(following)[0] in "sšzž"
        cues = {
            "dropping": wanted == lemma,
            "same sound": both_hiss or lower(following)[0] == lemma,
            "numeral": of(following, "pos") == "C",
            "foreign": following["form"][0].isupper(),
            "before its noun": node.dominates(following),
        }
        reason = f"before {word(following)} the preposition is said “{wanted}”"
        is_required = wanted != lemma and (cues["same sound"] or lower(following).startswith(("tř", "dv", "čt")))
        is_required &= lemma != "s" or lower(following)[0] in "sz"  # *s třemi* and *s ženou* are heard too
        confidence = UNFITTED if is_required and cues["before its noun"] and not cues["foreign"] else None
        if fix(node, run, reason, [spell(node, wanted)], None, cues, confidence=confidence):
            node["tag"] = retag(node["tag"], subpos="R" if wanted == lemma else "V")


@block("depfix.sentence")
def sentence(zone: Zone, run: Run) -> None:
    """Write the fixed words back into the sentence. Everything else keeps its spelling and spaces."""
    if "fixes" in zone:
        zone["sentence"] = zone.trees["a"].text()


def _agrees_already(node: Node, meant: str) -> bool:
    """An attribute must not part from its noun."""
    noun = effective_parent(node)
    if not (is_noun(noun) and node in attributes(noun)):
        return False
    agreement = retag(**{name: of(noun, name) for name in ("gender", "number", "case")})
    return matches(node["tag"], agreement) and not matches(meant, agreement)


def _follows_a_fixed_noun(node: Node) -> bool:
    noun = effective_parent(node)
    return is_noun(noun) and respelling(noun) is not None and node in attributes(noun)
