"""What the boot ROMs do with a UF2 file, after their sources, and a drive read by mtools."""

import os
import shutil
import struct
import subprocess

import pytest

from support.drives import PICO, RP2040, make_drive

RP2350 = 0xE48BFF59
SECTOR = 4096


def drop(uf2, flash, family=RP2040):
    """Returns the sectors that were erased.

    The RP2040 notes an erase by the block's number (erratum E14), the RP2350 by its address.
    """
    noted, erased, numbers = set(), set(), set()
    for block in struct.iter_unpack("<8I256s220xI", uf2):
        *start, flags, address, size, number, total, its_family, page, end = block
        assert (*start, end) == (0x0A324655, 0x9E5D5157, 0x0AB16F30)
        assert (flags, size, its_family, total * 512) == (0x2000, 256, family, len(uf2))
        at = address - 0x10000000
        assert at % 256 == 0 and 0 <= at < len(flash)
        sector = at - at % SECTOR
        if (note := sector if family == RP2350 else number // 16) not in noted:
            noted.add(note)
            erased.add(sector)
            flash[sector : sector + SECTOR] = b"\xff" * SECTOR
        bits = int.from_bytes(flash[at : at + 256]) & int.from_bytes(page)
        flash[at : at + 256] = bits.to_bytes(256)
        numbers.add(number)
    assert numbers == set(range(total)), "the chip restarts only when it has had every block"
    return erased


def mtools(command, image, *words):
    if not shutil.which(command) and not os.environ.get("CI"):
        pytest.skip("needs mtools")
    line = [command, "-i", image, *words]
    return subprocess.run(line, check=True, capture_output=True, text=True).stdout


def mounted(drive, folder, board_id=PICO):
    """The drive's files in `folder`, as they are once CircuitPython has started."""
    (image := folder.with_suffix(".img")).write_bytes(drive)
    mtools("mcopy", image, "-s", "::*", make_drive(folder, board_id=board_id))
    return folder
