"""Where the project's own files are, in a checkout or installed, and where the user's go."""

import datetime
import hashlib
from pathlib import Path

import platformdirs

from fuss_tools.files.safe_writing import HOLDER_FILE, LOCK_FILE

_PACKAGE = Path(__file__).parents[1]


def _shipped(folder: str) -> Path:
    installed = _PACKAGE / f"bundled_{folder}"
    return installed if installed.is_dir() else _PACKAGE.parents[1] / folder


BOARDS = _shipped("boards")
ESTATES = BOARDS / "estates"
FIRMWARE_ROOT = _shipped("firmware")
STATE_SAVE, STATE_BOARDS = "nvm.bin", "boards"
STATE_FILES = STATE_SAVE, STATE_BOARDS, LOCK_FILE, HOLDER_FILE


def data_folder() -> Path:
    return platformdirs.user_data_path("fuss", appauthor=False)


def saved_files_folder() -> Path:
    return data_folder() / "saved-files"


def cache_folder() -> Path:
    return platformdirs.user_cache_path("fuss", appauthor=False)


def dated_name(content: bytes) -> str:
    """A name for a saved copy. It holds a hash of the content, so it never replaces another."""
    return f"{datetime.date.today()}-{digest(content, 10)}"


def digest(content: bytes, digits: int = 16) -> str:
    return hashlib.sha256(content).hexdigest()[:digits]
