"""Which house a direction picks, among those that a player can jump to."""

from __future__ import annotations

from fuss_engine.rules import SPACE
from fuss_firmware.buttons import DIRECTIONS, DOWN, RIGHT, UP, step_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fuss_firmware.assets.boards import BoardFile

    Point = tuple[int, int]


def next_jump(file: BoardFile, here: int, jumps: list[int], aimed: int, button: int) -> int:
    """At first the nearest house. Then a direction picks one, and X or the knob the next."""
    houses = [file.centre(jump & SPACE) for jump in jumps]
    if aimed not in jumps:
        return jumps[nearest(houses, file.centre(here))]
    at = jumps.index(aimed)
    if button in DIRECTIONS:
        return jumps[toward(houses, at, button)]
    return jumps[(at + (step_of(button) or 1)) % len(jumps)]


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
