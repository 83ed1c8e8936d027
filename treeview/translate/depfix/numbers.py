"""Numbers, dates and sums of money that were left as English writes them."""

import re

from treeview.model import Node, Zone
from treeview.resources import words
from treeview.translate.block import Run, block
from treeview.translate.depfix.confidence import UNFITTED
from treeview.translate.depfix.edits import delete, move_after, spell
from treeview.translate.depfix.firing import fix
from treeview.translate.depfix.guards import counterpart, lower, of
from treeview.translate.depfix.tokens import source_tree
from treeview.translate.syntax import word

THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
DECIMAL = re.compile(r"\d+\.(?!\d{3}$)\d+")  # before three digits, the stop may separate thousands
DAY = re.compile(r"[12]?[1-9]|[123]0|31")
CURRENCIES = {"$": ("dolar", "dolarů", "I"), "£": ("libra", "liber", "F"), "€": ("euro", "eur", "N")}
MAGNITUDES = ("tisíc", "milion", "milión", "miliarda", "bilion")


@block("depfix.number_format")
def number_format(zone: Zone, run: Run, source: str) -> None:
    """Write numbers in the Czech way: *19.66* → *19,66*, *31,200* → *31 200*."""
    given = {node["form"]: node for node in source_tree(zone, source).nodes}
    for node in zone.trees["a"].nodes:
        if not (node.exists and node["form"][:1].isdigit()):
            continue
        parts = _number(node)
        text = "".join(part["form"] for part in parts)
        grouped = text if text in given else text.replace(".", ",")
        if grouped in given and THOUSANDS.fullmatch(grouped):
            new, reason = grouped.replace(",", " ").replace(".", ","), "Czech separates thousands by a space"
        elif text in given and DECIMAL.fullmatch(text) and not _is_label(given[text]):
            new, reason = text.replace(".", ","), "Czech has a decimal comma"
        else:
            continue
        cues = {"thousands": " " in new, "grouped by stops": grouped != text}
        fix(node, run, reason, [spell(node, new), *map(delete, reversed(parts[1:]))], cues=cues)


@block("depfix.date_format", layer="a")
def date_format(node: Node, run: Run) -> None:
    """The day of a month is an ordinal number: *4 listopadu* → *4. listopadu*."""
    month, english = node.next, counterpart(node)
    if not (DAY.fullmatch(node["form"]) and month and month["lemma"] in words("czech_months") and english):
        return
    is_date = (theirs := counterpart(month)) is not None and theirs in (english.previous, english.next)
    if is_date and of(month, "case") == "2" and not (node.previous and node.previous.flag("no_space_after")):
        reason = f"the day of {word(month)} is an ordinal number, and takes a full stop"
        fix(node, run, reason, [spell(node, node["form"] + ".")], confidence=UNFITTED)


@block("depfix.currency", layer="a")
def currency(node: Node, run: Run) -> None:
    """The currency follows the sum: *$ 100 milionů* → *100 milionů dolarů*."""
    if node["form"] not in CURRENCIES or not (node.next and node.next["form"][0].isdigit()):
        return
    if node.previous and (node.previous["form"][0].isdigit() or node.previous.flag("no_space_after")):
        return
    last = _number(node.next)[-1]
    while last.next and (last.next["lemma"] in MAGNITUDES or re.fullmatch(r"\d{3}", last.next["form"])):
        last = last.next
    lemma, plural, gender = CURRENCIES[node["form"]]
    if last.flag("no_space_after") and last.next and last.next["form"] not in tuple(".,;:)"):
        return  # *$5m*, *$5-10*
    is_many = last["lemma"] in MAGNITUDES or (last["form"].isdecimal() and int(last["form"]) not in range(1, 5))
    if not is_many or (last.next and last.next["lemma"] in (lemma, node["form"])):
        return
    if fix(node, run, "the currency follows the sum", [spell(node, plural), *move_after([node], last)]):
        node.update({"lemma": lemma, "tag": f"NN{gender}P2-----A----"})


@block("depfix.milliard", layer="a")
def milliard(node: Node, run: Run) -> None:
    """A thousand million has a name in Czech: *14 tisíc milionů* → *14 miliard*."""
    count, million = node.previous, node.next
    if not (lower(node) == "tisíc" and million and lower(million) in ("milionů", "miliónů")):
        return
    edits, reason = [spell(million, "miliard"), delete(node)], "a thousand million is “miliarda”"
    if count and of(count, "pos") == "C" and fix(million, run, reason, edits, confidence=UNFITTED):
        million.update({"lemma": "miliarda", "tag": "NNFP2-----A----"})


def _number(start: Node) -> list[Node]:
    """The tokenizer may have split a number at a comma or a full stop."""
    parts = [start]
    while (mark := parts[-1].next) and mark["form"] in (",", ".") and mark.next and mark.next["form"][0].isdigit():
        if not (parts[-1].flag("no_space_after") and mark.flag("no_space_after")):
            break
        parts += [mark, mark.next]
    return parts


def _is_label(english: Node) -> bool:
    """A version, a section or a time of day keeps its full stop: *Android 2.1*, *at 9.30*."""
    before, after = english.previous, english.next
    is_named = before is not None and before["tag"].startswith("NN") and not before["form"].isupper()
    is_time = bool(re.fullmatch(r"[012]?\d\.[0-5][05]", english["form"])) and (
        bool(before and lower(before) in ("at", "until"))
        or bool(after and lower(after)[:2] in ("am", "pm", "a.", "p."))
    )
    return is_named or is_time or before is None
