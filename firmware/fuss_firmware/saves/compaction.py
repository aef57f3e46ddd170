"""Making room at power-on, and bringing an old format up to date. Both go by the safety copy.

Nothing here may print: CircuitPython would rewrite boot_out.txt, and the drive's own tables.
"""

from __future__ import annotations

import microcontroller
import storage

from fuss_firmware.drive import COPY_FILE
from fuss_firmware.saves import log, safety_copy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO, Final

ROOM_AFTER_POWER_ON: Final = 1000


def compact_if_due() -> None:
    """Finish a compaction that was cut short, and start one if the sector needs it."""
    if (log.format_of(_sector()) or 0) > log.FORMAT:
        return
    try:
        left_behind = safety_copy.read_copy()
        if left_behind:
            from fuss_firmware.saves.recovery import was_being_replaced

            if was_being_replaced(_sector(), left_behind):
                _write_sector(left_behind)
        image = _compacted_if_due(_sector())
        if image or left_behind is not None:
            _use_copy_and_reset(image)
    except OSError:
        pass  # with no copy there is no safe way. The game says so, and erases nothing.


def _compacted_if_due(sector: bytes) -> bytes | None:
    used, is_current = log.used(sector), log.format_of(sector) == log.FORMAT
    if not used or (is_current and log.SIZE - used >= ROOM_AFTER_POWER_ON):
        return None
    from fuss_firmware.saves.contents import Contents
    from fuss_firmware.saves.rewrite import shortest_log

    image = shortest_log(Contents(sector))
    gains = len(image) < used or not is_current
    return image if gains and len(image) <= safety_copy.LONGEST else None


def _use_copy_and_reset(image: bytes | None) -> None:
    """Put `image`, if there is one, in the sector's place, and leave the copy blank.

    Closing a written file erases the flash sector that holds its folder, and a cut then loses
    the folder. CircuitPython closes every file when boot.py ends, so the way out is a reset.
    Only a job that has been read back gets that far, so a failing write cannot make a loop.
    """
    from fuss_firmware.hardware.bootsel import wait_until_let_go

    storage.remount("/", readonly=False)
    try:
        with open(COPY_FILE, "r+b") as file:
            if len(file.read(safety_copy.FILE_SIZE)) < safety_copy.FILE_SIZE:
                return  # it has lost its margin, and to grow it would rewrite the FAT
            if image:
                _write_copy(file, image)
                _write_sector(image)
            _write_copy(file, None)
            wait_until_let_go()
            microcontroller.reset()
    finally:
        storage.remount("/", readonly=True)


def _write_copy(file: BinaryIO, image: bytes | None) -> None:
    """Whole blocks pass FatFs by, and any read makes the chip write what it has cached."""
    file.seek(safety_copy.MARGIN)
    file.write(
        _padded(log.with_checksum(len(image).to_bytes(2, "little") + image) if image else b"")
    )
    if safety_copy.read_copy() != image:
        raise OSError


def _sector() -> bytes:
    assert microcontroller.nvm is not None
    return bytes(microcontroller.nvm[0 : log.SIZE])


def _write_sector(image: bytes) -> None:
    """The header goes last, so a sector that has one was written to its end."""
    nvm = microcontroller.nvm
    assert nvm is not None
    nvm[0 : log.SIZE] = _padded(log.ERASED * log.HEADER_SIZE + image[log.HEADER_SIZE :])
    nvm[0 : log.HEADER_SIZE] = image[: log.HEADER_SIZE]
    if _sector() != _padded(image):
        raise OSError


def _padded(data: bytes) -> bytes:
    return data + log.ERASED * (log.SIZE - len(data))
