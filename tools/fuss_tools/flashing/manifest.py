"""The record on the drive of which files are the game's, and where the user's were saved."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from fuss_tools.errors import FussError
from fuss_tools.files.reading import LARGEST_FILE

MANIFEST = "fuss_manifest.json"
FORMAT = 1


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


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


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
            return Manifest(
                device, source, finished, files, saved, optional.get("readable") is True
            )
    return None


def _is_string_list(values: Any) -> bool:
    return isinstance(values, list) and all(isinstance(value, str) for value in values)
