"""The sector as an append-only log: how records are sealed, and how they are found again."""

from __future__ import annotations

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    # A record's tag and payload, and where it starts and ends.
    Found = tuple[int, bytes, int, int]

SIZE = 4096
FORMAT = 2
ERASED = b"\xff"
HEADER_SIZE = 8
_MAGIC = b"FUSS"
_SEAL_SIZE = 3

# A record is a tag, the payload's length, the payload, padding to an odd length, and a seal.
SCORE, DROP_TABLE, ERASE_SCORES, GAME, GAME_OVER = range(0xC0, 0xC5)
# Every higher tag is a fact, which a later one with the same tag and key replaces. The tag gives
# the key's size, so a release can keep the facts of a later one without knowing what they mean.
SETTINGS, INITIALS, RESUME = range(0xC5, 0xC8)
PUZZLES, LESSONS, PLAYED, PAIR = range(0xC8, 0xCC)
LAST_GAME = 0xCC
KEYED_BY_3, KEYED_BY_5 = 0xE0, 0xF0
BEST_WIN, NIGHT_BEST = KEYED_BY_3, KEYED_BY_5

# A move takes two bytes, and its first is below any tag. Moves count only in an unbroken run
# straight after a GAME record, so a fresh GAME record follows any gap and caps the run's length.
MOVE_CODES = 0x80
LONGEST_RUN = 50
SNAPSHOT_SIZE = 34
COUNT_SIZE = 3  # of the games played, with which PLAYED begins
_GAME_SIZE = 40


def room_for(turns: int) -> int:
    return 2 * turns + turns // LONGEST_RUN * _GAME_SIZE


def key_size(tag: int) -> int:
    return 5 if tag >= KEYED_BY_5 else 3 if tag >= KEYED_BY_3 else 0


def sealed(body: bytes) -> bytes:
    """The top bit of the seal is clear, so a whole record never ends like erased flash."""
    return body + (crc32(body) & 0x7FFFFF).to_bytes(_SEAL_SIZE, "little")


def record(tag: int, payload: bytes = b"") -> bytes:
    return sealed(bytes((tag, len(payload))) + payload + bytes(1 - len(payload) % 2))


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


def records(sector: bytes) -> Iterator[Found]:
    """Each whole record. Moves and damage are stepped over."""
    at, end = HEADER_SIZE, min(used(sector), len(sector) - 1)
    while at < end:
        if SCORE <= sector[at] < 0xFF:
            body = sector[at : at + 2 + (sector[at + 1] | 1)]
            after = at + len(body) + _SEAL_SIZE
            if sealed(body) == sector[at:after]:
                yield body[0], body[2 : 2 + body[1]], at, after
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
