"""A whole page."""

from __future__ import annotations

from displayio import Group

from fuss_firmware import loading
from fuss_firmware.built import SMALL
from fuss_firmware.layout import WIDEST_TEXT
from fuss_firmware.ui.area import Area
from fuss_firmware.ui.line import Line, joined
from fuss_firmware.ui.style import DIM, GOLD, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fuss_firmware.console import Console

_SCALE = 1 if SMALL else 2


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
            self._label(heading)
        text = joined(hints, style.columns)
        x, y = (style.width - len(text) * style.cell) // 2, style.height - style.font.height
        Line(style, self.group, x, y).set(text, DIM)

    def headline(self, text: bytes) -> None:
        """A heading of tiles, for the pages after a game, which cannot wait for the labels."""
        x, y = self._frame_heading(text)
        large = Group(scale=_SCALE, x=x, y=y)
        self.group.append(large)
        Line(self.style, large, 0, 0).set(text, GOLD)

    def _label(self, text: bytes) -> None:
        style, (x, y) = self.style, self._frame_heading(text)
        label = loading.load(loading.LABELS).Label(
            style,
            text="".join(map(chr, text)),
            color=style.colour(GOLD),
            scale=_SCALE,
            x=x,
            y=y + style.font.height * _SCALE,
            base_alignment=True,
        )
        self.group.append(label)

    def _frame_heading(self, text: bytes) -> tuple[int, int]:
        """Its corner. With no room for large letters, rules on either side mark it."""
        width = len(text) * self.style.cell * _SCALE
        x = (self.style.width - width) // 2
        if SMALL:
            for start in (0, x + width + 3):
                self.box(start, 3, max(1, x - 4), 2, PLAIN)
        return x, 0 if SMALL else 6
