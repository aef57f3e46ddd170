"""Copies on the computer: of files that an update replaces, and of each drive's manifest."""

import contextlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from fuss_tools.errors import FussError, WriteError, warn
from fuss_tools.files import paths
from fuss_tools.files.paths import saved_files_folder
from fuss_tools.files.reading import LARGEST_FILE
from fuss_tools.files.safe_writing import write_whole
from fuss_tools.flashing.drives import CircuitPythonDrive, drive_at
from fuss_tools.flashing.manifest import Manifest, digest, parse_manifest
from fuss_tools.flashing.volume import Volume

_SAVED_PAIR = re.compile(r'"([^"\\]{1,255})": ?"([\w-]{1,40})"')


def _manifest_copy(root: Path) -> Path | None:
    drive = drive_at(root)
    if not (isinstance(drive, CircuitPythonDrive) and drive.identity.uid):
        return None
    return paths.data_folder() / "drives" / f"{digest(drive.identity.uid.encode())}.json"


def store_manifest(root: Path, manifest: Manifest) -> None:
    try:
        if copy := _manifest_copy(root):
            write_whole(copy, manifest.encode())
    except WriteError as error:
        warn(f"no spare copy of the drive's manifest is kept: {error}")


def delete_manifest(root: Path) -> None:
    with contextlib.suppress(OSError):
        if copy := _manifest_copy(root):
            copy.unlink()


def load_manifest(root: Path) -> Manifest | None:
    with contextlib.suppress(OSError, FussError):
        if copy := _manifest_copy(root):
            return parse_manifest(copy.read_bytes(), copy)
    return None


def saved_in_damaged(damaged: bytes) -> dict[str, str]:
    """Where the user's files went, as far as a damaged manifest still says."""
    text = damaged[:LARGEST_FILE].decode(errors="replace")
    return dict(_SAVED_PAIR.findall(text.partition('"saved"')[2]))


def where_to_look() -> str:
    folders = sorted(folder.name for folder in saved_files_folder().glob("[!.]*"))
    if not folders:
        return "Files of yours that it moved are in saved-files on the computer that installed it"
    latest = ", ".join(folders[-3:])
    return f"Files of yours that it moved may be in {saved_files_folder()}, such as in {latest}"


@dataclass(frozen=True)
class SavedFiles:
    """Files from a drive, to be copied into a folder of their own."""

    contents: dict[str, bytes]
    folder: Path

    @classmethod
    def of(cls, volume: Volume, files: Iterable[str]) -> Self:
        contents = {volume.real_name(path): volume.read(path) for path in sorted(files)}
        return cls(contents, saved_files_folder() / paths.dated_name(repr(contents).encode()))

    def write(self) -> None:
        for path, content in self.contents.items():
            write_whole(self.folder / path, content)


def find_saved_file(path: str, folder_name: str) -> Path | None:
    """Both names come from the drive and cannot be trusted, so no path is built from `path`."""
    if not re.fullmatch(r"[\w-]{1,40}", folder_name):
        return None
    folder = saved_files_folder() / folder_name
    for copy in folder.rglob("*"):
        if copy.relative_to(folder).as_posix().lower() == path and copy.is_file():
            return copy
    return None
