"""The font, the pieces, the inks and the measures of this display."""

from __future__ import annotations

from displayio import Palette

from fuss_firmware.assets import sprites
from fuss_firmware.built import MONO, TINY, picture

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

# Player 2's ink follows player 1's.
PLAIN: Final = 0
DIM: Final = 1
GOLD: Final = 2
ALERT: Final = 3
GOOD: Final = 4
PLAYER_INK: Final = 5
INVERSE: Final = PLAYER_INK + 2  # black on white
_INKS: Final = (0xF8F8F8, 0x9098B8, 0xFFE040, 0xFF7860, 0x70E8F8, 0xFF70C8, 0x60E8FF)


class Style:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.font = sprites.load(picture("font"))
        self.pieces = sprites.load(picture("pieces"))
        self.figures = sprites.load(picture("figures"))
        self.houses = sprites.load(picture("houses"))
        self.cursors = sprites.load(picture("cursors"))
        self.ship = sprites.load(picture("ship"))
        self.cell = self.font.width
        self.row_height = self.font.height + (0 if TINY else 2)
        self.columns = width // self.cell
        self.inks = [_ink(0xFFFFFF)] * len(_INKS) if MONO else list(map(_ink, _INKS))
        self.inks.append(_ink(0, self.colour(PLAIN)))

    def colour(self, ink: int) -> int:
        return 0xFFFFFF if MONO else _INKS[ink]


def _ink(colour: int, ground: int = 0) -> Palette:
    palette = Palette(2)
    palette[0], palette[1] = ground, colour
    return palette
