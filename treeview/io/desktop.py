"""Adds Treeview to a Linux desktop's menu, as the program for treebank files."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from treeview.errors import TreeviewError
from treeview.io.errors import blaming
from treeview.resources import ICON

# A bare .a or .m is left to the libraries and programs that have those suffixes too.
FILE_TYPES = {
    "application/x-treex": ("Treex treebank", "*.treex *.treex.gz"),
    "text/x-conllu": ("CoNLL-U treebank", "*.conllu *.conllu.gz *.conllup *.cupt"),
    "application/x-pml": ("PML treebank", "*.pml *.t.gz *.a.gz *.m.gz"),
}


def install(remove: bool = False) -> list[Path]:
    """For this user alone. Returns the files that were written, or removed."""
    import platformdirs

    if sys.platform in ("win32", "darwin"):
        raise TreeviewError("Desktop entries are for Linux. Here, open a file with the treeview program to link them.")
    home = platformdirs.user_data_path()
    contents = {
        home / "applications" / "treeview.desktop": _entry(),
        home / "mime" / "packages" / "treeview.xml": _file_types(),
        home / "icons" / "hicolor" / "scalable" / "apps" / "treeview.svg": ICON.read_text("utf-8"),
    }
    for path, text in contents.items():
        with blaming(path):
            if remove:
                path.unlink(missing_ok=True)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, "utf-8")
    for program, folder in (("update-mime-database", "mime"), ("update-desktop-database", "applications")):
        if shutil.which(program):
            subprocess.run([program, home / folder], check=False, capture_output=True)
    return list(contents)


def _entry() -> str:
    # The specification has its arguments quoted first, and then the whole value escaped.
    python = re.sub(r'["`$\\]', r"\\\g<0>", sys.executable).replace("\\", "\\\\").replace("%", "%%")
    return f"""[Desktop Entry]
Type=Application
Name=Treeview
Comment=View and edit Prague-style parallel treebanks
Exec="{python}" -m treeview %F
Icon=treeview
Categories=Education;Languages;
MimeType={";".join(FILE_TYPES)};
"""


def _file_types() -> str:
    lines = ['<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">']
    for name, (title, patterns) in FILE_TYPES.items():
        globs = "".join(f'<glob pattern="{pattern}"/>' for pattern in patterns.split())
        lines.append(f'  <mime-type type="{name}"><comment>{title}</comment><icon name="treeview"/>{globs}</mime-type>')
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *lines, "</mime-info>\n"])
