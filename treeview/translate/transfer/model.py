"""What `treeview train` learns about transfer."""

from pathlib import Path

from treeview.translate.transfer.counts import Counts
from treeview.translate.transfer.maxent import Maxent


class TransferModel:
    def __init__(self, folder: Path) -> None:
        self.lemmas = Maxent(folder / "lemmas")
        self.formemes = Maxent(folder / "formemes")
        self.names = Maxent(folder / "names")
        self.verb_forms = Maxent(folder / "verb_forms")
        self.order = Maxent(folder / "order")
        self.valency = Counts(folder / "valency")
        self.grammatemes = Counts(folder / "grammatemes")
        self.phrases = Counts(folder / "phrases")
        self.expansions = Counts(folder / "expansions")
