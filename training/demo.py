"""Annotate the demo's sentence pairs with the program's own pipeline."""

from pathlib import Path

from treeview.io import new_document, read_lines
from treeview.resources import DEMO
from treeview.translate.completion import completion
from treeview.translate.runner import run_scenario


def main() -> None:
    document = new_document()
    for line in read_lines(Path(__file__).with_suffix(".tsv"))[1:]:
        selector, english, czech, note = line.split("\t")
        bundle = document.add_bundle()
        bundle["note"] = note
        bundle.add_zone("en", sentence=english)
        bundle.add_zone("cs", selector.strip("-"), sentence=czech)
        for failure in run_scenario(completion(bundle), bundle).failures:
            raise SystemExit(failure.traceback)
    document.save(DEMO, overwrite=True)


if __name__ == "__main__":
    main()
