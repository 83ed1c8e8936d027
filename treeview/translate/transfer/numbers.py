"""Blocks for numbers, dates and money."""

import re

from treeview.model import Node
from treeview.resources import mapping, table, words
from treeview.translate.analysis.grammatemes import set_grammatemes
from treeview.translate.block import Run, block
from treeview.translate.formeme import formeme
from treeview.translate.morphology.numbers import ORDINAL, czech_number
from treeview.translate.syntax import first, having, lex, members, whole_coordination, word
from treeview.translate.transfer.candidates import fix_formeme, fix_lemma, source
from treeview.translate.transfer.phrases import joins_words
from treeview.translate.transfer.questions import Choice, lexeme
from treeview.translate.transfer.reshaping import absorb, add_node, is_pinned, take_place

NUMBER = re.compile(r"[-+]?\d[\d,.:/-]*")
SHORT_AMOUNT = re.compile(r"(\d[\d,.]*)(m|bn)")
YEAR = re.compile(r"1[5-9]\d\d|20\d\d")
DECADE = re.compile(r"(?:19|20|')?(\d0)'?s")
CENTURY = re.compile(r"(1\d|20)00'?s")
DAY = re.compile(r"0?([12]?\d|3[01])\.?")


@block("transfer.number_compounds", layer="t")
def number_compounds(node: Node, run: Run) -> None:
    """Make one word of a hyphenated number: *forty-four* → *44*, *five-year* → *pětiletý*."""
    parts, values = _hyphenated(node), mapping("transfer_numerals")
    names = [lexeme(source(part)).lstrip("-") for part in parts]
    count = names[0] if names[0].isdecimal() else values.get(names[0], "")
    if not count or len(parts) < 2 or is_pinned(*parts):
        return
    used = 2 if names[0].endswith("ty") and len(values.get(names[1], "")) == 1 else 1
    count = count[:-1] + values[names[1]] if used == 2 else count
    if unit := mapping("transfer_units").get("".join(names[used : used + 1])):
        stems = {value: stem for _, value, stem in table("transfer_numerals") if names[0] in values}
        lemma, pos, used = stems.get(count, count) + unit, "A", used + 1 + (names[used + 1 :] == ["old"])
    elif used == 2:
        lemma, pos = count, "C"
    else:
        return
    kept = parts[used - 1]
    if pos == "A" and formeme(source(kept)).form == "attr":
        fix_formeme(kept, "adj:attr")
    run.explain(kept, f"“{'-'.join(names[:used])}” is one word, “{lemma}”")
    absorb(kept, node.tree.nodes[node.ord - 1 : kept.ord - 1])
    fix_lemma(kept, lemma, pos)


@block("transfer.numerals", layer="t")
def numerals(node: Node, run: Run) -> None:
    """Write numbers the Czech way: *2nd* → *2.*, *3.5* → *3,5*, *1,200* → *1 200*."""
    english = source(node)
    form = lex(english)["form"]
    if node["t_lemma_origin"] != "clone":
        return
    if NUMBER.fullmatch(form) or ORDINAL.fullmatch(form):
        fix_lemma(node, czech_number(form), "A" if ORDINAL.fullmatch(form) else "C")
    elif lexeme(english) in mapping("large_numbers"):
        fix_lemma(node, mapping("large_numbers")[lexeme(english)], "N")
    if lex(english)["tag"] == "CD" and formeme(english).form == "attr" and _counts(english):
        fix_formeme(node, "adj:attr")
    if node["t_lemma"] != english["t_lemma"]:
        run.explain(node, f"{word(lex(english))} is written {word(node)}")


