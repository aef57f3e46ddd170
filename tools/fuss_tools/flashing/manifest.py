"""The record on the drive of which files are the game's, and where the user's were saved.

The computer keeps a spare copy for each drive, in case a power cut damages it.
"""

import contextlib
import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from fuss_tools.errors import FussError, WriteError, warn
from fuss_tools.files import paths
from fuss_tools.files.paths import digest
from fuss_tools.files.reading import LARGEST_FILE
from fuss_tools.files.safe_writing import write_whole
from fuss_tools.flashing.drives import drive_at

MANIFEST = "fuss_manifest.json"
FORMAT = 1

_SAVED_PAIR = re.compile(r'"([^"\\]{1,255})": ?"([\w-]{1,40})"')


@dataclass(frozen=True)
class Manifest:
    device: str = ""
    own_device_source: str = ""  # empty for a device that comes with the game
    finished: bool = True
    # Each file's digest. While an update is unfinished, it has the old one and the new.
    files: dict[str, list[str]] = field(default_factory=dict)
    saved: dict[str, str] = field(default_factory=dict)  # the folder that each file was saved in
    readable: bool = False

    def encode(self) -> bytes:
        table = {"format": FORMAT, **asdict(self)}
        return json.dumps(table, sort_keys=True, separators=(",", ":")).encode()


def parse_manifest(content: bytes, origin: Path) -> Manifest | None:
    """None if it is damaged."""
    try:
        table = json.loads(content) if len(content) <= LARGEST_FILE else None
    except (ValueError, RecursionError):
        return None
    match table:
        case {"format": int(version)} if version > FORMAT:
            raise FussError(f"{origin} was flashed by a newer release; update FUSS")
        case {
            "device": str(device),
            "own_device_source": str(source),
            "finished": bool(finished),
            "files": dict(files),
            "saved": dict(saved),
            **optional,
        } if all(map(_is_string_list, [*files.values(), list(saved.values())])):
            readable = optional.get("readable") is True
            return Manifest(device, source, finished, files, saved, readable)
    return None


def _is_string_list(values: Any) -> bool:
    return isinstance(values, list) and all(isinstance(value, str) for value in values)


def _spare_path(root: Path) -> Path | None:
    drive = drive_at(root)
    if not (drive and drive.uid):
        return None
    return paths.data_folder() / "drives" / f"{digest(drive.uid.encode())}.json"


def store_spare(root: Path, manifest: Manifest) -> None:
    try:
        if copy := _spare_path(root):
            write_whole(copy, manifest.encode())
    except WriteError as error:
        warn(f"no spare copy of the drive's manifest is kept: {error}")


def delete_spare(root: Path) -> None:
    with contextlib.suppress(OSError):
        if copy := _spare_path(root):
            copy.unlink()


def load_spare(root: Path) -> Manifest | None:
    with contextlib.suppress(OSError, FussError):
        if copy := _spare_path(root):
            return parse_manifest(copy.read_bytes(), copy)
    return None


def saved_in_damaged(damaged: bytes) -> dict[str, str]:
    """Where the user's files went, as far as a damaged manifest still says."""
    text = damaged[:LARGEST_FILE].decode(errors="replace")
    return dict(_SAVED_PAIR.findall(text.partition('"saved"')[2]))
