import pytest

from treeview.model import Document
from treeview.translate import plans
from treeview.translate.debugging.timeline import record


@pytest.fixture(scope="session")
def run():
    """Record a translation or, given a draft, its correction."""

    def run(english, draft=""):
        bundle = Document().add_bundle()
        bundle.add_zone("en", sentence=english)
        if draft:
            bundle.add_zone("cs", "tst", sentence=draft)
        return record((plans.post_editing if draft else plans.translation)(bundle), bundle.snapshot())

    return run
