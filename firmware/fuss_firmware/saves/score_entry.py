"""One line of a top ten, and its seven bytes."""

from __future__ import annotations

import struct

from fuss_firmware.assets.formats import FIRST_ACCENTED
from fuss_firmware.saves.scores import DRAWN, ENTRY_SIZE, MOST_TURNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

# A to Z, the nine accented capitals of Hungarian, and a dash.
LETTERS = bytes(range(65, 91)) + bytes(range(FIRST_ACCENTED, FIRST_ACCENTED + 9)) + b"-"
_RADIX: Final = 40


class Entry:
    def __init__(self, packed: bytes = bytes(ENTRY_SIZE)) -> None:
        points, turns, letters, night = struct.unpack("<BHHH", packed)
        self.night: int = night if night < DRAWN else 0
        self.drawn_night: int = max(0, night - DRAWN)
        self.score, self.won = points & 0x7F, points > 0x7F
        self.turns, self.dash, self.hinted = turns & MOST_TURNS, turns > 0x7FFF, turns & 0x4000 > 0
        places = (letters // _RADIX // _RADIX, letters // _RADIX, letters)
        self.initials = bytes(LETTERS[place % _RADIX % len(LETTERS)] for place in places)

    def pack(self) -> bytes:
        letters = 0
        for at in range(3):
            letters = letters * _RADIX + LETTERS.find(self.initials[at : at + 1])
        turns = min(self.turns, MOST_TURNS) | self.hinted << 14 | self.dash << 15
        night = DRAWN + self.drawn_night if self.drawn_night else self.night
        return struct.pack("<BHHH", self.score | self.won << 7, turns, letters, night)
