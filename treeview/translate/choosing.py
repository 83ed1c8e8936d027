"""Checks a choice of models before any work begins, so that a mistyped path is not reported for every sentence."""

import os
from pathlib import Path

from treeview.errors import TreeviewError
from treeview.io import settings
from treeview.io.languages import language_in_name
from treeview.resources import MODELS, mapping
from treeview.translate.models import ModelChoice, chosen_models


def udpipe_language(path: str) -> str:
    """From a name such as czech-pdt-ud-2.5.udpipe or de.udpipe."""
    name = Path(path).name.lower()
    named = (code for code, language in mapping("languages").items() if name.startswith(f"{language.lower()}-"))
    if language := next(named, "") or language_in_name(Path(path)):
        return language
    raise TreeviewError(
        f"{path}: the name does not tell the model's language; choose it, or write de={Path(path).name}"
    )


def checked(choice: ModelChoice) -> ModelChoice:
    for file in filter(None, (choice.morphodita, *(path for _, path in choice.udpipe))):
        if not os.path.isfile(file):
            raise TreeviewError(f"{file}: there is no such model file")
    ours = (folder.name for folder in MODELS.iterdir())
    if choice.trained and not any(os.path.isdir(os.path.join(choice.trained, name)) for name in ours):
        raise TreeviewError(f"{choice.trained}: this is not a folder of models made by treeview train")
    if choice.morphodita:
        _ = chosen_models(choice).generator  # refuses a file that is no dictionary
    return choice


def remember_choice(choice: ModelChoice) -> None:
    """For the window's next launch. Commands and Python calls use only what they are given."""
    settings.remember("models", choice._asdict() | {"udpipe": dict(choice.udpipe)})


def remembered_choice() -> ModelChoice:
    stored = settings.recall("models")
    udpipe = stored.get("udpipe")
    pairs = tuple((language, str(path)) for language, path in udpipe.items()) if isinstance(udpipe, dict) else ()
    return ModelChoice(str(stored.get("trained", "")), pairs, str(stored.get("morphodita", "")))
