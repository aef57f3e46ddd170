"""The copy on the drive, which outlives the sector's erase."""

from __future__ import annotations

from fuss_firmware.drive import COPY_FILE
from fuss_firmware.saves import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

# The drive erases 4 KB at a time, so a margin of that size keeps other files out of the way.
# Between the margins are the log's length (2 bytes), the log, and a checksum of both.
MARGIN: Final = log.SIZE
FILE_SIZE: Final = 2 * MARGIN + log.SIZE
LONGEST: Final = log.SIZE - 5  # less its length and its checksum


def read_copy() -> bytes | None:
    """The log that a compaction meant to write, if one has not been seen to its end."""
    try:
        with open(COPY_FILE, "rb") as file:
            file.seek(MARGIN)
            length = file.read(2)
            size = int.from_bytes(length, "little")
            if size > LONGEST:
                return None
            image = file.read(size)
            stored = length + image + file.read(log.CHECKSUM_SIZE)
            return image if log.with_checksum(length + image) == stored else None
    except OSError:
        return None
