"""Blocks for where one English word is not one Czech word."""

from treeview.model import Node
from treeview.resources import mapping, table, words
from treeview.translate.analysis.grammatemes import set_grammatemes
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.syntax import first, lex, word
from treeview.translate.transfer.candidates import (
    LEMMAS,
    best_first,
    chosen,
    fix_formeme,
    fix_lemma,
    source,
)
from treeview.translate.transfer.lemmas import PHRASE, merged_lemmas
from treeview.translate.transfer.questions import (
    Choice,
    expansion_headword,
    lexeme,
    phrase_headword,
    word_class,
)
from treeview.translate.transfer.reshaping import absorb, add_node, is_pinned, take_place


@block("transfer.hyphens", layer="t")
def hyphens(node: Node, run: Run) -> None:
    """Drop the hyphen of an English compound whose parts will be translated: *long-term plan*."""
    english = source(node)
    parts = [part for part in (english.previous, english.next) if part]
    if joins_words(node) and not node.children and not all(p.flag("is_name") or word_class(p) == "CD" for p in parts):
        run.explain(node.parent, f"Czech joins {' and '.join(map(word, parts))} with no hyphen")
        node.remove()


@block("transfer.phrase_rules", layer="t")
def phrase_rules(node: Node, run: Run) -> None:
    """Translate a listed phrase as a whole: *this year* → *letos*, *for example* → *například*."""
    english = source(node)
    for head, shapes, child, lemma, pos, shape in table("transfer_phrases"):
        if lexeme(english) != head or english["formeme"] not in shapes.split() or english["gram/number"] == "pl":
            continue
        if [lexeme(source(below)) for below in node.children] == child.split() and not is_pinned(node, *node.children):
            run.explain(node, f"“{f'{child} {head}'.strip()}” as {english['formeme']} is “{lemma}”")
            absorb(node, node.children)
            fix_lemma(node, lemma, pos)
            fix_formeme(node, shape)
            return


@block("transfer.states", layer="t")
def states(node: Node, run: Run) -> None:
    """Czech *has* what English *is*: *I am hungry* → *mám hlad*."""
    noun, verb = mapping("transfer_states").get(lexeme(source(node))), node.parent
    actor = first(verb.children, "formeme", "n:subj")
    if not (noun and actor and node["formeme"] == "adj:compl" and lexeme(source(verb)) == "be") or is_pinned(
        node, verb
    ):
        return
    if lexeme(source(actor)) not in ("it", "this", "that", "everything"):
        run.explain(node, f"“be {node['t_lemma']}” is “mít” with “{noun}”")
        fix_lemma(verb, "mít", "V")
        fix_lemma(node, noun, "N")
        fix_formeme(node, "n:4")


@block("transfer.quantifiers", layer="t")
def quantifiers(node: Node, run: Run) -> None:
    """A quantifier that is a noun in Czech governs: *most people* → *většina lidí*. *Some of them* is plural."""
    english, noun = source(node), node.parent
    if lexeme(english) in words("plural_quantifiers") and english["formeme"] != "adj:attr":
        group = first(english.children, "formeme", "n:of+X")
        if group and group["gram/number"] == "pl" and node["mlayer_pos"] in "PA":
            set_grammatemes(node, number="pl")
            run.explain(node, f"{word(node)} picks several")
    elif lex(english)["form"].lower() == "most" and english["formeme"] == "adj:attr" and formeme(noun).case:
        fix_lemma(node, "většina", "N")
        fix_formeme(node, noun["formeme"])
        fix_formeme(noun, "n:2")
        set_grammatemes(node, number="sg", degcmp="")
        take_place(node, noun)
        node.move_before(noun.subtree()[0])
        run.explain(node, f"{word(node)} governs {word(noun)}")


@block("transfer.merged_words", layer="t")
def merged_words(node: Node, run: Run) -> None:
    """Merge two words that translators mostly make into one: *prime minister* → *premiér*."""
    for child in node.children if node["t_lemma_origin"] == "clone" else ():
        if child.children or child.flag("is_member") or child["t_lemma_origin"] != "clone" or is_pinned(child):
            continue
        headword = phrase_headword(source(node), source(child))
        if word_class(source(child)) != "WR" and (found := best_first(merged_lemmas(node, headword, run))):
            run.explain(node, f"{word(node)} with {word(child)} is one word in Czech, such as “{found[0][:-2]}”")
            node[PHRASE] = headword
            child.remove()
            return


@block("transfer.superfluous_nodes", layer="t")
def superfluous_nodes(node: Node, run: Run) -> None:
    """Delete a listed word that Czech never translates under its head: *place* in *take place*."""
    pair = f"{lexeme(source(node.parent))}+{lexeme(source(node))}"
    if pair in words("superfluous") and not node.children and not node.flag("is_member") and not is_pinned(node):
        run.explain(node.parent, f"{word(node.parent)} says it all, without {word(node)}")
        node.remove()


@block("transfer.compounds", layer="t")
def compounds(node: Node, run: Run) -> None:
    """Split a hyphenated word that has no translation: *ex-commander* → *bývalý velitel*."""
    from treeview.translate.transfer.lexicon import lexicon

    left, _, right = lexeme(source(node)).rpartition("-")
    if not left or not node["t_lemma"].islower() or not LEMMAS.is_open(node) or LEMMAS.live(node):
        return
    known = lexicon(run.models)
    attributes = {"bývalý|A": 1.0} if left == "ex" else known.plain(left, "JJ") or known.derived(left, "JJ")[1]
    heads = known.plain(right, word_class(source(node)))
    if attributes and heads:
        attribute = best_first(attributes)[0]
        LEMMAS.propose(node, {f"derivation from {right}": (1, heads)})
        add_node(node, Choice(attribute[:-2], attribute[-1], "adj:attr")).move_before(node)
        run.explain(node, f"{word(node)} is translated part by part")


@block("transfer.added_words", layer="t")
def added_words(node: Node, run: Run) -> None:
    """Add the word that translators mostly put with this translation: *U.S.* → *Spojené státy*."""
    found = best_first(run.models.transfer.expansions.outcomes(expansion_headword(source(node), chosen(node).answer)))
    if not found or not found[0] or node["t_lemma_origin"] == "rule":
        return
    answer, shape, number, side = found[0].rsplit(" ", 3)
    if first(node.children, "t_lemma", answer[:-2]):
        return
    added = add_node(node, Choice(answer[:-2], answer[-1], shape))
    set_grammatemes(added, number=number)
    added["is_name"] = node["is_name"]
    (added.move_before if side == "before" else added.move_after)(node)
    run.explain(added, f"{word(source(node))} is {word(node)} together with {word(added)}")


def joins_words(node: Node) -> bool:
    """A hyphen with no space after it."""
    mark = lex(source(node))
    return mark["tag"] == "HYPH" and mark["form"] != "/" and mark.flag("no_space_after")
