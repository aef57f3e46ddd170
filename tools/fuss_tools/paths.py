"""Where the project's own files are, in a checkout or installed, and where the user's go."""

import os
import tempfile
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent


def _shipped(folder: str) -> Path:
    installed = _PACKAGE / f"bundled_{folder}"
    return installed if installed.is_dir() else _PACKAGE.parents[1] / folder


BOARDS = _shipped("boards")
FIRMWARE_ROOT = _shipped("firmware")


def data_folder() -> Path:
    return platformdirs.user_data_path("fuss", appauthor=False)


def cache_folder() -> Path:
    return platformdirs.user_cache_path("fuss", appauthor=False)


def write_whole(path: Path, content: bytes) -> None:
    """Write a file on the laptop so that it is either the old one or the new one, never a part."""
    if path.exists() and not path.is_file():  # /dev/stdout, or a folder that will be refused
        path.write_bytes(content)
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".fuss-") as scratch:
        draft = Path(scratch, "draft")
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
