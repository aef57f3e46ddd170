"""A CIRCUITPY drive as bytes, written by FatFs, which CircuitPython formats and reads it with."""

import math
import struct
from collections.abc import Mapping
from pathlib import PurePosixPath

import fatfs

from fuss_tools.errors import FussError
from fuss_tools.hardware.products import FLASH_SECTOR

OEM_NAME = b"FUSS    "
OEM_NAME_FIELD = slice(3, 11)  # of the boot sector

_BLOCK = 512
_LABEL = b"CIRCUITPY  "
_LABEL_ATTRIBUTE = b"\x08"


class DriveFullError(FussError):
    pass


class _Disk(fatfs.RamDisk):  # type: ignore[misc]
    used = 0

    def write(self, sector: int, count: int, buff: bytes) -> None:
        super().write(sector, count, buff)
        self.used = max(self.used, sector * _BLOCK + count)


def drive_image(files: Mapping[str, bytes], size: int, spare: int) -> bytes:
    """The start of a drive of `size` bytes, to the end of the last flash sector in use.

    The files are laid out in the order given, and at least `spare` bytes stay free.
    """
    storage = bytearray(b"\xff" * size)
    disk = _Disk(storage, _BLOCK)
    partition = fatfs.Partition(disk)
    try:
        partition.mkfs()
        _set_label(storage)
        partition.mount()
        fits = _write_files(files, partition)
    finally:
        partition.unmount()
    if not fits or disk.used + spare > size:
        needed = sum(map(len, files.values())) + spare
        raise DriveFullError(f"{needed >> 10} KB of files do not fit a drive of {size >> 10} KB")
    return bytes(storage[: math.ceil(disk.used / FLASH_SECTOR) * FLASH_SECTOR])


def _set_label(storage: bytearray) -> None:
    """The library has no call for a label, and takes the drive for a disk with no partitions."""
    reserved_blocks, fat_blocks = struct.unpack_from("<H6xH", storage, 14)
    root = (reserved_blocks + fat_blocks) * _BLOCK
    storage[root : root + 12] = _LABEL + _LABEL_ATTRIBUTE
    storage[43:54] = _LABEL
    storage[OEM_NAME_FIELD] = OEM_NAME
    storage[28] = 1  # blocks before this one: the partition table that CircuitPython makes up


def _write_files(files: Mapping[str, bytes], partition: fatfs.Partition) -> bool:
    """False if the drive fills up."""
    folders = set()
    try:
        for path, content in files.items():
            for folder in reversed(PurePosixPath(path).parents[:-1]):
                if folder not in folders:
                    folders.add(folder)
                    partition.mkdir(f"/{folder}")
            with partition.open(f"/{path}", "w") as file:
                if file.write(content) != len(content):
                    return False
    except fatfs.FatFSException as error:
        if error.code != fatfs.FR_DENIED:  # which is what a full drive gives
            raise
        return False
    return True
