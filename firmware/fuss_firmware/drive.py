"""The game's files on the drive. Each is a row of chunks, and a chunk is led by its length."""

from __future__ import annotations

import os
import zlib
from binascii import hexlify

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO, Final

DEVICE_FILE: Final = "fuss_device.py"
UPDATE_GUARD: Final = "code.txt"
GAME_FOLDER: Final = "fuss/"
RELEASE_FILE: Final = "fuss/release.txt"
NAMES_FILE: Final = "fuss/names.bin"
PANEL_FILE: Final = "fuss/panel.json"
TEXTS_FILE: Final = "fuss/texts.bin"
ART_FILE: Final = "fuss/art.bin"
BOARDS_FILE: Final = "fuss/boards.bin"
LESSONS_FILE: Final = "fuss/lessons.bin"
PUZZLES_FILE: Final = "fuss/puzzles.bin"
TOUR_FILE: Final = "fuss/tour.bin"
RACER_FILE: Final = "fuss/racer.bin"
SAVE_FOLDER: Final = "fuss_save/"
COPY_FILE: Final = "fuss_save/copy.bin"
ESTATE_PREFIX: Final = b"\xfe\xfe"  # with an estate's id after it, the id of its board


def board_path(board_id: bytes) -> str:
    return "fuss/boards/%s.bin" % hexlify(board_id).decode()


def estate_of(board_id: bytes) -> int:
    """The id of the estate that it stands for, or 0. An added board's hash may look like one."""
    if board_id.startswith(ESTATE_PREFIX) and not exists(board_path(board_id)):
        return board_id[-1]
    return 0


def read_chunk(file: BinaryIO) -> bytes:
    return file.read(int.from_bytes(file.read(2), "little"))


def unpack(file: BinaryIO, buffer: Any) -> None:
    """Fill a buffer, or a bitmap's own storage, in small pieces that need no large hole."""
    view, at = memoryview(buffer), 0
    while packed := read_chunk(file):
        piece = zlib.decompress(packed)
        view[at : at + len(piece)] = piece
        at += len(piece)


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
