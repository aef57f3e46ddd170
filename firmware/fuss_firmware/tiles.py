"""Where each picture is in the sprite sheets, which `fuss build` lays out to match."""

from __future__ import annotations

# Both the pieces sheet and the marks sheet start with the eight rolls, then the two players.
ALL_FACE = 6
NONE_FACE = 7
PLAYER = 8

# The marks sheet goes on with these runs.
LEVEL = 10  # 0 to 6
GHOST = 17  # where each alien would step
CROWD = 23  # 2 to 6 aliens, for screens too small to show each
BOTH_PLAYERS = 28

# The cursor sheet.
TURN_CURSOR = 0  # one for each player
SAFE_CURSOR = 2
RISKY_CURSOR = 3

# Text is bytes, one for each glyph, because CircuitPython walks through a str slowly.
FIRST_GLYPH = 32
FIRST_ACCENTED = 127
FIRST_ICON = 192


def icon(piece: int) -> bytes:
    """Text that shows a tile of the pieces sheet, two cells wide."""
    return bytes((FIRST_ICON + piece, FIRST_GLYPH))


def icons(pieces: list[int]) -> bytes:
    return b"".join(map(icon, pieces))
