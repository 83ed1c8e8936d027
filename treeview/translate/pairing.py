"""Which files of the input folders belong together, and what each output is called."""

from collections.abc import Callable, Sequence
from pathlib import Path

from treeview.io import FileError
from treeview.io.batches import treebank_files
from treeview.io.opening import natural_order, visible_files
from treeview.io.source import is_gzip_name
from treeview.translate.folders import Task


def folder_tasks(
    folders: Sequence[Path], output: Path, namesake: int, treebanks: bool, named: Callable[[Path], Path]
) -> list[Task]:
    """Files go together if their names agree, if need be without their suffixes: en/1.en and mt/1.cs.

    A file without a partner is given one that does not exist, and so fails by itself.
    """
    listings = [_listing(folder, output, treebanks) for folder in folders]
    are_stems_enough = all(len(set(map(_stem, listing))) == len(listing) for listing in listings)
    keyed = [{_stem(name) if are_stems_enough else name: name for name in listing} for listing in listings]
    groups = []
    for key in {key for names in keyed for key in names}:
        found = next(names[key] for names in keyed if key in names)
        groups.append([names.get(key, found) for names in keyed])
    return [
        Task(
            [folder / name for folder, name in zip(folders, group, strict=True)],
            output / named(group[namesake]),
            [path for listing, name in zip(listings, group, strict=True) for path in listing.get(name, ())],
        )
        for group in sorted(groups, key=lambda group: natural_order(group[namesake]))
    ]


def _listing(folder: Path, output: Path, treebanks: bool) -> dict[Path, list[Path]]:
    """By name within the folder, with the files that each brings along. Texts count where no treebank is."""
    inside, outside = folder.resolve(), output.resolve()
    if inside == outside:
        raise FileError(output, 0, "the outputs need a folder of their own")
    for documents in (treebank_files(folder) if treebanks else (), ([path] for path in visible_files(folder))):
        listing = {path.relative_to(folder): others for path, *others in documents}
        if outside.is_relative_to(inside):
            listing = {name: others for name, others in listing.items() if not (inside / name).is_relative_to(outside)}
        if listing:
            return listing
    raise FileError(folder, 0, "there are no files in it")


def _stem(name: Path) -> Path:
    return (name.with_suffix("") if is_gzip_name(name) else name).with_suffix("")
