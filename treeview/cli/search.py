"""Find sentences by their words, or nodes by a pattern in Grew's syntax. The exit status is 0 also with no hits.

examples:
  treeview search 'pattern { V [upos=VERB]; V -[obj]-> O; O << V }' cs_pud.conllu --count
  treeview search 'pattern { E [formeme=n:of+X]; C [formeme<>n:2]; E -[@align]-> C }' czeng/ --group C.formeme
  treeview search 'pattern { X [lemma=být, upos=VERB] }' cs.conllu --set X.upos=AUX -o fixed.conllu
"""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from treeview.cli.inputs import add_language, print_notes, save_copy
from treeview.cli.options import add_jobs
from treeview.errors import TreeviewError

if TYPE_CHECKING:
    from treeview.corpus.search.query import Query
    from treeview.corpus.search.scanning import Hit, Unreadable
    from treeview.parallel import Progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", metavar="QUERY", help="a pattern, or plain words")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="files or folders, each searched by itself")
    parser.add_argument("--count", action="store_true", help="print only the number of matches")
    parser.add_argument("--group", default="", metavar="X.KEY,…", help="print the number of matches for each value")
    parser.add_argument("--csv", type=Path, metavar="OUT.csv", help="write the hits as a table")
    parser.add_argument("--set", action="append", default=[], metavar="X.KEY=VALUE", help="on every hit; needs -o")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="where the changed file goes; may be FILE")
    add_language(parser)
    add_jobs(parser, cluster=False)


def run(arguments: argparse.Namespace) -> int:
    from treeview.cli.progress import followed, tell
    from treeview.corpus.search.results import hit_rows
    from treeview.corpus.search.scanning import Hit, Unreadable, split_keys
    from treeview.io.tables import write_csv
    from treeview.outputs import check_product

    query = _parsed(arguments.query)
    keys, status = split_keys(arguments.group, query), 0
    if bool(arguments.set) != bool(arguments.output) or (arguments.set and len(arguments.files) > 1):
        raise TreeviewError("--set and -o go together, and take one file or folder")
    check_product(arguments.csv, arguments.files)
    counts, kept = Counter[tuple[str, ...]](), dict[Path, list[Hit]]()
    prints = not (arguments.count or keys or arguments.csv or arguments.set)
    for path, found in followed(_found(arguments, query, keys), prints):
        if isinstance(found, Unreadable):
            tell(f"treeview: {found.error}")
            status = 1
            continue
        counts[found.values] += 1
        if arguments.csv or arguments.set:
            kept.setdefault(path, []).append(found)
        elif prints:
            words = " ".join(map("=".join, zip(query.variables, found.words, strict=False)))
            print(f"{path}:{found.sentence + 1}\t{found.sentence_id}\t{words}\t{found.text}")
    if arguments.count:
        print(counts.total())
    elif keys:
        for values, count in counts.most_common():
            print(count, *values, sep="\t")
    if arguments.csv:
        [header] = hit_rows([], query, keys)
        rows = ([path, *row] for path, hits in kept.items() for row in list(hit_rows(hits, query, keys))[1:])
        write_csv([["file", *header], *([str(row[0]), *row[1:]] for row in rows)], arguments.csv)
    if arguments.set:
        _replace(arguments, query, kept.get(arguments.files[0], []))
    return status


def _found(
    arguments: argparse.Namespace, query: Query, keys: list[str]
) -> Iterator[tuple[Path, Hit | Unreadable] | Progress]:
    from treeview.corpus.search.scanning import scan, scan_files
    from treeview.io import Portable
    from treeview.io.batches import each_file
    from treeview.parallel import Progress

    for named in arguments.files:
        paths = [named] if arguments.set else each_file(named)  # a replacement is made in one document
        if len(paths) > 1:
            yield from scan_files(paths, arguments.language, query, keys, arguments.jobs)
            continue
        for event in scan(Portable.at(*paths, language=arguments.language), query, keys, arguments.jobs):
            yield event if isinstance(event, Progress) else (paths[0], event)


def _parsed(text: str) -> Query:
    from treeview.corpus.search.grammar import parse_query
    from treeview.corpus.search.query import QueryError

    try:
        return parse_query(text)
    except QueryError as error:
        line = text.split("\n")[error.line - 1].replace("\t", " ")[: error.column + 80]
        start = max(error.column - 80, 0)
        raise TreeviewError(f"{error}\n  {line[start:]}\n  {'^':>{error.column - start}}") from None


def _replace(arguments: argparse.Namespace, query: Query, hits: list[Hit]) -> None:
    from treeview.corpus.search.results import replace
    from treeview.io import load

    if not all("=" in setting for setting in arguments.set):
        raise TreeviewError("--set is written X.KEY=VALUE")
    document = load(arguments.files[0], language=arguments.language)
    count = replace(document, query, hits, dict(setting.split("=", 1) for setting in arguments.set))
    save_copy(document, arguments.output)
    print_notes([f"replaced in {count:,} {'hit' if count == 1 else 'hits'}"])
