from itertools import count

from treeview.io import load


def test_a_task_streams_its_results(user):
    found = []
    user.launch().start_task("Counting", range, 3).found.connect(found.extend)
    user.wait()
    assert found == [0, 1, 2]


def test_an_endless_task_can_be_cancelled(user):
    task = user.launch().start_task("Counting", count)
    with user.qtbot.waitSignal(task.found, timeout=60_000):
        assert user.window.progress.label.text() == "Counting…"
    user.button("Cancel")
    assert task.problem == "Cancelled"


def test_a_task_that_fails_says_why(user, tmp_path):
    user.expect("OK")
    user.launch().start_task("Reading", load, tmp_path / "missing.conllu")
    user.qtbot.waitUntil(lambda: bool(user.messages), timeout=60_000)
    assert "missing.conllu" in user.messages[0]
