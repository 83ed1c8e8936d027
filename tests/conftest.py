import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("TREEVIEW_SETTINGS", str(tmp_path / ".settings"))


@pytest.fixture(scope="session")
def shared():
    """The reference data beside the checkout; tests that need it skip where it is absent."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("../shared is absent")
    return folder


@pytest.fixture
def no_user_blocks():
    """Blocks that a test loads go with it."""
    from treeview.translate.debugging.user_blocks import use_files

    yield
    use_files(())
