"""Places to write on: an area of rows and columns, and one that pops up in a frame."""

from __future__ import annotations

from displayio import Bitmap, Group, TileGrid

from fuss_firmware.built import SMALL
from fuss_firmware.ui.line import Line, joined
from fuss_firmware.ui.style import DIM, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Final

    from fuss_firmware.runtime.console import Console

_FRAME: Final = 1 if SMALL else 2
_MARGIN: Final = 4 if SMALL else 8


class Area:
    """Rows and columns of text, centred across the screen."""

    def __init__(self, console: Console, group: Group, top: int, rows: int, columns: int) -> None:
        self.console, self.style, self.group = console, console.style, group
        self.top, self.rows, self.columns = top, rows, columns
        self.row_height = self.style.row_height
        self.left = (self.style.width - columns * self.style.cell) // 2
        self._hints: Line | None = None

    def line(self, row: int, column: int, columns: int = 0) -> Line:
        x, y = self.left + column * self.style.cell, self.top + row * self.row_height
        return Line(self.style, self.group, x, y, columns)

    def write(self, row: int, text: bytes, ink: int = PLAIN, column: int = 0) -> int:
        """Text that stays. Returns the row below it."""
        for part in text.split(b"\n"):
            self.line(row, column).set(part, ink)
            row += 1
        return row

    def centre(self, row: int, text: bytes, ink: int = PLAIN) -> int:
        for part in text.split(b"\n"):
            row = self.write(row, part, ink, (self.columns - len(part)) // 2)
        return row

    def show_hints(self, hints: Sequence[bytes]) -> None:
        """What the buttons do, in the middle of the screen's last line."""
        style = self.style
        text = joined(hints, style.columns)
        if self._hints is None:
            x, y = style.width % style.cell // 2, style.height - style.font.height
            self._hints = Line(style, self.group, x, y)
        self._hints.set(b" " * ((style.columns - len(text)) // 2) + text, DIM)

    def box(self, x: int, y: int, width: int, height: int, ink: int | None) -> None:
        """Without an ink, black. On a turned display a vectorio shape would be drawn twice."""
        row = Bitmap(width, 1, 2)
        row.fill(0 if ink is None else 1)
        shader = self.style.inks[ink or PLAIN]
        self.group.append(TileGrid(row, pixel_shader=shader, height=height, x=x, y=y))

    def frame(self, x: int, y: int, width: int, height: int, ink: int, thickness: int = 1) -> None:
        for top in (y, y + height - thickness):
            self.box(x, top, width, thickness, ink)
        for left in (x, x + width - thickness):
            self.box(left, y, thickness, height, ink)


class Popup(Area):
    """Only what it covers is redrawn when it closes."""

    def __init__(self, console: Console, parent: Group, rows: int, columns: int) -> None:
        style = console.style
        top = (style.height - rows * style.row_height) // 2
        super().__init__(console, Group(), top, rows, columns)
        self._parent = parent
        x, y = self.left - _MARGIN, self.top - _MARGIN
        width, height = columns * style.cell + 2 * _MARGIN, rows * style.row_height + 2 * _MARGIN
        self.box(x, y, width, height, None)
        self.frame(x, y, width, height, DIM, _FRAME)
        parent.append(self.group)

    def close(self) -> None:
        self._parent.remove(self.group)
