"""The sector as an append-only log: its tags, and how a record or a move is written."""

from __future__ import annotations

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

# The header is "FUSS", the format's number in one byte, and a checksum. Every later format must
# keep it. Numbers are little-endian. A number in brackets below is a size in bytes.
SIZE: Final = 4096
FORMAT: Final = 2
ERASED = b"\xff"
HEADER_SIZE: Final = 8
_MAGIC: Final = b"FUSS"
CHECKSUM_SIZE: Final = 3

# A record is a tag, the payload's length, the payload, padding to an odd length, and a checksum.
SCORE: Final = 0xC0  # a board's id (3) and `scores.as_stored`. It also ends the game
DROP_TABLE: Final = 0xC1  # a board's id
ERASE_SCORES: Final = 0xC2  # empty. It removes every BEST_WIN, ESTATE_BESTS and NIGHT_BEST too
GAME: Final = 0xC3  # a snapshot, which `game.state` lays out
GAME_OVER: Final = 0xC4  # empty: the game has ended with no score
# Every higher tag is a fact, which a later one with the same tag and key replaces. The tag gives
# the key's size, so a release can keep the facts of a later one without knowing what they mean.
# The payload is the key and then the value, and a fact with no value is removed.
SETTINGS: Final = 0xC5  # see settings.toml. Missing bytes are defaults, and unknown ones are kept
INITIALS: Final = 0xC6  # the last ones, as three glyphs
RESUME: Final = 0xC7  # after a restart: a screen's module, a zero, and its arguments
PUZZLES: Final = 0xC8  # a bit for each solved `id`, from the lowest bit of the first byte
LESSONS: Final = 0xC9  # the same for finished lessons
PLAYED: Final = 0xCA  # the count of games (3), and a 1 once the game in the save is counted
DUO_SETUP: Final = 0xCB  # who begins, the panic tokens, and whom each alien chases (6)
LAST_GAME: Final = 0xCC  # see `game.last_game`
KEYED_BY_3: Final = 0xE0
KEYED_BY_5: Final = 0xF0
BEST_WIN: Final = KEYED_BY_3  # a board's id, and the score
# A page's number (3), and a byte for each of its estates' ids: twice the best winning score, +1
# if it took no tip. In pages, so that a win writes little and a damaged record costs little.
ESTATE_BESTS: Final = KEYED_BY_3 + 1
NIGHT_BEST: Final = KEYED_BY_5  # a board's id, the night (2), and the score, +128 if ever chosen

# A move takes two bytes, and its first is below any tag. Moves count only in an unbroken run
# straight after a GAME record, so a fresh GAME record follows any gap and caps the run's length.
# `game.state` lists the codes. Rolls are not stored, since they follow from the seed.
MOVE_CODES: Final = 0x80
LONGEST_RUN: Final = 50
SNAPSHOT_SIZE: Final = 34
_SNAPSHOT_FLAGS: Final = 13  # the byte that holds them
HAS_HOUSE_RULES: Final = 64  # a flag: their length and their bytes follow the snapshot
COUNT_SIZE: Final = 3  # of the games played, with which PLAYED begins
_GAME_SIZE: Final = 40


def room_for(turns: int) -> int:
    return 2 * turns + turns // LONGEST_RUN * _GAME_SIZE


def split_snapshot(data: bytes) -> tuple[bytes, bytes]:
    """The snapshot with which `data` starts (`game.state` has its layout), and what follows."""
    size = SNAPSHOT_SIZE
    if len(data) > size and data[_SNAPSHOT_FLAGS] & HAS_HOUSE_RULES:
        size += 1 + data[size]
    return data[:size], data[size:]


def key_size(tag: int) -> int:
    return 5 if tag >= KEYED_BY_5 else 3 if tag >= KEYED_BY_3 else 0


def with_checksum(body: bytes) -> bytes:
    """The top bit of the checksum is clear, so a whole record never ends like erased flash."""
    return body + (crc32(body) & 0x7FFFFF).to_bytes(CHECKSUM_SIZE, "little")


def record(tag: int, payload: bytes = b"") -> bytes:
    return with_checksum(bytes((tag, len(payload))) + payload + bytes(1 - len(payload) % 2))


def header() -> bytes:
    return with_checksum(_MAGIC + bytes((FORMAT,)))


def format_of(sector: bytes) -> int | None:
    """None for a blank sector, another program's bytes or a damaged header."""
    whole = sector[:4] == _MAGIC and with_checksum(sector[:5]) == sector[:HEADER_SIZE]
    return sector[4] if whole else None


def used(sector: bytes) -> int:
    """Where the next record goes. Records start on even addresses."""
    return (len(sector.rstrip(ERASED)) + 1) & ~1


def move(code: int, place_in_run: int) -> bytes:
    """A torn write leaves zeros unwritten, which the count of zeros gives away every time."""
    zeros = 8 - bin(code | 0x80).count("1")
    return bytes((code, zeros << 5 | (code + 7 * place_in_run) % 29))
