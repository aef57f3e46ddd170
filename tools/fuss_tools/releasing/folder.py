"""The release's folder. An earlier release is known by its checksums, and only it is replaced."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from fuss_tools.files.paths import write_whole
from fuss_tools.outputs.guard import Guard, Kind

CHECKSUMS = "SHA256SUMS"

_ROW = re.compile(r"^([0-9a-f]{64})  (\w[\w.+-]*)$", re.MULTILINE)


def check_folder(folder: Path, names: Iterable[str], guard: Guard) -> None:
    """`names` are all that a release can have: a stranger by such a name would pass for ours."""
    earlier = _earlier_release(folder)
    kind = Kind("part of an earlier release", earlier.__contains__)
    guard.check_folder(folder, "--out")
    for path in (*earlier, *(folder / name for name in (*names, CHECKSUMS))):
        guard.check(path, kind, "--out")


def write_release(folder: Path, files: Mapping[str, bytes]) -> None:
    """In an order that leaves every file with its checksum, wherever it is cut short."""
    for path in _earlier_release(folder):
        path.unlink()
    rows = (f"{_checksum(content)}  {name}\n" for name, content in sorted(files.items()))
    for name, content in {CHECKSUMS: "".join(rows).encode(), **files}.items():
        write_whole(folder / name, content)


def strangers(folder: Path) -> list[str]:
    return sorted(path.name for path in set(folder.iterdir()) - set(_earlier_release(folder)))


def _earlier_release(folder: Path) -> list[Path]:
    """The files that are as the list says, and then the list."""
    listing = folder / CHECKSUMS
    rows = _ROW.findall(listing.read_text("utf-8", "replace")) if listing.is_file() else []
    if not any(name.startswith("fuss-") for _, name in rows):
        return []
    present = ((checksum, folder / name) for checksum, name in rows if (folder / name).is_file())
    return [*(path for known, path in present if _checksum(path.read_bytes()) == known), listing]


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
