"""Checks that a valid board can be played with four direction keys on a device's screen."""

import itertools
from collections.abc import Iterable, Iterator

from fuss_firmware import buttons
from fuss_tools.boards.plan import Plan, Point
from fuss_tools.boards.screen_layout import lay_out
from fuss_tools.devices import Device, Screen
from fuss_tools.errors import FussError, quoted

DIRECTIONS = tuple(buttons.NAMES[direction] for direction in buttons.DIRECTIONS)
_MOST_OF_A_KIND = 100  # there can be millions of crossings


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
