"""Which street each direction key takes, and whether a board can be played on a device."""

import itertools
import math
from collections.abc import Iterable, Iterator
from functools import cache

from fuss_firmware import buttons
from fuss_tools.boards.plan import Plan, Point
from fuss_tools.boards.screen_layout import lay_out
from fuss_tools.devices import Device, Screen
from fuss_tools.errors import FussError, quoted

WIDEST_ANGLE = 60

_BEARINGS = {buttons.UP: -90, buttons.RIGHT: 0, buttons.DOWN: 90, buttons.LEFT: 180}

_Angles = dict[int, dict[int, float]]  # by key, then by the space that a street leads to

DIRECTIONS = tuple(buttons.NAMES[direction] for direction in buttons.DIRECTIONS)
_MOST_OF_A_KIND = 100  # there can be millions of crossings


@cache
def drawn_keys(plan: Plan, screen: Screen, lesson: bool = False) -> tuple[dict[int, int], ...]:
    """For each space, the neighbour that each key leads to. A street's best key comes first."""
    centres = lay_out(plan, screen, lesson).centres
    name = plan.space_name  # it breaks ties, for estates share their keys but not their numbers
    return tuple(
        _assign_keys(
            _angles(centres[space], {end: centres[end] for end in sorted(exits, key=name)})
        )
        for space, exits in enumerate(plan.neighbours)
    )


def _angles(origin: tuple[int, int], ends: dict[int, tuple[int, int]]) -> _Angles:
    bearings = {
        end: math.degrees(math.atan2(y - origin[1], x - origin[0])) for end, (x, y) in ends.items()
    }
    return {
        key: {
            end: round(abs(math.remainder(street - bearing, 360)), 6)
            for end, street in bearings.items()
        }
        for key, bearing in _BEARINGS.items()
    }


def _assign_keys(angles: _Angles) -> dict[int, int]:
    """Each key takes the nearest street in reach, unless another would then be left with none."""
    exits = list(angles[buttons.UP])[: len(angles)]  # more is a fault that `board show` draws
    nearest: dict[int, list[int | None]] = {
        key: [end for end in exits if to[end] == min(to.values()) <= WIDEST_ANGLE] or [None]
        for key, to in angles.items()
    }

    def cost(ends: tuple[int | None, ...]) -> tuple[int, int, float]:
        taken = [(key, end) for key, end in zip(angles, ends, strict=True) if end is not None]
        beyond = sum(angles[key][end] > WIDEST_ANGLE for key, end in taken)
        moved = sum(end not in nearest[key] for key, end in zip(angles, ends, strict=True))
        return beyond, moved, sum(angles[key][end] for key, end in taken)

    # Try each key's nearest streets first, and only then every way of sharing the streets out.
    for candidates in (nearest.values(), [[None, *exits]] * len(angles)):
        if fitting := [ends for ends in itertools.product(*candidates) if set(exits) <= set(ends)]:
            break
    best = zip(angles, min(fitting, key=cost), strict=True)
    taken = [(key, end) for key, end in best if end is not None]
    return dict(sorted(taken, key=lambda pair: angles[pair[0]][pair[1]]))


def key_to(plan: Plan, screen: Screen, origin: int, end: int) -> str:
    """The name of the best key for a street."""
    keys = drawn_keys(plan, screen)[origin]
    return buttons.NAMES[next(key for key in keys if keys[key] == end)]


def direction_keys(plan: Plan, space: int) -> dict[str, int] | None:
    """The neighbour that each key leads to, or None if the exits cannot have a key each."""
    exits = plan.neighbours[space]
    if len(exits) <= len(DIRECTIONS):
        for keys in itertools.product(*(_nearest_keys(plan, space, end) for end in exits)):
            if len(set(keys)) == len(exits):
                return dict(zip(keys, exits, strict=True))
    return None


def _nearest_keys(plan: Plan, space: int, end: int) -> list[str]:
    (x, y), (end_x, end_y) = plan.points[space], plan.points[end]
    across, down = end_x - x, end_y - y
    keys = ["right" if across > 0 else "left"] if abs(across) >= abs(down) else []
    return keys + (["down" if down > 0 else "up"] if abs(down) >= abs(across) else [])


def handheld_problems(plan: Plan, devices: Iterable[Device]) -> list[str]:
    screens: dict[Screen, list[str]] = {}
    for device in devices:
        screens.setdefault(device.screen, []).append(device.name)
    problems = list(street_problems(plan))
    for screen, names in screens.items():
        problems += _overlaps(plan, screen, " and ".join(names))
    return problems


def street_problems(plan: Plan) -> Iterator[str]:
    """The problems that do not depend on the screen."""
    yield from itertools.islice(_crossings(plan), _MOST_OF_A_KIND)
    yield from _shared_keys(plan)


def require_playable(plan: Plan, device: Device) -> None:
    if problems := handheld_problems(plan, [device]):
        heading = f"the board {quoted(plan.key)} cannot be played on {device.name}:"
        raise FussError("\n  ".join([heading, *problems]))


def _crossings(plan: Plan) -> Iterator[str]:
    def label(street: tuple[int, int]) -> str:
        return " to ".join(quoted(plan.names[space]) for space in street)

    for first, second in itertools.combinations(plan.streets, 2):
        if not set(first) & set(second) and _segments_meet(
            *(plan.points[s] for s in first + second)
        ):
            yield (
                f"the streets {label(first)} and {label(second)} cross; "
                "remove one, or put a space where they meet"
            )


def _segments_meet(a: Point, b: Point, c: Point, d: Point) -> bool:
    def side(start: Point, end: Point, point: Point) -> int:
        x, y = start
        return (end[0] - x) * (point[1] - y) - (end[1] - y) * (point[0] - x)

    if side(a, b, c) == side(a, b, d) == 0:
        return max(min(a, b), min(c, d)) <= min(max(a, b), max(c, d))
    return side(a, b, c) * side(a, b, d) <= 0 and side(c, d, a) * side(c, d, b) <= 0


def _shared_keys(plan: Plan) -> Iterator[str]:
    for space, exits in enumerate(plan.neighbours):
        if direction_keys(plan, space) is None:
            wanted = ", ".join(
                f"{quoted(plan.names[end])} ({' or '.join(_nearest_keys(plan, space, end))})"
                for end in exits
            )
            advice = "move a space so that they point apart" if len(exits) <= 4 else "keep four"
            yield f"exits of {quoted(plan.names[space])} share a direction key: {wanted}; {advice}"


def _overlaps(plan: Plan, screen: Screen, devices: str) -> Iterator[str]:
    for a, b in lay_out(plan, screen).overlaps[:_MOST_OF_A_KIND] if plan.points else ():
        yield (
            f"{quoted(plan.space_name(a))} and {quoted(plan.space_name(b))} overlap on the "
            f"{screen.width}×{screen.height} screen of {devices}; "
            "move them apart, or use fewer rows and columns"
        )
