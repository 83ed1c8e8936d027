from concurrent.futures import wait

import pytest

from treeview.corpus import sharing


@pytest.fixture
def helped(monkeypatch):
    """With several jobs, the first shares go to another process however little work there is."""
    start = sharing._Helpers.start

    def start_and_wait(helpers, *arguments):
        start(helpers, *arguments)
        wait(helpers.openings)

    monkeypatch.setattr(sharing, "ALONE", 0)
    monkeypatch.setattr(sharing, "FIRST_SHARE", 1)
    monkeypatch.setattr(sharing, "LITTLE", 0)
    monkeypatch.setattr(sharing._Helpers, "start", start_and_wait)
