"""Reading what `fuss build` prepared. Every file is a row of chunks, each led by its length."""

from __future__ import annotations

import os
import struct
from binascii import hexlify

from fuss_engine.board import Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

RELEASE_FILE = "fuss/release.txt"
UPDATE_GUARD = "code.txt"
LANGUAGES = 2
NO_EXIT = 255


def chunk(file: BinaryIO) -> bytes:
    return file.read(int.from_bytes(file.read(2), "little"))


def translated(file: BinaryIO, language: int) -> bytes:
    """A text is one chunk for each language."""
    for index in range(LANGUAGES):
        size = int.from_bytes(file.read(2), "little")
        if index == language:
            text = file.read(size)
        else:
            file.seek(size, 1)
    return text


def exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


def release() -> bytes | None:
    """Which release is on the drive; None while one is being copied."""
    try:
        with open(RELEASE_FILE, "rb") as file:
            return None if exists(UPDATE_GUARD) else file.read()
    except OSError:
        return None


def board_path(board_id: bytes) -> str:
    return "fuss/boards/%s.bin" % hexlify(board_id).decode()


class Listing:
    """What the menus know of a board."""

    def __init__(self, facts: bytes, name: bytes) -> None:
        self.id, self.name = facts[:3], name
        self.players, self.houses, self.difficulty = facts[3:]


def listings(language: int) -> list[Listing]:
    found = []
    with open("fuss/boards.bin", "rb") as file:
        while facts := chunk(file):
            found.append(Listing(facts, translated(file, language)))
    return found


class BoardFile:
    """A board with its place on this screen. The picture of its map follows at `map_offset`."""

    def __init__(self, path: str, language: int) -> None:
        self.path = path
        with open(path, "rb") as file:
            self.board = Board(chunk(file))
            self.name = translated(file, language)
            self._centres = chunk(file)
            self._exits = chunk(file)
            self.map_offset = file.tell()

    def centre(self, space: int) -> tuple[int, int]:
        x, y = struct.unpack_from("<HH", self._centres, 4 * space)
        return x, y

    def exit(self, space: int, direction: int) -> int:
        """The neighbour that a direction key leads to, or NO_EXIT."""
        return self._exits[4 * space + direction]


class Texts:
    """One section of texts.toml. `texts("key")` is a text, and `texts.all("key")` a list."""

    def __init__(self, section: str, language: int) -> None:
        with open("fuss/texts/%s.bin" % section, "rb") as file:
            self._texts = translated(file, language)

    def __call__(self, key: str) -> bytes:
        mark = b"\0" + key.encode() + b"\1"
        start = self._texts.index(mark) + len(mark)
        return self._texts[start : self._texts.index(b"\0", start)]

    def all(self, key: str) -> list[bytes]:
        return self(key).split(b"\t")
