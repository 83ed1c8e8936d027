import shutil
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def samples(tmp_path):
    """A copy of the sample files that a test may change."""
    return shutil.copytree(SAMPLES, tmp_path / "samples")


@pytest.fixture(autouse=True)
def recovery_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TREEVIEW_RECOVERY", str(tmp_path / "recovery"))
    return tmp_path / "recovery"
