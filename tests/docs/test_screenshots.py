"""The script that makes the manual's pictures."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_it_makes_exactly_the_pictures_that_the_pages_show(tmp_path):
    subprocess.run([sys.executable, ROOT / "docs" / "screenshots.py", tmp_path], check=True, timeout=200)
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    shown = {name for page in pages for name in re.findall(r"pictures/(.+?\.png)\)", page.read_text("utf-8"))}
    for folder in (tmp_path, ROOT / "docs" / "pictures"):
        assert {picture.name for picture in folder.iterdir()} == shown
