"""The check that every output passes before its command starts work."""

import contextlib
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from fuss_tools.errors import FussError, WriteError
from fuss_tools.files.locks import one_writer, write_whole, writing

_STDOUT = Path("/dev/stdout")  # it may lead to a file, which this run has printed to


@dataclass(frozen=True)
class Kind:
    name: str  # as in "it is not a backup"
    recognises: Callable[[Path], bool]


@dataclass
class Guard:
    """Knows what one command reads and writes, each by the option that named it."""

    _protected: dict[Path, str] = field(default_factory=dict)
    _claims: dict[Path, tuple[Kind, str]] = field(default_factory=dict)

    def protect(self, path: Path, role: str) -> None:
        """Keep outputs off this file, or out of this folder. `role` is as in "read as --board"."""
        self._protected.setdefault(_real(path), role)

    def claim(self, path: Path, kind: Kind, option: str) -> None:
        self.check(path, kind, option)
        self._claims[path] = kind, option
        if not _is_stream(path):
            self.protect(path, f"written as {option}")

    @contextlib.contextmanager
    def replacing(self, path: Path) -> Iterator[None]:
        """A claimed file is checked again, since another run may have written it meanwhile."""
        with writing(path), one_writer(path):
            if not (_is_stream(path) or _is_same_file(path, _STDOUT)):
                _check_kind(path, *self._claims[path])
            yield

    def write(self, path: Path, content: bytes) -> None:
        with self.replacing(path):
            write_whole(path, content)

    def check(self, path: Path, kind: Kind, option: str) -> None:
        with writing(path):
            if _is_stream(path):
                return
            if path.is_dir():
                raise WriteError(path, f"it is a folder, and {option} takes a file")
            self.check_unused(path, option)
            _check_kind(path, kind, option)
            _check_writable(path)

    def check_folder(self, path: Path, option: str) -> None:
        with writing(path):
            if path.exists() and not path.is_dir():
                raise WriteError(path, f"it is a file, and {option} takes a folder")
            self.check_unused(path, option)
            _check_writable(path / "file")

    def check_unused(self, path: Path, option: str) -> None:
        real = _real(path)
        for protected, role in self._protected.items():
            if real.is_relative_to(protected) or _is_same_file(real, protected):
                raise FussError(f"{path} is {role}, so {option} needs another name")


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _is_stream(path: Path) -> bool:
    """Such as /dev/stdout, where nothing is replaced."""
    return path.is_char_device() or path.is_fifo() or path.is_socket()


def _is_same_file(first: Path, second: Path) -> bool:
    """Where case is ignored, two spellings can be one file."""
    try:
        return first.samefile(second)
    except OSError:
        return False


def _check_kind(path: Path, kind: Kind, option: str) -> None:
    if path.exists() and path.stat().st_size and not kind.recognises(path):
        raise FussError(
            f"{path} already exists and is not {kind.name}, so it is left as it is; "
            f"choose another name for {option}"
        )


def _check_writable(path: Path) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise WriteError(path, "it is read-only")
    folder = next(parent for parent in _real(path).parents if parent.exists())
    if not folder.is_dir():
        raise WriteError(path, "part of its path is not a folder")
    if not os.access(folder, os.W_OK):
        raise WriteError(path, f"the folder {folder} is read-only")
