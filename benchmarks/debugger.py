"""How quickly the debugger steps, reruns and translates sentences of 25 words. Times include the paint."""

from __future__ import annotations

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from treeview.gui.startup import application

if TYPE_CHECKING:
    from treeview.gui.window import MainWindow

SENTENCES = (
    "The old teacher said on Monday that his students did not want to read the long books which he had bought "
    "for them in Prague.",
    "After a long meeting the government decided that the new bridge over the river would not be built before the "
    "end of the next year.",
    "Many people who live in small villages must travel to the city every morning, because they cannot find any good "
    "work near their own homes.",
    "The company announced last week that it had sold two of its factories and would use the money to pay its debts "
    "to the banks.",
    "When the children came back from the mountains, their mother cooked a big dinner and asked them what they had "
    "seen during the long holiday.",
    "Doctors at the local hospital warn that the number of patients has grown quickly since the winter and that they "
    "will soon need more beds.",
)


class Clock:
    def __init__(self, window: MainWindow) -> None:
        self.window = window
        self.times: dict[str, list[tuple[float, float]]] = {}

    def time(self, what: str, *actions: Callable[[], object]) -> None:
        """Until the worker is done and the result is painted."""
        app, wall, processor = application(), time.perf_counter(), time.process_time()
        for action in actions:
            action()
        while self.window.worker.jobs:
            app.processEvents()
            time.sleep(0.001)
        app.processEvents()
        self.times.setdefault(what, []).append((time.perf_counter() - wall, time.process_time() - processor))

    def report(self) -> None:
        print(f"{'milliseconds':<36}{'median':>8}{'95%':>8}{'worst':>8}{'n':>5}   the window's CPU: median, worst")
        for what, pairs in self.times.items():
            walls, used = (sorted(1000 * seconds for seconds in column) for column in zip(*pairs, strict=True))
            figures = statistics.median(walls), walls[int(0.95 * len(walls))], walls[-1]
            processor = f"{statistics.median(used):8.1f}{used[-1]:8.1f}"
            print(f"{what:<36}{''.join(f'{one:8.1f}' for one in figures)}{len(walls):5}{processor}")


def measure(window: MainWindow) -> Clock:
    from treeview.translate.debugging.candidates import candidates

    clock, commands = Clock(window), window.commands
    for number, sentence in enumerate(SENTENCES):
        window.entry_bar.english.setText(sentence)
        what = "later translations" if number else "first translation, models not loaded"
        clock.time(what, commands["translate_typed"].trigger, commands["to_the_end"].trigger)
        workspace = window.workspace
        run = workspace.stepping
        assert run and run.position == run.length
        for name in ("step_back", "step_forward"):
            for _ in range(run.length):
                clock.time(name.replace("_", " "), commands[name].trigger)
        nodes = [node for node in run.bundle.tree("cs", "t", "tst").nodes if len(candidates(node, "t_lemma")) > 1]
        for node in [node for node in nodes if node["mlayer_pos"] == "N"][:3]:
            other = next(one.value for one in candidates(node, "t_lemma") if one.value != node["t_lemma"])
            clock.time("rerun from transfer", partial(workspace.set_attribute, node.id, "t_lemma", other))
            assert run.position == run.length and run.version.before
            flipped = "sg" if node["gram/number"] == "pl" else "pl"
            clock.time("rerun from synthesis", partial(workspace.set_attribute, node.id, "gram/number", flipped))
    return clock


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TREEVIEW_RECOVERY"] = os.environ["TREEVIEW_SETTINGS"] = folder
        app = application()
        from treeview.gui.background.worker import Worker
        from treeview.gui.window import open_window

        window = open_window(Worker(), [])
        window.resize(1600, 1000)
        app.processEvents()
        measure(window).report()
        for workspace in window.workspaces:
            workspace.close()
        window.worker.cancel()


if __name__ == "__main__":
    main()
