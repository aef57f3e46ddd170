"""A whole page."""

from __future__ import annotations

from displayio import Group
from fontio import Glyph

from fuss_firmware.assets import sprites
from fuss_firmware.assets.formats import FIRST_GLYPH, WIDEST_TEXT
from fuss_firmware.built import SMALL, TINY, picture, tile
from fuss_firmware.runtime import memory
from fuss_firmware.ui.area import Area
from fuss_firmware.ui.line import Line
from fuss_firmware.ui.style import GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Final

    from displayio import TileGrid

    from fuss_firmware.runtime.console import Console

_BLOCKS: Final = tile("skyline.awake") - tile("skyline.asleep")


class Page(Area):
    """A new screen, with a heading above and what the buttons do below."""

    def __init__(
        self,
        console: Console,
        heading: bytes,
        hints: Sequence[bytes],
        skyline: bool = True,
        use_label: bool = False,
    ) -> None:
        """The `skyline` stands along the foot of the page, if the screen has the room.

        With `use_label`, the heading is an `adafruit_display_text` label. That library takes 9 KB,
        which a page on the way to play needs for loading play ahead, so those use tiles.
        """
        style = console.style
        skyline = skyline and not TINY
        top = style.row_height if TINY else 3 * style.row_height - 4
        rows = (style.height - top) // style.row_height - (3 if skyline else 1)
        super().__init__(console, console.clear(), top, rows, min(style.columns, WIDEST_TEXT))
        self.foot = style.height - style.row_height - 2
        if skyline != (console.canvas.skyline is not None):
            console.canvas.set_skyline(self.make_skyline(self.foot) if skyline else None)
        if heading and use_label:
            self._draw_heading_as_label(heading)
        elif heading:
            self._draw_heading(heading)
        if hints:
            self.show_hints(hints)

    def make_skyline(self, bottom: int, clearing: int = 0) -> TileGrid:
        """A row of blocks of flats, with a `clearing` of about so many pixels at its right end."""
        blocks = sprites.load(picture("skyline"))
        count = (self.style.width - clearing + blocks.width - 1) // blocks.width
        row = blocks.sprite(None, 0, bottom - blocks.height, count)
        for column in range(count):
            row[column] = tile("skyline.asleep") + (column * 3 + column // 4) % _BLOCKS
        return row

    def _draw_heading(self, text: bytes) -> None:
        x, y, scale = self._frame_heading(text)
        large = Group(scale=scale, x=x, y=y)
        self.group.append(large)
        Line(self.style, large, 0, 0).set(text, GOLD)

    def _draw_heading_as_label(self, text: bytes) -> None:
        style, (x, y, scale) = self.style, self._frame_heading(text)
        self.console.load_when_idle(memory.RULES + memory.PLAY)
        label = memory.load(memory.LABELS).Label(
            _LabelFont(style.font),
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


class _LabelFont:
    """The game's font, as `adafruit_display_text` wants one."""

    def __init__(self, sheet: sprites.Sheet) -> None:
        self._sheet = sheet
        self.ascent, self.descent = sheet.height, 0

    def get_bounding_box(self) -> tuple[int, int]:
        return self._sheet.width, self._sheet.height

    def get_glyph(self, code: int) -> Glyph:
        width, height = self.get_bounding_box()
        return Glyph(self._sheet.bitmap, code - FIRST_GLYPH, width, height, 0, 0, width, 0)
