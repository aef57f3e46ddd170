"""Copies, in the user's data folder, of files that the game pushed off a drive."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from fuss_tools.files import paths
from fuss_tools.flashing.manifest import digest
from fuss_tools.flashing.volume import Volume


def folder_for(volume: Volume, files: Iterable[str]) -> Path:
    listing = [(path, digest(volume.read(path))) for path in sorted(files)]
    return paths.saved_files_folder() / paths.dated_name(repr(listing).encode())


def save_files(volume: Volume, files: Collection[str], folder: Path) -> None:
    for path in files:
        paths.write_whole(folder / volume.spelling(path), volume.read(path))


def saved_copy(path: str, folder_name: str) -> Path | None:
    """Both names come from the drive, so they are only compared with what is really here."""
    if not re.fullmatch(r"[\w-]{1,40}", folder_name):
        return None
    folder = paths.saved_files_folder() / folder_name
    for copy in folder.rglob("*"):
        if copy.relative_to(folder).as_posix().lower() == path and copy.is_file():
            return copy
    return None
