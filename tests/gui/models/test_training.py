"""Training from the window, and translating with the result."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from treeview.translate.models import BUNDLED


def train(user, folder, problems):
    """Fill in the dialog, which starts with the open treebank. Pressing Enter too early only gets a message."""

    def fill():
        dialog = QApplication.activeModalWidget()
        dialog.accept()
        problems.append(dialog.problem.text())
        dialog.output.field.setText(str(folder))
        dialog.accept()

    QTimer.singleShot(0, lambda: QTimer.singleShot(50, fill))
    user.menu("Tools", "Train Models…")


def test_the_open_treebank_trains_models_that_are_then_used(user, pair, tmp_path):
    pair[1].write_text(pair[1].read_text("utf-8").replace("pes", "čokl").replace("Psi", "Čokli"), "utf-8")
    user.launch(*pair)
    problems = []
    user.expect("Use Them")
    try:
        train(user, tmp_path / "mine", problems)
        user.wait()
        assert "folder" in problems[0] and "2 sentence pairs" in user.messages[-1]
        user.translate("Dogs bark.")
        user.press("End")
        assert user.czech.startswith("Čokl")
    finally:
        user.worker.choice = BUNDLED


def test_cancelling_makes_no_models(user, pair, tmp_path):
    user.launch(*pair)
    train(user, tmp_path / "mine", [])
    assert user.window.tasks
    user.menu("Run", "Cancel")
    assert not user.window.tasks and user.worker.choice == BUNDLED
    assert not (tmp_path / "mine" / "transfer").exists()
