"""Signs over the map: which key takes which street, a tip's target, and the risk of each jump."""

from __future__ import annotations

from displayio import Group

from fuss_firmware.built import BUTTON_SYMBOLS, SMALL, TINY, TOUCH, glyphs
from fuss_firmware.buttons import DIRECTIONS
from fuss_firmware.ui.line import Line
from fuss_firmware.ui.style import GOLD, INVERSE, PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.play.stage import Stage

_REACH: Final = 9 if SMALL else 18  # from the middle of the player's space


class Marks:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._group: Group | None = None

    def is_shown(self) -> bool:
        return self._group is not None

    def show_keys(self, space: int) -> None:
        file = self._stage.file
        x, y = file.centre(space)
        for key in DIRECTIONS:
            if file.is_best_key(space, key):
                end_x, end_y = file.centre(file.exit(space, key))
                length = max(abs(end_x - x), abs(end_y - y))
                across, down = (end_x - x) * _REACH // length, (end_y - y) * _REACH // length
                self._write(BUTTON_SYMBOLS[key : key + 1], PLAIN, x + across, y + down)

    def star(self, space: int) -> None:
        style, (x, y) = self._stage.console.style, self._stage.file.centre(space)
        self._write(glyphs("★"), GOLD, x + 3 * style.cell // 2, y - style.font.height // 2)

    if TOUCH:

        def show_target(self, space: int) -> None:
            self._write(glyphs("✚"), GOLD, *self._stage.file.centre(space))

    def label(self, house: int, text: bytes, ink: int) -> None:
        """It covers the house's level, which for a jump is that of the player's own."""
        x, y = self._stage.view.roof_of(house)
        if TINY:  # the last letter needs a margin, or it merges with the black map
            self._write(b" " * len(text), INVERSE, x + 1, y)
        self._write(text, INVERSE if TINY else ink, x, y)

    def hide(self) -> None:
        if self._group is not None:
            self._group.hidden = True  # so that only what the signs cover is redrawn
            self._stage.console.refresh()
            self._stage.group.remove(self._group)
            self._group = None

    def _write(self, text: bytes, ink: int, x: int, y: int) -> None:
        """With its middle on that point, or as near as the screen allows."""
        style = self._stage.console.style
        if self._group is None:
            self._group = Group(y=self._stage.view.group.y)
            self._stage.group.append(self._group)
        width = len(text) * style.cell
        left = max(0, min(x - width // 2, style.width - width))
        Line(style, self._group, left, max(0, y - style.font.height // 2)).set(text, ink)