@block("transfer.dates", layer="t")
def dates(node: Node, run: Run) -> None:
    """Czech dates need more words: *in 1980* → *v roce 1980*, *May 5* → *5. května*, *1980s* → *80. léta*."""
    lemma, english = node["t_lemma"], source(node)
    month = first((node.parent, *node.children), "t_lemma", *words("czech_months"))
    if node["t_lemma_origin"] == "pinned":
        return
    if month and (day := DAY.fullmatch(lemma)):
        top = node if month.parent is node else month
        shape = "n:2" if source(top)["formeme"] == "n:on+X" else top["formeme"]
        if month.parent is node:
            take_place(month, node)
            for child in node.children:
                child.parent = month
        fix_lemma(node, f"{day[1]}.", "A")
        fix_formeme(node, "adj:attr")
        fix_formeme(month, shape if shape in words("date_formemes") else "n:2")
        node.move_before(month)
        for dot in having(month.children, "t_lemma", "."):  # of *Sept.*
            dot.remove()
        run.explain(node, f"the day is an ordinal before {word(month)}")
    elif century := CENTURY.fullmatch(lex(english)["form"]):
        period = _add_year(node, mapping("year_formemes").get(english["formeme"], node["formeme"]), "sg")
        period.update({"t_lemma": "století", "gram/gender": "neut"})
        fix_lemma(node, f"{int(century[1]) + 1}.", "A")
        fix_formeme(node, "adj:attr")
        period.move_after(node)
        run.explain(period, f"{word(lex(english))} is the {word(node)} century")
    elif decade := DECADE.fullmatch(lex(english)["form"]):
        years = _add_year(node, mapping("year_formemes").get(english["formeme"], node["formeme"]), "pl")
        fix_lemma(node, f"{decade[1]}.", "A")
        fix_formeme(node, "adj:attr")
        years.move_after(node)
        if formeme(years).case in ("1", "4"):  # the other cases of *rok* have *let-* already
            years.update({"t_lemma": "léto", "gram/gender": "neut"})
        run.explain(years, f"{word(lex(english))} is the {word(node)} years")
    elif YEAR.fullmatch(lemma) and not month and not _is_date(node.parent) and (shape := _year_formeme(node)):
        is_later = node is not members(whole_coordination(node))[0]
        if not is_later:
            run.explain(_add_year(whole_coordination(node), shape, "pl" if node.flag("is_member") else "sg"), "a year")
        fix_formeme(node, "n:X")


@block("transfer.money", layer="t")
def money(node: Node, run: Run) -> None:
    """The currency is a word, and follows the amount: *$500* → *500 dolarů*."""
    currency = mapping("transfer_currencies").get(lex(source(node))["form"])
    amounts = [child for child in node.children if lex(source(members(child)[0]))["tag"] == "CD"]
    if currency and amounts:
        fix_lemma(node, currency, "N")
        for amount in members(amounts[0]):
            fix_formeme(amount, "adj:attr")
            if (short := SHORT_AMOUNT.fullmatch(lex(source(amount))["form"])) and not is_pinned(amount):
                fix_lemma(amount, "milion" if short[2] == "m" else "miliarda", "N")
                set_grammatemes(amount, gender="inan" if short[2] == "m" else "fem")
                add_node(amount, Choice(czech_number(short[1]), "C", "adj:attr")).move_before(amount)
        if node.precedes(amounts[0]):
            node.move_after(amounts[0].subtree()[-1])
        run.explain(node, f"{word(node)} follows its amount")


def _hyphenated(node: Node) -> list[Node]:
    """The words of the compound that starts at a node. A hyphen is a node, or sticks to the next word: *-old*."""
    parts = [node]
    while following := parts[-1].next:
        if joins_words(following) and following.next:
            parts.append(following.next)
        elif re.match("-[a-z]", following["t_lemma"]):
            parts.append(following)
        else:
            break
    return parts


def _counts(number: Node) -> bool:
    is_year = YEAR.fullmatch(number["t_lemma"]) and number.parent["gram/number"] != "pl"
    return (number.precedes(number.parent) and not is_year) or lex(number.parent)["tag"] == "$"


def _is_date(node: Node) -> bool:
    return node["t_lemma"] in ("rok", "léto", "jaro", "podzim", "zima", *words("czech_months"))


def _year_formeme(node: Node) -> str:
    """The formeme of the *rok* that a year needs, if it does. *2000 people* needs none."""
    english = source(node)
    if english["formeme"] == "adj:attr":
        return "" if _counts(english) else "n:z+2"
    return mapping("year_formemes").get(english["formeme"], "")


def _add_year(number: Node, shape: str, grammatical_number: str) -> Node:
    year = add_node(number.parent, Choice("rok", "N", shape))
    set_grammatemes(year, sempos="n.denot", gender="inan", number=grammatical_number)
    year.move_before(next(node for node in number.subtree() if node is number or node.flag("is_member")))
    take_place(year, number)
    for child in number.children:
        if not child.flag("is_member"):
            child.parent = year
    return year
