"""Places to write on: a whole page, or a panel over the map."""

from __future__ import annotations

from displayio import Group
from vectorio import Rectangle

from fuss_firmware.ui import sheet
from fuss_firmware.ui.line import Line, joined
from fuss_firmware.ui.style import DIM, GOLD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from displayio import TileGrid

    from fuss_firmware.console import Console

WIDEST_TEXT = 28
AWAKE = 4  # added to a tile of the skyline


class Area:
    """Rows and columns of text, centred across the screen."""

    def __init__(self, console: Console, group: Group, top: int, rows: int, columns: int) -> None:
        self.console, self.style, self.group = console, console.style, group
        self.top, self.rows, self.columns = top, rows, columns
        self.left = (self.style.width - columns * self.style.cell) // 2

    def line(self, row: int, column: int, columns: int) -> Line:
        x, y = self.left + column * self.style.cell, self.top + row * self.style.pitch
        return Line(self.style, self.group, x, y, columns)

    def write(self, row: int, text: bytes, ink: int = PLAIN, column: int = 0) -> int:
        """Text that stays. Returns the row below it."""
        for part in text.split(b"\n"):
            if part:
                self.line(row, column, min(len(part), self.columns - column)).set(part, ink)
            row += 1
        return row

    def centre(self, row: int, text: bytes, ink: int = PLAIN) -> int:
        for part in text.split(b"\n"):
            row = self.write(row, part, ink, (self.columns - len(part)) // 2)
        return row

    def box(self, x: int, y: int, width: int, height: int, ink: int, filled: bool = True) -> None:
        """In the ink's colour, or if not `filled`, in black."""
        shader = self.style.inks[ink]
        box = Rectangle(pixel_shader=shader, x=x, y=y, width=width, height=height)
        box.color_index = int(filled)
        self.group.append(box)


class Page(Area):
    """A new screen, with a heading above and what the buttons do below."""

    def __init__(self, console: Console, heading: bytes, hints: Sequence[bytes]) -> None:
        style = console.style
        top = style.pitch if style.mono else 3 * style.pitch - 4
        rows = (style.height - top) // style.pitch - 1
        super().__init__(console, console.clear(), top, rows, min(style.columns, WIDEST_TEXT))
        if heading:
            self._head(heading)
        text = joined(hints, style.columns)
        x, y = (style.width - len(text) * style.cell) // 2, style.height - style.font.height
        Line(style, self.group, x, y, len(text)).set(text, DIM)

    def _head(self, heading: bytes) -> None:
        from adafruit_display_text.label import Label  # 11 KB that the title and play can spare

        style = self.style
        scale = 1 if style.mono else 2
        width = len(heading) * style.cell * scale
        x, y = (style.width - width) // 2, 0 if style.mono else 6
        if style.mono:  # with no room for large letters, rules on either side mark the heading
            for start in (0, x + width + 3):
                self.box(start, 3, max(1, x - 4), 2, PLAIN)
        letters = "".join(map(chr, heading))
        baseline = y + style.font.height * scale
        colour = style.colour(GOLD)
        self.group.append(
            Label(
                style, text=letters, color=colour, scale=scale, x=x, y=baseline, base_alignment=True
            )
        )

    def skyline(self, bottom: int) -> TileGrid:
        blocks = sheet.load("skyline")
        count = -(-self.style.width // blocks.width)
        row = blocks.sprite(self.group, 0, bottom - blocks.height, count)
        for column in range(count):
            row[column] = (column * 3 + column // 4) % AWAKE
        return row

    def decorate(self) -> TileGrid | None:
        """Put the estate along the foot of the page, if the screen has the room."""
        if self.style.mono:
            return None
        self.rows -= 2
        return self.skyline(self.style.height - self.style.pitch - 2)


class Panel(Area):
    """A framed overlay. Only what it covers is redrawn when it closes."""

    def __init__(self, console: Console, parent: Group, rows: int, columns: int) -> None:
        style = console.style
        width, height = columns * style.cell, rows * style.pitch
        super().__init__(console, Group(), (style.height - height) // 2, rows, columns)
        self._parent = parent
        frame, margin = (1, 4) if style.mono else (2, 8)
        for reach, filled in ((margin, True), (margin - frame, False)):
            x, y = self.left - reach, self.top - reach
            self.box(x, y, width + 2 * reach, height + 2 * reach, DIM, filled)
        parent.append(self.group)

    def close(self) -> None:
        self._parent.remove(self.group)
