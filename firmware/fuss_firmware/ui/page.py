"""A whole page."""

from __future__ import annotations

from displayio import Group

from fuss_firmware.assets.formats import WIDEST_TEXT
from fuss_firmware.built import SMALL, TINY
from fuss_firmware.runtime import memory
from fuss_firmware.ui.area import Area
from fuss_firmware.ui.line import Line
from fuss_firmware.ui.style import GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fuss_firmware.runtime.console import Console


class Page(Area):
    """A new screen, with a heading above and what the buttons do below."""

    def __init__(
        self,
        console: Console,
        heading: bytes,
        hints: Sequence[bytes],
        estate: bool = True,
        quick: bool = False,
    ) -> None:
        """The `estate` stands along the foot of the page, if the screen has the room.

        A page on the way to or from play is `quick`. Its heading is made of tiles, which leaves the
        label library's 9 KB for play to be loaded ahead.
        """
        style = console.style
        estate = estate and not TINY
        top = style.pitch if TINY else 3 * style.pitch - 4
        rows = (style.height - top) // style.pitch - 1 - 2 * estate
        super().__init__(console, console.clear(), top, rows, min(style.columns, WIDEST_TEXT))
        self.foot = style.height - style.pitch - 2
        console.canvas.keep_skyline(self.foot if estate else None)
        if heading and quick:
            self._headline(heading)
        elif heading:
            self._label(heading)
        if hints:
            self.show_hints(hints)

    def _headline(self, text: bytes) -> None:
        x, y, scale = self._frame_heading(text)
        large = Group(scale=scale, x=x, y=y)
        self.group.append(large)
        Line(self.style, large, 0, 0).set(text, GOLD)

    def _label(self, text: bytes) -> None:
        style, (x, y, scale) = self.style, self._frame_heading(text)
        self.console.load_when_idle(memory.RULES + memory.PLAY)
        label = memory.load(memory.LABELS).Label(
            style,
            text="".join(map(chr, text)),
            color=style.colour(GOLD),
            scale=scale,
            x=x,
            y=y + style.font.height * scale,
            base_alignment=True,
        )
        self.group.append(label)

    def _frame_heading(self, text: bytes) -> tuple[int, int, int]:
        """Its corner and scale. With no room for large letters, rules on either side mark it."""
        width = len(text) * self.style.cell
        if TINY or (SMALL and 2 * width > self.style.width):
            x, y = (self.style.width - width) // 2, 0 if TINY else 10
            for start in (0, x + width + 3):
                self.box(start, y + 3, max(1, x - 4), 2, GOLD)
            return x, y, 1
        return self.style.width // 2 - width, 6, 2
