"""The kinds of output, and how to tell an earlier output from a person's own file.

What any release wrote must stay recognised, so that a script can make it again.
"""

import struct
from pathlib import Path

import tomli_w

from fuss_tools.errors import FussError
from fuss_tools.files.inputs import read_bytes
from fuss_tools.files.reading import read_text, read_toml
from fuss_tools.outputs.guard import Kind

PLOT_SIZE = (1280, 600)
GIF_COMMENT = b"FUSS"

_LARGEST_SCREEN = 320
_FACEPLATE_COLOUR = bytes.fromhex("282838")  # identifies an older GIF, which has no comment
_PNG_HEAD = struct.Struct(">16sII13x4s")


def _head(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size).ljust(size, b"\0")


def _is_picture(path: Path) -> bool:
    """Cameras and editors put metadata before the pixels, and we put none."""
    start, width, height, second_chunk = _PNG_HEAD.unpack(_head(path, _PNG_HEAD.size))
    has_our_size = (width, height) == PLOT_SIZE or max(width, height) <= _LARGEST_SCREEN
    return start.startswith(b"\x89PNG\r\n") and second_chunk == b"IDAT" and has_our_size


def _is_film(path: Path) -> bool:
    head = _head(path, 1024)
    return head.startswith(b"GIF89a") and (GIF_COMMENT in head or _FACEPLATE_COLOUR in head[:781])


def _is_print(path: Path) -> bool:
    try:
        is_pdf = _head(path, 5) == b"%PDF-"
        return is_pdf and b"/Author (FUSS)" in read_bytes(path, 100_000_000, "a paper game")
    except FussError:
        return False


def _is_page(path: Path) -> bool:
    return b'<meta name="generator" content="FUSS" />' in _head(path, 256)


def _is_backup(path: Path) -> bool:
    from fuss_tools.saves.reading import SAVE_SIZE, check_save  # slow to import, and seldom needed

    try:
        check_save(read_bytes(path, SAVE_SIZE, "a save"), str(path))
    except FussError:
        return False
    return True


def _is_image(path: Path) -> bool:
    from fuss_tools.imaging.image import is_image  # slow to import, and seldom needed

    return is_image(path)


def _is_record(path: Path) -> bool:
    try:
        return read_toml(path).keys() - {"setup"} == {"format", "board", "turns"}
    except FussError:
        return False


def is_unedited_record(path: Path) -> bool:
    return _is_record(path) and read_text(path) == tomli_w.dumps(read_toml(path))


PICTURE = Kind("a picture that FUSS made", _is_picture)
FILM = Kind("a film that FUSS made", _is_film)
PRINT = Kind("a PDF that FUSS made", _is_print)
IMAGE = Kind("a UF2 file that FUSS made", _is_image)
PAGE = Kind("a web page that FUSS made", _is_page)
BACKUP = Kind("a backup", _is_backup)
RECORD = Kind("a game record", _is_record)  # for `RecordFile`, which keeps what it replaces
NEW_FILE = Kind("empty", lambda _: False)
