"""Pieces and rolls as text. Each icon is two cells wide."""

from __future__ import annotations

from fuss_firmware.assets.formats import FIRST_GLYPH, FIRST_ICON
from fuss_firmware.built import tile


def icon(roll: int) -> bytes:
    """An alien, or another face of the die."""
    return bytes((FIRST_ICON + tile("pieces.roll") + roll, FIRST_GLYPH))


def icons(rolls: list[int]) -> bytes:
    return b"".join(map(icon, rolls))


def player_icon(player: int) -> bytes:
    return bytes((FIRST_ICON + tile("pieces.player") + player, FIRST_GLYPH))


def player_name(player: int) -> bytes:
    """The number too, since in black and white the two figures look much alike."""
    return b"%d" % (player + 1) + player_icon(player)
