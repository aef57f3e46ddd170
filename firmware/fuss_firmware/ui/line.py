"""A line of text as a row of tiles, so that a change redraws only the cells that differ."""

from __future__ import annotations

from fuss_firmware.assets.formats import FIRST_GLYPH, FIRST_ICON
from fuss_firmware.assets.sprites import hide, place
from fuss_firmware.built import tile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from displayio import Group, TileGrid

    from fuss_firmware.ui.style import Style


class Line:
    """A blank cell takes as long to draw as a letter, so a line has no more than it has needed.

    Growing redraws it whole. One that changes often can start with the `columns` that it will need.
    """

    def __init__(self, style: Style, group: Group, x: int, y: int, columns: int = 0) -> None:
        self._style, self._group, self._x, self._y = style, group, x, y
        self._columns = columns
        self._cells: TileGrid | None = None
        self._shown = b""
        self._icons: list[TileGrid] = []

    def set(self, text: bytes, ink: int = 0) -> None:
        text = padded(text, max(len(text), len(self._shown), self._columns))
        if len(text) > len(self._shown):
            self._grow(len(text))
        cells, shown, shader = self._cells, self._shown, self._style.inks[ink]
        if cells is None:
            return
        if cells.pixel_shader is not shader:
            cells.pixel_shader = shader
        if text == shown:
            return
        self._shown, icon_count = text, 0
        for column in range(len(text)):
            code = text[column]
            if code >= FIRST_ICON:
                self._show_icon(icon_count, code - FIRST_ICON, column)
                icon_count += 1
            if code != shown[column]:
                cells[column] = code - FIRST_GLYPH if code < FIRST_ICON else 0
        for unused in self._icons[icon_count:]:
            hide(unused)

    def _grow(self, columns: int) -> None:
        for layer in self._icons + ([] if self._cells is None else [self._cells]):
            self._group.remove(layer)
        self._cells = self._style.font.sprite(self._group, self._x, self._y, columns)
        self._shown, self._icons = b" " * columns, []

    def _show_icon(self, number: int, piece: int, column: int) -> None:
        style = self._style
        if number == len(self._icons):
            self._icons.append(style.pieces.sprite(self._group))
        x, y = self._x + (column + 1) * style.cell, self._y + style.font.height // 2
        place(self._icons[number], piece, x, y)


def padded(text: bytes, columns: int) -> bytes:
    return (text + b" " * (columns - len(text)))[:columns]


def joined(parts: Sequence[bytes], columns: int) -> bytes:
    """The parts that fit, with spaces between. Put the ones that matter most first."""
    text = b""
    for part in parts:
        longer = text + b" " + part if text else part
        if part and len(longer) <= columns:
            text = longer
    return text


def icon(roll: int) -> bytes:
    """An alien, or another face of the die, as text. Each icon is two cells wide."""
    return bytes((FIRST_ICON + tile("pieces.roll") + roll, FIRST_GLYPH))


def icons(rolls: list[int]) -> bytes:
    return b"".join(map(icon, rolls))


def player_icon(player: int) -> bytes:
    return bytes((FIRST_ICON + tile("pieces.player") + player, FIRST_GLYPH))


def player_name(player: int) -> bytes:
    """The number too, since in black and white the two figures look much alike."""
    return b"%d" % (player + 1) + player_icon(player)
