"""Making room at power-on, by way of a copy on the drive that outlives the sector's erase."""

from __future__ import annotations

import microcontroller
import storage

from fuss_firmware.saves import log

TURNS_AFTER_POWER_ON = 600


def tidy_up() -> None:
    """Finish a compaction that was cut short, or start one if the sector is short of room."""
    nvm = microcontroller.nvm
    assert nvm is not None
    sector = bytes(nvm[0 : log.SIZE])
    if (log.format_of(sector) or 0) > log.FORMAT:
        return
    try:
        image = _read_copy() or _copy_if_due(sector)
        if image:
            if sector != _padded(image):
                nvm[0 : log.SIZE] = _padded(image)
            _write_copy(b"")
    except OSError:
        pass  # with no copy there is no safe way, and the game compacts in place when it must


def _is_due(sector: bytes) -> bool:
    used = log.used(sector)
    damaged = used > 0 and log.format_of(sector) is None
    return damaged or log.SIZE - used < log.room_for(TURNS_AFTER_POWER_ON)


def _copy_if_due(sector: bytes) -> bytes | None:
    if not _is_due(sector):
        return None
    from fuss_firmware.saves.contents import Contents

    image = Contents(sector).compacted()
    _write_copy(log.sealed(len(image).to_bytes(2, "little") + image))
    return _read_copy()


def _padded(data: bytes) -> bytes:
    return data + log.ERASED * (log.SIZE - len(data))


def _read_copy() -> bytes | None:
    with open(log.COPY_FILE, "rb") as file:
        file.seek(log.COPY_MARGIN)
        length = file.read(2)
        if length == log.ERASED * 2:
            return None
        image = file.read(min(int.from_bytes(length, "little"), log.SIZE))
        return image if log.sealed(length + image) == length + image + file.read(3) else None


def _write_copy(data: bytes) -> None:
    storage.remount("/", readonly=False)
    try:
        with open(log.COPY_FILE, "r+b") as file:
            file.seek(log.COPY_MARGIN)
            file.write(_padded(data))
    finally:
        storage.remount("/", readonly=True)
