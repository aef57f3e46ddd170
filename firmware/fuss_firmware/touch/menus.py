"""What can be touched in a menu."""

from __future__ import annotations

from fuss_firmware.assets.texts import translate
from fuss_firmware.buttons import DOWN, RIGHT, UP, A
from fuss_firmware.touch.targets import Target, steps
from fuss_firmware.touch.touch_input import Offer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Final

    from fuss_firmware.touch.targets import Box
    from fuss_firmware.ui.area import Area

_TALLEST_ROW: Final = 28  # pixels, of 240 across a phone
_ARROW_COLUMNS: Final = 3


def spread_out(area: Area, row: int, count: int) -> None:
    """Give the `count` rows from this one on the area's spare room, so that a thumb can hit one."""
    old = area.row_height
    area.row_height = max(old, min(_TALLEST_ROW, (area.rows - row) * old // count))
    area.top += (area.row_height - old) // 2 - row * (area.row_height - old)


class Rows:
    """Of a menu with `count` items, of which those that are `shown` start at this `row`."""

    def __init__(self, area: Area, row: int, shown: range, count: int, selected: int) -> None:
        self._area, self._shown, self._count, self._selected = area, shown, count, selected
        self._top = area.top + row * area.row_height
        self._top -= (area.row_height - area.style.font.height) // 2

    def offer(self, hints: Callable[[int], Sequence[bytes]] | None, has_preview: bool) -> None:
        """A tap chooses a row or changes its value. With a preview, the first only shows that."""
        area, targets = self._area, self._arrows()
        for item in self._shown:
            presses, is_new = self._presses_to(item), item != self._selected
            if hints and _only_changes(hints(item)):
                presses.append(RIGHT)
            elif not (has_preview and is_new):
                presses.append(A)
            targets.append(Target(self._box(item, area.columns), presses, area.style.cell, is_new))
        area.console.touch.offer = Offer(targets)

    def _arrows(self) -> list[Target]:
        """Each turns a whole page."""
        first, last, page = self._shown[0], self._shown[-1], len(self._shown)
        ways = ((first, max(0, first - page)), (last, min(self._count - 1, last + page)))
        return [
            Target(self._box(end, _ARROW_COLUMNS), self._presses_to(beyond), self._area.style.cell)
            for end, beyond in ways
            if beyond != end
        ]

    def _presses_to(self, item: int) -> list[int]:
        return steps(item - self._selected, UP, DOWN)

    def _box(self, item: int, columns: int) -> Box:
        """So many columns at the end of its row."""
        area, cell = self._area, self._area.style.cell
        top = self._top + (item - self._shown[0]) * area.row_height
        return area.left + (area.columns - columns) * cell, top, columns * cell, area.row_height


def _only_changes(hints: Sequence[bytes]) -> bool:
    """Whether the row has a value, and A would merely leave it."""
    return translate("hint.change") in hints and translate("hint.ok") in hints
