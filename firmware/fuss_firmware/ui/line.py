"""A line of text as a row of tiles, so that a change redraws only the cells that differ."""

from __future__ import annotations

from fuss_firmware.tiles import FIRST_GLYPH, FIRST_ICON
from fuss_firmware.ui.sheet import hide, place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from displayio import Group, TileGrid

    from fuss_firmware.ui.style import Style


class Line:
    def __init__(self, style: Style, group: Group, x: int, y: int, columns: int) -> None:
        self._style, self._group = style, group
        self._cells = style.font.sprite(group, x, y, columns)
        self._shown = b" " * columns
        self._ink = -1
        self._icons: list[TileGrid] = []

    def set(self, text: bytes, ink: int = 0) -> None:
        style, cells, shown = self._style, self._cells, self._shown
        if ink != self._ink:
            self._ink, cells.pixel_shader = ink, style.inks[ink]
        text = self._shown = padded(text, len(shown))
        if text == shown:
            return
        icons = 0
        for column in range(len(text)):
            code = text[column]
            if code >= FIRST_ICON:
                self._show_icon(icons, code - FIRST_ICON, column)
                icons += 1
            if code != shown[column]:
                cells[column] = code - FIRST_GLYPH if code < FIRST_ICON else 0
        for icon in self._icons[icons:]:
            hide(icon)

    def _show_icon(self, number: int, tile: int, column: int) -> None:
        style, cells = self._style, self._cells
        if number == len(self._icons):
            self._icons.append(style.pieces.sprite(self._group))
        x, y = cells.x + (column + 1) * style.cell, cells.y + style.font.height // 2
        place(self._icons[number], tile, x, y)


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
