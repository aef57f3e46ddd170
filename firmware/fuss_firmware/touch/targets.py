"""What can be touched: a box on the screen, and the presses that a tap on it stands for."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Final

    Box = tuple[int, int, int, int]  # left, top, width and height

# Where no button would do, a press is this plus a number that its screen knows.
PICK: Final = 0x100


class Target:
    def __init__(
        self, box: Box, presses: Sequence[int], reach: int = 0, ignores_double_tap: bool = False
    ) -> None:
        """A miss by up to `reach` pixels counts."""
        self.box, self.presses, self.reach, self.ignores_double_tap = (
            box,
            presses,
            reach,
            ignores_double_tap,
        )

    def squared_distance(self, x: int, y: int) -> int:
        left, top, width, height = self.box
        across = max(left - x, 0, x - (left + width - 1))
        down = max(top - y, 0, y - (top + height - 1))
        return across * across + down * down


def nearest(targets: Sequence[Target], x: int, y: int) -> Target | None:
    """Of those within reach. Between equals, the first."""
    in_reach = [each for each in targets if each.squared_distance(x, y) <= each.reach**2]
    return min(in_reach, key=lambda each: each.squared_distance(x, y)) if in_reach else None


def steps(count: int, back: int, onward: int) -> list[int]:
    """The presses that move a cursor so far."""
    return [onward if count > 0 else back] * abs(count)
