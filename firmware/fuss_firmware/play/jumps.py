"""Which house a direction picks, among those that a player can jump to."""

from __future__ import annotations

from fuss_firmware.buttons import DOWN, RIGHT, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Point = tuple[int, int]


def nearest(points: Sequence[Point], origin: Point) -> int:
    """Its place in `points`."""
    x, y = origin
    return min([(abs(u - x) + abs(v - y), at) for at, (u, v) in enumerate(points)])[1]


def toward(points: Sequence[Point], start: int, direction: int) -> int:
    """The nearest point within 45°, or else any that lies that way at all, or else `start`.

    With distance counted along the axes, a few such steps lead from any point to any other.
    """
    (x, y), ranked = points[start], []
    for at, (u, v) in enumerate(points):
        ahead, aside = (v - y, u - x) if direction in (UP, DOWN) else (u - x, v - y)
        if direction not in (RIGHT, DOWN):
            ahead = -ahead
        if ahead > 0:
            ranked.append((abs(aside) > ahead, ahead + abs(aside), abs(aside), at))
    return min(ranked)[3] if ranked else start
