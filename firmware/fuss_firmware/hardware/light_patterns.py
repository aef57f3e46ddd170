"""What the lights show in a game. A pattern repeats along the strip."""

from fuss_engine.rules import BLACK
from fuss_firmware.hardware.lights import BLUE, GREEN, OFF, RED, VIOLET, WHITE, YELLOW

# An LED cannot shine black, so the black alien is violet with gaps.
ALIEN_COLOURS = (RED, YELLOW, GREEN, BLUE, VIOLET, WHITE)
NOBODY = (0x006060, OFF, OFF, OFF)
SHELTER = (0xFF5000, WHITE)
CAPTURE = (RED, RED, WHITE, OFF)
VICTORY = (YELLOW, 0xFF0060, YELLOW, 0x00FFFF)


def of_aliens(aliens: list[int]) -> tuple[int, ...]:
    colours = tuple(ALIEN_COLOURS[alien] for alien in aliens)
    return colours + (OFF,) if aliens == [BLACK] else colours or NOBODY
