"""Places to write on: a whole page, or a panel over the map."""

from __future__ import annotations

from adafruit_display_text.label import Label
from displayio import Group
from vectorio import Rectangle

from fuss_firmware.built import SMALL
from fuss_firmware.layout import WIDEST_TEXT
from fuss_firmware.ui.line import Line, joined
from fuss_firmware.ui.style import DIM, GOLD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fuss_firmware.console import Console


class Area:
    """Rows and columns of text, centred across the screen."""

    def __init__(self, console: Console, group: Group, top: int, rows: int, columns: int) -> None:
        self.console, self.style, self.group = console, console.style, group
        self.top, self.rows, self.columns = top, rows, columns
        self.left = (self.style.width - columns * self.style.cell) // 2

    def line(self, row: int, column: int, columns: int = 0) -> Line:
        x, y = self.left + column * self.style.cell, self.top + row * self.style.pitch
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

    def box(self, x: int, y: int, width: int, height: int, ink: int, filled: bool = True) -> None:
        """In the ink's colour, or if not `filled`, in black."""
        shader = self.style.inks[ink]
        box = Rectangle(pixel_shader=shader, x=x, y=y, width=width, height=height)
        box.color_index = int(filled)
        self.group.append(box)


class Page(Area):
    """A new screen, with a heading above and what the buttons do below."""

    def __init__(
        self, console: Console, heading: bytes, hints: Sequence[bytes], estate: bool = True
    ) -> None:
        """The `estate` stands along the foot of the page, if the screen has the room."""
        style = console.style
        estate = estate and not SMALL
        top = style.pitch if SMALL else 3 * style.pitch - 4
        rows = (style.height - top) // style.pitch - 1 - 2 * estate
        super().__init__(console, console.clear(), top, rows, min(style.columns, WIDEST_TEXT))
        self.foot = style.height - style.pitch - 2
        console.canvas.keep_skyline(self.foot if estate else None)
        if heading:
            self._head(heading)
        text = joined(hints, style.columns)
        x, y = (style.width - len(text) * style.cell) // 2, style.height - style.font.height
        Line(style, self.group, x, y).set(text, DIM)

    def _head(self, heading: bytes) -> None:
        style = self.style
        scale = 1 if SMALL else 2
        width = len(heading) * style.cell * scale
        x, y = (style.width - width) // 2, 0 if SMALL else 6
        if SMALL:  # with no room for large letters, rules on either side mark the heading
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


class Panel(Area):
    """A framed overlay. Only what it covers is redrawn when it closes."""

    def __init__(self, console: Console, parent: Group, rows: int, columns: int) -> None:
        style = console.style
        width, height = columns * style.cell, rows * style.pitch
        super().__init__(console, Group(), (style.height - height) // 2, rows, columns)
        self._parent = parent
        frame, margin = (1, 4) if SMALL else (2, 8)
        for reach, filled in ((margin, True), (margin - frame, False)):
            x, y = self.left - reach, self.top - reach
            self.box(x, y, width + 2 * reach, height + 2 * reach, DIM, filled)
        parent.append(self.group)

    def close(self) -> None:
        self._parent.remove(self.group)
