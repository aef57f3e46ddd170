"""A top ten, kept as its packed entries end to end."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

TABLE_LENGTH: Final = 10  # the language files say "top ten" in words
ENTRY_SIZE: Final = 7
MOST_TURNS: Final = 0x3FFF
WON: Final = 0x80  # added to the score, which is an entry's first byte
NIGHTS: Final = 10000  # a seed below this is a night's number
DRAWN: Final = 0x8000  # added to an entry's night, in memory only, if the player did not choose it
GENTLE: Final = 0x4000  # added to the night if some aliens rested
# The demo signs with a first letter above the 36 that a player can spell. It reads as the same B.
_BOT_FROM: Final = 0xE1  # in an entry's fifth byte


def _sort_key(table: bytes, at: int) -> int:
    """A full game ranks first, then the higher score, then a win, then fewer turns."""
    turns = (table[at + 1] | table[at + 2] << 8) & MOST_TURNS
    gentle = (table[at + ENTRY_SIZE - 1] << 8 & GENTLE) << 8
    return ((table[at] & 0x7F) << 15 | (table[at] >> 7) << 14) - turns - gentle


def rank(table: bytes, entry: bytes) -> int:
    """The entry's place, counted from 0. It goes below its equals."""
    key, place = _sort_key(entry, 0), len(table) // ENTRY_SIZE
    while place and _sort_key(table, (place - 1) * ENTRY_SIZE) < key:
        place -= 1
    return place


def inserted(table: bytes, entry: bytes) -> bytes:
    at = rank(table, entry) * ENTRY_SIZE
    return (table[:at] + entry + table[at:])[: TABLE_LENGTH * ENTRY_SIZE]


def night_of(entry: bytes) -> int:
    """Chosen or drawn. 0 if it is not known."""
    return int.from_bytes(entry[-2:], "little") % GENTLE


def as_stored(entry: bytes) -> bytes:
    """A record has a chosen night within its entry, and a drawn one after it."""
    if entry[-1] < DRAWN >> 8:
        return entry
    return entry[:-2] + bytes((0, entry[-1] & GENTLE >> 8)) + night_of(entry).to_bytes(2, "little")


def from_stored(stored: bytes) -> bytes:
    entry, drawn = stored[:ENTRY_SIZE], stored[ENTRY_SIZE : ENTRY_SIZE + 2]
    if len(drawn) < 2 or night_of(entry):
        return entry
    return entry[:-2] + (DRAWN + (entry[-1] << 8) + night_of(drawn)).to_bytes(2, "little")


def split(table: bytes) -> list[bytes]:
    return [table[at : at + ENTRY_SIZE] for at in range(0, len(table), ENTRY_SIZE)]


def full_games(table: bytes) -> list[bytes]:
    """Without gentle games and those of `fuss demo`, which earn nothing."""
    return [it for it in split(table) if it[4] < _BOT_FROM and not it[-1] & GENTLE >> 8]
