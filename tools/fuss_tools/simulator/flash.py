"""The chip's two stores: the `nvm` sector, and the CIRCUITPY drive."""

import errno
import io
import os
from collections.abc import Callable, Mapping

from fuss_tools.saves import SAVE_SIZE


class Nvm:
    """`microcontroller.nvm`. A write onto anything but erased bytes erases the whole sector."""

    def __init__(self, content: bytes) -> None:
        self.content = content
        self.erases = 0
        # Called after each write, with the content before it and whether it needed an erase.
        self.listeners: list[Callable[[bytes, bool], None]] = []

    def __len__(self) -> int:
        return SAVE_SIZE

    def __getitem__(self, index: slice) -> bytearray:
        return bytearray(self.content[index])

    def __setitem__(self, index: slice, data: bytes) -> None:
        start, stop, _ = index.indices(SAVE_SIZE)
        if stop - start != len(data):
            raise ValueError("Slice and value different lengths.")
        before = self.content
        erased = before[start:stop] != b"\xff" * len(data)
        self.erases += erased
        self.content = before[:start] + bytes(data) + before[stop:]
        for listener in self.listeners:
            listener(before, erased)


class Drive:
    """As on USB: code may write only in boot.py, and only after `storage.remount`."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = dict(files)
        self.claimed_by_computer = False
        self.writable = False
        # Called after each write, with the file's path and its content before.
        self.listeners: list[Callable[[str, bytes], None]] = []

    def remount(self, _path: str, readonly: bool = False) -> None:
        if self.claimed_by_computer:
            raise RuntimeError("Cannot remount path when visible via USB.")
        self.writable = not readonly

    def stat(self, path: str) -> tuple[int, ...]:
        return (0x8000, 0, 0, 0, 0, 0, len(self._content(path)), 0, 0, 0)

    def open(self, path: str, mode: str) -> io.BytesIO:
        if mode == "rb":
            return io.BytesIO(self._content(path))
        if not self.writable:
            raise OSError(errno.EROFS, "Read-only filesystem")
        if mode != "r+b":
            raise NotImplementedError(f"the simulator opens files as rb or r+b, not {mode}")
        return _OpenFile(self._content(path), lambda content: self._store(path, content))

    def _content(self, path: str) -> bytes:
        if path not in self.files:
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT), path)
        return self.files[path]

    def _store(self, path: str, content: bytes) -> None:
        before, self.files[path] = self.files[path], content
        for listener in self.listeners:
            listener(path, before)


class _OpenFile(io.BytesIO):
    def __init__(self, content: bytes, store: Callable[[bytes], None]) -> None:
        super().__init__(content)
        self._store = store

    def close(self) -> None:
        if not self.closed:
            self._store(self.getvalue())
        super().close()
