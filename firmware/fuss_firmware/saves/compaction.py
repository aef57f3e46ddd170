"""Making room at power-on, and bringing an old format up to date. Both go by the sealed copy."""

from __future__ import annotations

import microcontroller
import storage

from fuss_firmware.drive import COPY_FILE
from fuss_firmware.saves import log, sealed_copy

ROOM_AFTER_POWER_ON = 1000


def tidy_up() -> None:
    """Finish a compaction that was cut short, and start one if the sector needs it."""
    if (log.format_of(_sector()) or 0) > log.FORMAT:
        return
    try:
        _finish()
        if image := _compacted_if_due(_sector()):
            _write_copy(log.sealed(len(image).to_bytes(2, "little") + image))
            _finish(just_made=True)
    except OSError:
        pass  # with no copy there is no safe way. The game says so, and erases nothing.


def _sector() -> bytes:
    assert microcontroller.nvm is not None
    return bytes(microcontroller.nvm[0 : log.SIZE])


def _compacted_if_due(sector: bytes) -> bytes | None:
    used = log.used(sector)
    if not used or (log.format_of(sector) == log.FORMAT and log.SIZE - used >= ROOM_AFTER_POWER_ON):
        return None
    from fuss_firmware.saves.contents import Contents
    from fuss_firmware.saves.shortest import shortest_log

    image = shortest_log(Contents(sector))
    return image if len(image) <= sealed_copy.LONGEST and image != sector[:used] else None


def _finish(just_made: bool = False) -> None:
    image, nvm = sealed_copy.read_copy(), microcontroller.nvm
    if image is None or nvm is None:
        return
    if just_made or _was_being_replaced(_sector(), image):
        # The header goes last, so a sector that has one was written to its end.
        nvm[0 : log.SIZE] = _padded(log.ERASED * log.HEADER_SIZE + image[log.HEADER_SIZE :])
        nvm[0 : log.HEADER_SIZE] = image[: log.HEADER_SIZE]
    _write_copy(b"")


def _was_being_replaced(sector: bytes, image: bytes) -> bool:
    """A cut leaves its marks. A sector without any is as new as the copy, or newer."""
    from fuss_firmware.saves.shortest import is_flawless

    if log.format_of(image) == 1:  # its header went first, and play could go on after it
        if sector.startswith(image):
            return False
        if image.startswith(sector[: log.used(sector)]):
            return True
    return not is_flawless(sector)


def _padded(data: bytes) -> bytes:
    return data + log.ERASED * (log.SIZE - len(data))


def _write_copy(data: bytes) -> None:
    storage.remount("/", readonly=False)
    try:
        with open(COPY_FILE, "r+b") as file:
            file.seek(sealed_copy.MARGIN)
            file.write(_padded(data))
    finally:
        storage.remount("/", readonly=True)
