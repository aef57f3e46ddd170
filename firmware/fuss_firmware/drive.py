"""The game's files on the drive. Each is a row of chunks, and a chunk is led by its length."""

from __future__ import annotations

import os
from binascii import hexlify

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

DEVICE_FILE = "fuss_device.py"
UPDATE_GUARD = "code.txt"
GAME_FOLDER = "fuss/"
RELEASE_FILE = GAME_FOLDER + "release.txt"
NAMES_FILE = GAME_FOLDER + "names.bin"
PANEL_FILE = GAME_FOLDER + "panel.json"
TEXTS_FILE = GAME_FOLDER + "texts.bin"
ART_FILE = GAME_FOLDER + "art.bin"
BOARDS_FILE = GAME_FOLDER + "boards.bin"
LESSONS_FILE = GAME_FOLDER + "lessons.bin"
PUZZLES_FILE = GAME_FOLDER + "puzzles.bin"
SAVE_FOLDER = "fuss_save/"
COPY_FILE = SAVE_FOLDER + "copy.bin"


def board_path(board_id: bytes) -> str:
    return GAME_FOLDER + "boards/%s.bin" % hexlify(board_id).decode()


def read_chunk(file: BinaryIO) -> bytes:
    return file.read(int.from_bytes(file.read(2), "little"))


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
