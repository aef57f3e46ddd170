"""One line of a top ten, and its seven bytes."""

from __future__ import annotations

import struct

from fuss_firmware.assets.formats import FIRST_ACCENTED
from fuss_firmware.saves.scores import DRAWN, ENTRY_SIZE, GENTLE, MOST_TURNS, WON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

# An entry is the score, +128 if won; the turns (2 bytes); the initials (2); and the night (2).
# The initials are three digits in base 40, each read modulo 36 as a place in LETTERS:
# A to Z, the nine accented capitals of Hungarian, and a dash.
LETTERS = bytes(range(65, 91)) + bytes(range(FIRST_ACCENTED, FIRST_ACCENTED + 9)) + b"-"
_RADIX: Final = 40
_HINTED: Final = 0x4000  # this and the next are added to the turns
_DASH: Final = 0x8000


class Entry:
    def __init__(self, packed: bytes = bytes(ENTRY_SIZE)) -> None:
        points, turns, letters, night = struct.unpack("<BHHH", packed)
        self.gentle = bool(night & GENTLE)
        night &= ~GENTLE
        self.night: int = night if night < DRAWN else 0
        self.drawn_night: int = max(0, night - DRAWN)
        self.score, self.won = points % WON, points >= WON
        self.turns = turns & MOST_TURNS
        self.dash, self.hinted = bool(turns & _DASH), bool(turns & _HINTED)
        places = (letters // _RADIX // _RADIX, letters // _RADIX, letters)
        self.initials = bytes(LETTERS[place % _RADIX % len(LETTERS)] for place in places)

    def pack(self) -> bytes:
        letters = 0
        for at in range(3):
            letters = letters * _RADIX + LETTERS.find(self.initials[at : at + 1])
        points = self.score + WON if self.won else self.score
        marks = (_HINTED if self.hinted else 0) | (_DASH if self.dash else 0)
        turns = min(self.turns, MOST_TURNS) | marks
        night = DRAWN + self.drawn_night if self.drawn_night else self.night
        return struct.pack("<BHHH", points, turns, letters, night + GENTLE * self.gentle)
