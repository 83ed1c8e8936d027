"""Asks the worker for advice on a sentence. It imports no Qt, since the worker imports it too."""

import json

from treeview.gui.background.jobs import Request, Result
from treeview.model import Bundle, Zone
from treeview.translate.block import Block, Run
from treeview.translate.prediction.advice import Advice, advise
from treeview.translate.scenario import Entry


class Consultation(Entry):
    """No scenario can list it: it writes only into the worker's copy, and the window applies nothing."""

    @property
    def block(self) -> Block:
        return Block(self.name, _write_advice, "", "")


def request(bundle: Bundle) -> Request:
    return Request((Consultation("Predicting attributes", next(iter(bundle.zones)), "advice"),), bundle.snapshot())


def received(result: Result) -> list[Advice]:
    return [Advice(*one) for step in result.steps for change in step.changes for one in json.loads(str(change.new))]


def _write_advice(zone: Zone, run: Run) -> None:
    zone["advice"] = json.dumps(advise(zone.bundle, run.models))
