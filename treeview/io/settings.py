"""What is remembered between launches: a JSON file for each topic, so that two windows rarely write the same one."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from treeview.io.atomic import atomic_output
from treeview.io.errors import blaming

VERSION = 1
FOLDER_VARIABLE = "TREEVIEW_SETTINGS"


def settings_folder() -> Path:
    import platformdirs

    return Path(os.environ.get(FOLDER_VARIABLE) or platformdirs.user_config_path("treeview", False))


def recall(topic: str) -> dict[str, Any]:
    """Empty if nothing is stored, or if it cannot be read."""
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        return dict(json.loads((settings_folder() / f"{topic}.json").read_bytes())[topic])
    return {}


def remember(topic: str, values: dict[str, Any]) -> None:
    """Replace what is stored. Raises FileError."""
    path = settings_folder() / f"{topic}.json"
    with blaming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_output(path) as file:
        file.write(json.dumps({"version": VERSION, topic: values}, indent=1, ensure_ascii=False).encode())
