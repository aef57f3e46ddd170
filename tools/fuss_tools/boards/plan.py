"""A valid board as its author drew it, and the table that the engine needs of it."""

import hashlib
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

from fuss_engine.board import Board
from fuss_firmware.drive import ESTATE_PREFIX
from fuss_tools.boards.medals import Medals, by_rule

Point = tuple[int, int]
UFO = "ufo"

_ROUNDING = 1e-9
_Space = TypeVar("_Space")

SCENERY = ("lawn", "woods", "paving", "water", "rails")  # in the order of their drawing


class Patch(NamedTuple):
    """A rectangle of scenery, in the coordinates of the spaces. It has no effect on play."""

    kind: str
    left: int
    top: int
    right: int
    bottom: int


@dataclass(frozen=True)
class Plan:
    """Spaces are numbered as in the engine: the red ones first, each kind sorted by name."""

    name: str
    players: int
    names: tuple[str, ...]
    points: tuple[Point, ...]
    reds: int
    streets: tuple[tuple[int, int], ...]
    start: int
    entry: int
    ufo: Point
    key: str = ""  # the file's name without .toml
    translations: tuple[tuple[str, str], ...] = ()  # of the name, by language code
    win_rate: int | None = None
    stated_medals: Medals | None = None
    scenery: tuple[Patch, ...] = ()
    estate: int = 0  # its `id`, if it is one of the tour

    @property
    def medals(self) -> Medals:
        """The least winning scores that earn bronze, silver and gold."""
        return self.stated_medals or by_rule(self.reds)

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        return tuple(
            tuple(sorted(b if a == space else a for a, b in self.streets if space in (a, b)))
            for space in range(len(self.names))
        )

    @cached_property
    def table(self) -> bytes:
        return build_table(self)

    @cached_property
    def board(self) -> Board:
        """The board to give to the engine."""
        return Board(self.table)

    @cached_property
    def identity(self) -> bytes:
        """The board's id in saves. Stored scores depend on it, so this hash must never change."""
        if self.estate:
            return ESTATE_PREFIX + bytes([self.estate])
        content = [self.name, self.players, self.names, self.points, self.reds, self.streets]
        return hashlib.sha256(json.dumps([*content, self.start, self.entry]).encode()).digest()[:3]

    def steps_from(self, origin: int) -> dict[int, int]:
        return steps_from(origin, dict(enumerate(self.neighbours)))

    def with_reds(self, reds: Sequence[int]) -> "Plan":
        """The same streets with other houses, and so with other numbers."""
        spaces = range(len(self.names))
        old = sorted(spaces, key=lambda space: (space not in reds, self.names[space]))
        pairs = (sorted(map(old.index, street)) for street in self.streets)
        return replace(
            self,
            names=tuple(self.names[space] for space in old),
            points=tuple(self.points[space] for space in old),
            reds=len(reds),
            streets=tuple(sorted((a, b) for a, b in pairs)),
            start=old.index(self.start),
            entry=old.index(self.entry),
        )

    def space_name(self, space: int) -> str:
        return self.names[space] if space < len(self.names) else UFO

    def title(self, language: str) -> str:
        return dict(self.translations).get(language, self.name)


def steps_from(origin: _Space, neighbours: Mapping[_Space, Sequence[_Space]]) -> dict[_Space, int]:
    """The distance to every space that can be reached."""
    steps = {origin: 0}
    frontier = [origin]
    for space in frontier:
        for neighbour in neighbours[space]:
            if neighbour not in steps:
                steps[neighbour] = steps[space] + 1
                frontier.append(neighbour)
    return steps


def right_to_left(plan: Plan, origin: int, target: int, exits: list[int]) -> list[int]:
    """The exits of a fork as an alien on `origin` sees them when it faces the fork."""

    def bearing(space: int) -> float:
        (x, y), (from_x, from_y) = plan.points[space], plan.points[origin]
        return math.atan2(y - from_y, x - from_x)  # y points down, so this grows clockwise

    anticlockwise = sorted(exits, key=bearing, reverse=True)
    sweeps = [anticlockwise[at:] + anticlockwise[:at] for at in range(len(exits))]

    def arc(sweep: list[int]) -> float:
        return (bearing(sweep[0]) - bearing(sweep[-1])) % math.tau

    def aside_from_player(sweep: list[int]) -> float:
        middle = bearing(sweep[0]) - arc(sweep) / 2
        return abs(math.remainder(middle - bearing(target), math.tau))

    for measure in (arc, aside_from_player):
        least = min(map(measure, sweeps))
        sweeps = [sweep for sweep in sweeps if measure(sweep) < least + _ROUNDING]
    return min(sweeps, key=lambda sweep: plan.names[sweep[0]])


def build_table(plan: Plan) -> bytes:
    """Distances and the right-hand order, packed as `fuss_engine.board` reads them."""
    spaces = range(len(plan.names))
    steps = [plan.steps_from(space) for space in spaces]
    distances, routes, exit_lists = bytearray(), bytearray(), bytearray()
    for origin in spaces:
        exits = list(plan.neighbours[origin])
        lists = [exits]
        shared = 0 if len(exits) == 1 else 1  # an estate sorts the first list anew
        for target in spaces:
            nearer = [space for space in exits if steps[space][target] < steps[origin][target]]
            ways = right_to_left(plan, origin, target, nearer) if len(nearer) > 1 else nearer
            if ways not in lists[shared:]:
                lists.append(ways)
            distances.append(steps[origin][target])
            routes.append(lists.index(ways, shared))
        exit_lists.append(len(lists))
        for ways in lists:
            exit_lists += bytes([len(ways), *ways]).ljust(len(exits) + 1, b"\0")
    # The UFO's row: one step further than the entry, which is its only exit.
    distances += bytes(steps[plan.entry][target] + 1 for target in spaces)
    routes += bytes(len(spaces))
    exit_lists += bytes([1, 1, plan.entry])
    header = bytes([len(spaces), plan.reds, plan.players, plan.start, plan.entry])
    return header + distances + routes + exit_lists


def distance_to_segment(spot: Sequence[float], segment: Sequence[Sequence[float]]) -> float:
    (x, y), (end_x, end_y) = segment
    across, down = end_x - x, end_y - y
    along = ((spot[0] - x) * across + (spot[1] - y) * down) / (across**2 + down**2)
    along = min(1.0, max(0.0, along))
    return math.dist(spot, (x + along * across, y + along * down))
