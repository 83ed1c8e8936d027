"""Starting the window, and what is said where it cannot start."""

import os
import subprocess
import sys

import pytest

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt brings all that it needs")


@pytest.fixture
def start(tmp_path):
    def start(preparation="", *words, **variables):
        environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and "QT_" not in key}
        environment |= {"TREEVIEW_RECOVERY": str(tmp_path), **variables}
        script = f"import sys\n{preparation}\nfrom treeview.cli import main\nsys.exit(main())"
        command = [sys.executable, "-c", script, *words]
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)

    return start


def test_the_window_translates_and_quits_without_importing_the_models(start):
    drive = """
from PySide6.QtCore import QTimer
from treeview.gui.startup import application
from treeview.gui.window import MainWindow

def drive():
    [window] = (widget for widget in app.topLevelWidgets() if isinstance(widget, MainWindow))
    run = window.workspace.stepping
    if not run:
        window.commands["translate_this_sentence"].trigger()
    elif run.outcomes:
        print(window.workspace.title, sorted({"numpy", "onnxruntime", "tokenizers"} & set(sys.modules)))
        timer.stop()  # or it could fire once more before the loop ends
        window.close()

app, timer = application(), QTimer(interval=50)
timer.timeout.connect(drive)
timer.start()
"""
    done = start(drive, QT_QPA_PLATFORM="offscreen")
    assert (done.returncode, done.stdout) == (0, "Demo []\n")
    assert "Traceback" not in done.stderr


def test_help_needs_no_qt(start):
    done = start("sys.modules['PySide6'] = None", "--help")
    assert done.returncode == 0 and "render" in done.stdout


@on_linux
def test_without_a_display_it_points_to_render(start):
    done = start()
    assert done.returncode == 1
    assert "no display" in done.stderr and "treeview render" in done.stderr and "Traceback" not in done.stderr


@on_linux
def test_a_platform_that_cannot_start_is_a_message_and_no_abort(start):
    done = start(QT_QPA_PLATFORM="absent")
    assert done.returncode == 1 and "Qt cannot start" in done.stderr


@on_linux
@pytest.mark.parametrize("library", ["libEGL.so.1", "libxcb-icccm.so.4"])
def test_a_library_that_does_not_load_is_named_with_the_packages(start, tmp_path, library):
    (tmp_path / library).touch()  # found before the system's own, and unusable
    done = start(LD_LIBRARY_PATH=str(tmp_path), DISPLAY=str(tmp_path / "display"))
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert all(word in done.stderr for word in (".so.", "apt install", "libegl1", "libxcb-icccm4"))
