"""One line of a top ten, and its seven bytes."""

from __future__ import annotations

import struct

from fuss_firmware.tiles import FIRST_ACCENTED

TABLE_LENGTH = 10
ENTRY_SIZE = 7
# A to Z, the nine accented capitals of Hungarian, and a dash.
LETTERS = bytes(range(65, 91)) + bytes(range(FIRST_ACCENTED, FIRST_ACCENTED + 9)) + b"-"
_MOST_TURNS = 0x3FFF
_RADIX = 40


class Entry:
    def __init__(self, packed: bytes = bytes(ENTRY_SIZE)) -> None:
        points, turns, letters, self.night = struct.unpack("<BHHH", packed)
        self.score, self.won = points & 0x7F, points > 0x7F
        self.turns, self.dash, self.hinted = turns & _MOST_TURNS, turns > 0x7FFF, turns & 0x4000 > 0
        places = (letters // _RADIX // _RADIX, letters // _RADIX, letters)
        self.initials = bytes(LETTERS[place % _RADIX % len(LETTERS)] for place in places)

    def pack(self) -> bytes:
        letters = 0
        for at in range(3):
            letters = letters * _RADIX + LETTERS.find(self.initials[at : at + 1])
        turns = min(self.turns, _MOST_TURNS) | self.hinted << 14 | self.dash << 15
        return struct.pack("<BHHH", self.score | self.won << 7, turns, letters, self.night)


def _merit(table: bytes, at: int) -> int:
    """The higher score ranks first, then a win, then fewer turns."""
    turns = (table[at + 1] | table[at + 2] << 8) & _MOST_TURNS
    return ((table[at] & 0x7F) << 15 | (table[at] >> 7) << 14) - turns


def rank(table: bytes, entry: bytes) -> int:
    """The entry's place, counted from 0. It goes below its equals."""
    merit, place = _merit(entry, 0), len(table) // ENTRY_SIZE
    while place and _merit(table, (place - 1) * ENTRY_SIZE) < merit:
        place -= 1
    return place


def inserted(table: bytes, entry: bytes) -> bytes:
    at = rank(table, entry) * ENTRY_SIZE
    return (table[:at] + entry + table[at:])[: TABLE_LENGTH * ENTRY_SIZE]


def split(table: bytes) -> list[bytes]:
    return [table[at : at + ENTRY_SIZE] for at in range(0, len(table), ENTRY_SIZE)]
