"""Long runs in the window: on a cluster, and with their results in the recovery log."""

import gc
import shutil
import subprocess
import sys
import weakref
from pathlib import Path
from subprocess import PIPE

from treeview.gui.background.tasks import chosen_cluster
from treeview.gui.debugger import documents
from treeview.io import abandoned

ROOT = Path(__file__).parents[3]
# In a process of its own: a garbage collection on one of Dask's threads could destroy a Qt object.
CLUSTER = """
import sys
from distributed import LocalCluster
loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
with LocalCluster(n_workers=1, processes=False, **loopback) as own:
    print(own.scheduler_address, flush=True)
    sys.stdin.read()
    print(own.scheduler.n_tasks)
"""


def snapshots(document):
    return [bundle.snapshot() for bundle in document]


def analyse(user):
    user.menu("Tools", "Analyse Document")
    user.wait()
    user.qtbot.waitUntil(lambda: len(user.workspace.document.journal.done) == 1)


def test_tasks_work_on_the_chosen_cluster(user, pair):
    user.launch(*pair)
    with subprocess.Popen([sys.executable, "-c", CLUSTER], stdin=PIPE, stdout=PIPE, text=True, cwd=ROOT) as cluster:
        address = cluster.stdout.readline().strip()
        user.expect(address)
        user.menu("Tools", "Cluster…")
        assert chosen_cluster() == address
        analyse(user)
        assert cluster.communicate()[0] == "1\n"
    assert [node["t_lemma"] for node in user.workspace.document[1].tree("cs", "t", "prague").nodes] == ["pes", "štěkat"]


def test_a_run_and_its_undoing_can_be_recovered(user, pair, tmp_path, monkeypatch):
    def recovered():
        """From a copy of the log, which no process holds."""
        shutil.copytree(tmp_path / "recovery", tmp_path / "left", dirs_exist_ok=True)
        with monkeypatch.context() as patch:
            patch.setenv("TREEVIEW_RECOVERY", str(tmp_path / "left"))
            log = abandoned()[0].restore()
            log.close()
        return log.document

    user.launch(*pair)
    before = snapshots(user.workspace.document)
    analyse(user)
    assert snapshots(recovered()) == snapshots(user.workspace.document) != before
    user.press("Ctrl+Z")
    document = recovered()
    assert (snapshots(document), len(document.journal.undone)) == (before, 1)


def test_the_collector_passes_over_a_long_run_only_while_its_document_is_open(user, pair, monkeypatch):
    class Cycle:
        def __init__(self):
            self.own = self

    monkeypatch.setattr(documents, "MANY", 0)
    user.launch(*pair)
    cycle = Cycle()
    analyse(user)
    garbage = weakref.ref(cycle)
    del cycle
    gc.collect()
    assert garbage()
    user.expect("Discard")
    user.press("Ctrl+W")
    user.qtbot.waitUntil(lambda: garbage() is None, timeout=20_000)
