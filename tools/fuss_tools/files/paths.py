"""Where the project's own files are, in a checkout or installed, and where the user's go."""

import contextlib
import datetime
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from fuss_tools.errors import WriteError
from fuss_tools.files.one_writer import beside, one_writer

_PACKAGE = Path(__file__).parents[1]


def _shipped(folder: str) -> Path:
    installed = _PACKAGE / f"bundled_{folder}"
    return installed if installed.is_dir() else _PACKAGE.parents[1] / folder


BOARDS = _shipped("boards")
FIRMWARE_ROOT = _shipped("firmware")
STATE_FILES = STATE_SAVE, STATE_BOARDS, STATE_LOCK, STATE_HOLDER = (
    "nvm.bin",
    "boards",
    ".lock",
    ".holder",
)


def data_folder() -> Path:
    return platformdirs.user_data_path("fuss", appauthor=False)


def saved_files_folder() -> Path:
    return data_folder() / "saved-files"


def cache_folder() -> Path:
    return platformdirs.user_cache_path("fuss", appauthor=False)


def write_whole(path: Path, content: bytes) -> None:
    """Write a file on the laptop so that it is either the old one or the new one, never a part."""
    with writing(path):
        if path.exists() and not path.is_file():  # /dev/stdout, or a folder that will be refused
            path.write_bytes(content)
            return
        draft = beside(path, "draft")
        with one_writer(path):
            draft.unlink(missing_ok=True)  # a killed run's
            try:
                with draft.open("xb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(os.path.realpath(path))
            finally:
                draft.unlink(missing_ok=True)


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """The system's error names a scratch file or none, so it is told again with this one."""
    try:
        yield
    except BrokenPipeError:
        raise
    except (FileExistsError, NotADirectoryError) as error:
        raise WriteError(path, "part of its path is not a folder") from error
    except OSError as error:
        raise WriteError(path, error.strerror or str(error)) from error


def dated_name(content: bytes) -> str:
    """For a copy that is kept. Named after its content too, so it never replaces another."""
    return f"{datetime.date.today()}-{hashlib.sha256(content).hexdigest()[:10]}"
