"""The sector as an append-only log: how records are sealed, and how they are found again."""

from __future__ import annotations

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

SIZE = 4096
FORMAT = 1
ERASED = b"\xff"

COPY_FILE = "fuss_save/copy.bin"
# The drive erases 4 KB at a time, so a margin of that size keeps other files out of the way.
COPY_MARGIN = SIZE
COPY_FILE_SIZE = 2 * COPY_MARGIN + SIZE

# A record is a tag, a payload whose length the tag fixes, and a seal.
SETTINGS, SCORE, DROP_TABLE, ERASE_SCORES, GAME, GAME_OVER = range(0xA0, 0xA6)
_PAYLOAD_SIZES = (12, 10, 4, 0, 34, 0)
_SEAL_SIZE = 3
_MAGIC = b"FUSS"
HEADER_SIZE = 8

# A move takes two bytes, and its first is below any tag. Moves count only in an unbroken run
# straight after a GAME record, so a fresh GAME record follows any gap and caps the run's length.
MOVE_CODES = 0x80
LONGEST_RUN = 200
_GAME_SIZE = 1 + _PAYLOAD_SIZES[GAME - SETTINGS] + _SEAL_SIZE


def room_for(turns: int) -> int:
    return 2 * turns + (turns // LONGEST_RUN + 1) * _GAME_SIZE


def sealed(body: bytes) -> bytes:
    """The top bit of the seal is clear, so a whole record never ends like erased flash."""
    return body + (crc32(body) & 0x7FFFFF).to_bytes(_SEAL_SIZE, "little")


def record(tag: int, payload: bytes = b"") -> bytes:
    return sealed(bytes((tag,)) + payload)


def header() -> bytes:
    return sealed(_MAGIC + bytes((FORMAT,)))


def format_of(sector: bytes) -> int | None:
    """None for a blank sector, another program's bytes or a damaged header."""
    whole = sector[:4] == _MAGIC and sealed(sector[:5]) == sector[:HEADER_SIZE]
    return sector[4] if whole else None


def used(sector: bytes) -> int:
    """Where the next record goes. Records start on even addresses."""
    return (len(sector.rstrip(ERASED)) + 1) & ~1


def move(code: int, place_in_run: int) -> bytes:
    """A torn write leaves zeros unwritten, which the count of zeros gives away every time."""
    zeros = 8 - bin(code | 0x80).count("1")
    return bytes((code, zeros << 5 | (code + 7 * place_in_run) % 29))


def records(sector: bytes) -> Iterator[tuple[int, bytes, int]]:
    """The tag, payload and end of each whole record. Moves and damage are stepped over."""
    at, end = HEADER_SIZE, used(sector)
    while at < end:
        tag = sector[at]
        if SETTINGS <= tag <= GAME_OVER:
            body = sector[at : at + 1 + _PAYLOAD_SIZES[tag - SETTINGS]]
            after = at + len(body) + _SEAL_SIZE
            if sealed(body) == sector[at:after]:
                yield tag, body[1:], after
                at = after
                continue
        at += 2


def run_of_moves(sector: bytes, start: int) -> bytes:
    """The codes of the whole moves from `start` up to the first thing that is not one."""
    codes = bytearray()
    for at in range(start, len(sector), 2):
        if sector[at] >= MOVE_CODES or sector[at : at + 2] != move(sector[at], len(codes)):
            break
        codes.append(sector[at])
    return bytes(codes)
