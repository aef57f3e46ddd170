"""What the firmware and its build must agree on, about text and pictures."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

# Text is bytes, one for each glyph, because CircuitPython walks through a str slowly.
FIRST_GLYPH: Final = 32
FIRST_ACCENTED: Final = 127
FIRST_ICON: Final = 224  # from here on, the tiles of the pieces sheet

WIDEST_TEXT: Final = 28
CAPTION_ROWS: Final = 3  # below a lesson's map
# A lesson's action, pass, roll and caption; where the aliens stand, and the caption if they do not.
LESSON_STEP: Final = "<BBBH6sH"

MAP_TILE: Final = 8  # a map is kept as square tiles, and each different tile only once
SPARE_KEY: Final = 64  # added to an exit, under a key that is not the best one for it
MAP_BORDER: Final = 8  # above a large map and at its sides; left black, it takes no time to draw
# At 128x64 a house opens up round one piece, two small ones, or more, and is then so wide.
HOUSE_FOR_ONE: Final = 19
HOUSE_FOR_TWO: Final = 23
HOUSE_FOR_MORE: Final = 31
OPEN_HOUSE_WALL: Final = 5  # its left wall, which bears its level
# An estate: its players, dawn, resting aliens and start, and where its streets are in the file.
ESTATE: Final = "<BBBBI"
LAST_TURNS: Final = 10  # before dawn, in which the sky grows light
NOTHING: Final = 255  # in a byte that could hold a space, an action, an alien or a roll

UNRATED: Final = 0
EASY: Final = 1
FAIR: Final = 2
TOUGH: Final = 3
HARD: Final = 4
UNWON: Final = 0
WIN: Final = 1
BRONZE: Final = 2
SILVER: Final = 3
GOLD: Final = 4
