"""Makes docs/screenshot.png: the window on the demo, in the middle of a translation."""

import os
import tempfile
import time
from pathlib import Path

from treeview.gui.startup import application

SENTENCE = 7


def main() -> None:
    app = application(needs_display=False)
    from treeview.gui.background.worker import Worker
    from treeview.gui.window import open_window

    def settle() -> None:
        until = time.monotonic() + 0.3
        while window.worker.jobs or time.monotonic() < until:
            app.processEvents()
            time.sleep(0.01)

    window = open_window(Worker(), [])
    window.resize(1600, 880)
    window.workspace.go_to(SENTENCE - 1)
    settle()
    window.commands["translate_this_sentence"].trigger()
    settle()
    workspace = window.workspace
    run = workspace.stepping
    assert run and not run.failure
    workspace.step_to([entry.name for entry in run.plan.scenario].index("synthesis.word_forms") + 1)
    workspace.select(run.bundle.tree("cs", "t", "tst").nodes[-1].id)
    settle()
    assert window.grab().save(str(Path(__file__).with_suffix(".png")))
    window.close()
    window.worker.cancel()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(TREEVIEW_RECOVERY=scratch, TREEVIEW_SETTINGS=scratch)
        main()
