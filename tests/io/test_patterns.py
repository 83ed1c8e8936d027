from pathlib import Path

import treeview


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, as in Debian 12, matches those wrongly. `(?>(?:x)*)` means the same and works."""
    sources = Path(treeview.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if any(bad in path.read_text("utf-8") for bad in (")*+", ")++"))] == []
