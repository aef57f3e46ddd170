"""A whole page."""

from __future__ import annotations

from adafruit_display_text.label import Label

from fuss_firmware.built import SMALL
from fuss_firmware.layout import WIDEST_TEXT
from fuss_firmware.ui.area import Area
from fuss_firmware.ui.line import Line, joined
from fuss_firmware.ui.style import DIM, GOLD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fuss_firmware.console import Console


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
