"""Distances and the right-hand order, packed into the table that `fuss_engine.board` reads."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fuss_tools.boards.plan import Plan

_ROUNDING = 1e-9


def steps_from(origin: int, neighbours: Sequence[Sequence[int]]) -> dict[int, int]:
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
    spaces = range(len(plan.names))
    steps = [steps_from(space, plan.neighbours) for space in spaces]
    distances, routes, exit_lists = bytearray(), bytearray(), bytearray()
    for origin in spaces:
        exits = list(plan.neighbours[origin])
        lists = [exits]
        for target in spaces:
            nearer = [space for space in exits if steps[space][target] < steps[origin][target]]
            ways = right_to_left(plan, origin, target, nearer) if len(nearer) > 1 else nearer
            if ways not in lists:
                lists.append(ways)
            distances.append(steps[origin][target])
            routes.append(lists.index(ways))
        exit_lists.append(len(lists))
        for ways in lists:
            exit_lists += bytes([len(ways), *ways]).ljust(len(exits) + 1, b"\0")
    # The UFO's row: one step further than the entry, which is its only exit.
    distances += bytes(steps[plan.entry][target] + 1 for target in spaces)
    routes += bytes(len(spaces))
    exit_lists += bytes([1, 1, plan.entry])
    header = bytes([len(spaces), plan.reds, plan.players, plan.start, plan.entry])
    return header + distances + routes + exit_lists
