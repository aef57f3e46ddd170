"""The laptop's copy of each drive's manifest, for when the one on the drive is damaged."""

import contextlib
import re
from pathlib import Path

from fuss_tools.errors import FussError, WriteError, warn
from fuss_tools.files import paths
from fuss_tools.files.paths import saved_files_folder
from fuss_tools.files.reading import LARGEST_FILE
from fuss_tools.flashing.drives import CircuitPythonDrive, drive_at
from fuss_tools.flashing.manifest import Manifest, digest, parse_manifest

_SAVED_PAIR = re.compile(r'"([^"\\]{1,255})": ?"([\w-]{1,40})"')


def _place(root: Path) -> Path | None:
    drive = drive_at(root)
    if not (isinstance(drive, CircuitPythonDrive) and drive.identity.uid):
        return None
    return paths.data_folder() / "drives" / f"{digest(drive.identity.uid.encode())}.json"


def remember(root: Path, manifest: Manifest) -> None:
    try:
        if place := _place(root):
            paths.write_whole(place, manifest.encode())
    except WriteError as error:
        warn(f"no spare copy of the drive's manifest is kept: {error}")


def forget(root: Path) -> None:
    with contextlib.suppress(OSError):
        if place := _place(root):
            place.unlink()


def recall(root: Path) -> Manifest | None:
    with contextlib.suppress(OSError, FussError):
        if place := _place(root):
            return parse_manifest(place.read_bytes(), place)
    return None


def saved_in_remains(remains: bytes) -> dict[str, str]:
    """Where the owner's files went, as far as a damaged manifest still says."""
    text = remains[:LARGEST_FILE].decode(errors="replace")
    return dict(_SAVED_PAIR.findall(text.partition('"saved"')[2]))


def where_to_look() -> str:
    folders = sorted(folder.name for folder in saved_files_folder().glob("[!.]*"))
    if not folders:
        return "Files of yours that it moved are in saved-files on the computer that installed it"
    latest = ", ".join(folders[-3:])
    return f"Files of yours that it moved may be in {saved_files_folder()}, such as in {latest}"
