import re
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[1] / "docs" / "translation.md"
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_translation_examples_run(example):
    assert "assert" in example
    exec(example, {})
