"""Blocks from a Python file that the user names. Nothing else in the product runs a user's code."""

import linecache
import os
import sys
import traceback
import types
from collections.abc import Iterable
from typing import NamedTuple

from treeview.errors import TreeviewError
from treeview.io import read_lines
from treeview.translate.block import Block, blocks
from treeview.translate.runner import in_words
from treeview.translate.scenario import forget_scenarios

MODULE = "user_blocks_"


class BlockFile(NamedTuple):
    """The text travels to the worker processes, so they run what was loaded, whatever the disk has by then."""

    path: str
    source: str


class BlockFileError(TreeviewError):
    """The file cannot be loaded. The blocks are as they were."""


_loaded: list[BlockFile] = []
_displaced: dict[str, Block] = {}  # bundled blocks whose names the user's have taken


def load_blocks(*paths: str | os.PathLike[str]) -> list[str]:
    """Run these files, in place of any earlier version of them, and return the names of the user's blocks."""
    files = {file.path: file for file in _loaded}
    for path in map(os.path.abspath, paths):
        files[path] = BlockFile(path, "\n".join(read_lines(path)) + "\n")
    _replace(list(files.values()))
    return list(user_blocks())


def loaded_files() -> tuple[BlockFile, ...]:
    return tuple(_loaded)


def use_files(files: Iterable[BlockFile]) -> None:
    """Have exactly these files loaded, as another process has them."""
    if list(files) != _loaded:
        _replace(list(files))


def user_blocks() -> dict[str, Block]:
    return {name: block for name, block in blocks().items() if _is_users(block)}


def _is_users(block: Block) -> bool:
    return block.function.__module__.startswith(MODULE)


def _replace(files: list[BlockFile]) -> None:
    registry = blocks()
    before = dict(registry)
    bundled = {name: block for name, block in registry.items() if not _is_users(block)} | _displaced
    registry.clear()
    registry.update(bundled)
    try:
        for number, file in enumerate(files):
            _execute(file, f"{MODULE}{number}")
    except BlockFileError:
        registry.clear()
        registry.update(before)
        raise
    _loaded[:] = files
    _displaced.clear()
    _displaced.update({name: block for name, block in bundled.items() if registry[name] is not block})
    forget_scenarios()


def _execute(file: BlockFile, name: str) -> None:
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = file.path
    linecache.cache[file.path] = len(file.source), None, file.source.splitlines(keepends=True), file.path
    try:
        exec(compile(file.source, file.path, "exec", dont_inherit=True), vars(module))
    except SyntaxError as error:
        raise BlockFileError(f"{error.filename or file.path}:{error.lineno or 1}: {error.msg}") from error
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file.path]
        raise BlockFileError(f"{file.path}:{lines[-1] if lines else 1}: {in_words(error)}") from error
    if not any(block.function.__module__ == name for block in blocks().values()):
        raise BlockFileError(f'{file.path}: it has no block; mark a function with @block("mine.name", layer="t")')
