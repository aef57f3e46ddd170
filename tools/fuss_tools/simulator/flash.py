"""The chip's two kinds of storage: the `nvm` sector, and the CIRCUITPY drive."""

import errno
import io
import posixpath
import stat
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Self

from fuss_tools.saves.reading import SAVE_SIZE


class Nvm:
    """`microcontroller.nvm`. A write onto anything but erased bytes erases the whole sector."""

    def __init__(self, content: bytes) -> None:
        self.content = content
        self.erases = 0
        # Called after each write, with the content before it and whether it needed an erase.
        self.listeners: list[Callable[[bytes, bool], None]] = []

    def __getitem__(self, index: slice) -> bytearray:
        start, stop = _span(index)
        return bytearray(self.content[start:stop])

    def __setitem__(self, index: slice, data: Any) -> None:
        start, stop = _span(index)
        if not isinstance(data, bytes | bytearray | memoryview):
            raise NotImplementedError("array/bytes required on right side")
        if stop - start != len(data):
            raise ValueError("Slice and value different lengths.")
        before = self.content
        erased = before[start:stop] != b"\xff" * len(data)
        if erased:
            self.erases += 1
        self.content = before[:start] + bytes(data) + before[stop:]
        for listener in self.listeners:
            listener(before, erased)


def _span(index: slice) -> tuple[int, int]:
    start, stop, step = index.indices(SAVE_SIZE)
    if step != 1:
        raise NotImplementedError("only slices with step=1 (aka None) are supported")
    return start, max(start, stop)


class Drive:
    """As on USB: code may write only in boot.py, and only after `storage.remount`."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = dict(files)
        self.claimed_by_computer = False
        self.writable = False
        # Called after each write, with the file's path and its content before.
        self.listeners: list[Callable[[str, bytes], None]] = []

    def remount(self, mount_path: str, readonly: bool = False) -> None:
        if _relative(mount_path):
            raise OSError(errno.EINVAL, "Invalid argument")
        if self.claimed_by_computer:
            raise RuntimeError("Cannot remount path when visible via USB.")
        self.writable = not readonly

    def stat(self, path: str) -> tuple[int, ...]:
        if _relative(path) not in self.files and self.listdir(path):
            return (stat.S_IFDIR, 0, 0, 0, 0, 0, 0, 0, 0, 0)
        return (stat.S_IFREG, 0, 0, 0, 0, 0, len(self._content(path)), 0, 0, 0)

    def listdir(self, path: str = "/") -> list[str]:
        """FAT lists names as they were written, so no order is promised. These come reversed."""
        folder = f"{_relative(path)}/".lstrip("/")
        inside = (name.removeprefix(folder) for name in self.files if name.startswith(folder))
        if names := {name.partition("/")[0] for name in inside}:
            return sorted(names, reverse=True)
        raise _missing(path)

    def open(self, path: str, mode: str = "r") -> "OpenFile":
        writes = mode.strip("bt") != "r"
        if writes and not self.writable:
            raise OSError(errno.EROFS, "Read-only filesystem")
        if mode not in ("rb", "r+b", "wb"):
            raise NotImplementedError(f"the simulator opens files as rb, r+b or wb, not {mode}")
        store = partial(self._store, _relative(path))
        if mode == "wb":
            self.listdir(_relative(path).rpartition("/")[0])
            store(b"")
        return OpenFile(self._content(path), mode != "wb", store if writes else None)

    def _content(self, path: str) -> bytes:
        if _relative(path) not in self.files:
            raise _missing(path)
        return self.files[_relative(path)]

    def _store(self, path: str, content: bytes) -> None:
        if not self.writable:  # the chip was reset with the file still open
            return
        before, self.files[path] = self.files.get(path, b""), content
        for listener in self.listeners:
            listener(path, before)


def _relative(path: str) -> str:
    return posixpath.normpath(posixpath.join("/", path)).strip("/")


def _missing(path: str) -> OSError:
    return OSError(errno.ENOENT, "No such file/directory", path)


_BLOCK = 512


class OpenFile:
    """What is written reaches the drive, through `store`, at `flush` or `close`.

    Only whole blocks over old ones go at once, as they need no buffer and no directory entry.
    """

    def __init__(
        self, content: bytes, readable: bool, store: Callable[[bytes], None] | None
    ) -> None:
        self._stream, self._size = io.BytesIO(content), len(content)
        self._readable, self._store = readable, store
        self._unsaved = False

    def read(self, size: int = -1, /) -> bytes:
        return self._permitted(self._readable).read(size)

    def readinto(self, buffer: Any, most: int | None = None, /) -> int:
        return self._permitted(self._readable).readinto(memoryview(buffer).cast("B")[:most])

    def write(self, data: Any, /) -> int:
        written = self._permitted(self._store is not None).write(data)
        end, was_saved = self.tell(), not self._unsaved
        goes_at_once = was_saved and end <= self._size and end % _BLOCK == written % _BLOCK == 0
        self._size, self._unsaved = max(self._size, end), True
        if goes_at_once:
            self.flush()
        return written

    def seek(self, offset: int, whence: int = 0, /) -> int:
        """Past the end, a file that is only read stays at its end, and any other grows."""
        if self._permitted().seek(offset, whence) > self._size:
            beyond = self.tell() - self._stream.seek(self._size)
            if self._store:
                self.write(b"\xaa" * beyond)  # FAT leaves whatever the clusters held
        return self.tell()

    def tell(self) -> int:
        return self._permitted().tell()

    def flush(self) -> None:
        if self._store and self._unsaved:
            self._unsaved = False
            self._store(self._stream.getvalue())

    def close(self) -> None:
        self.flush()
        self._stream.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def _permitted(self, allowed: bool = True) -> io.BytesIO:
        if self._stream.closed:
            raise OSError(errno.EINVAL, "Invalid argument")
        if not allowed:
            raise OSError(errno.EACCES, "Permission denied")
        return self._stream
