"""Every Python example of the manual that asserts something is run, in an empty folder."""

import re
from pathlib import Path

import pytest

EXAMPLES = {
    f"{page.stem}-{number}": example
    for page in sorted((Path(__file__).parents[1] / "docs").glob("*.md"))
    for number, example in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S), 1)
    if "assert" in example
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(EXAMPLES[name], {})
