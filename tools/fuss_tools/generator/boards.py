"""From a kind of place and a seed to a board that every handheld can play."""

import itertools
from dataclasses import dataclass, replace
from random import Random

from fuss_tools.boards.keys import handheld_problems
from fuss_tools.boards.plan import Patch, Plan, Point
from fuss_tools.devices import shipped_devices
from fuss_tools.generator.places import PLACES
from fuss_tools.generator.sketch import Sketch


@dataclass(frozen=True)
class Size:
    columns: int  # with the saucer's
    rows: int
    spaces: int  # aimed at
    houses: int
    lanes: int  # short cuts; two players get more


SIZES = {
    "small": Size(columns=7, rows=4, spaces=15, houses=4, lanes=0),
    "medium": Size(columns=8, rows=5, spaces=22, houses=7, lanes=1),
    "large": Size(columns=9, rows=5, spaces=29, houses=10, lanes=2),
}
_SPARE_SPACES = 5  # more or fewer than aimed at
_HOUSE_DRAWS = 4


def any_board(seed: int, players: int = 1) -> Plan:
    rng = Random(seed)
    place, size = rng.choice(list(PLACES)), rng.choice(("medium", "large"))
    name = f"{place.replace('-', ' ').capitalize()} {seed}"
    return replace(draw_board(place, size, players, seed), name=name)


def draw_board(place: str, size: str, players: int, seed: int) -> Plan:
    """Sketch after sketch, until one is fit to play."""
    rng, aim = Random(f"{place} {size} {players} {seed}"), SIZES[size]
    while True:
        sketch = Sketch(aim.columns, aim.rows, rng)
        PLACES[place](sketch)
        sketch.add_lanes(aim.lanes + players - 1)
        gates = [cell for cell in sorted(sketch.exits) if cell[0] == 1 and cell[1] > 0]
        if not gates:
            continue
        gate = rng.choice(gates)
        sketch.thin_to(aim.spaces, gate)
        plan = _plan_of(sketch, gate, players, is_mirrored=rng.random() < 0.5)
        is_whole = len(plan.steps_from(0)) == len(plan.names)
        is_in_size = abs(len(plan.names) - aim.spaces) <= _SPARE_SPACES
        if is_whole and is_in_size and not handheld_problems(plan, shipped_devices()):
            return with_houses(plan, aim.houses, rng)


def with_houses(plan: Plan, count: int, rng: Random) -> Plan:
    """Spread out, with a liking for dead ends, and a start well away from the entry."""
    distance = plan.board.distance
    spaces = [space for space in range(len(plan.names)) if space != plan.entry]
    furthest = max(distance(plan.entry, space) for space in spaces)
    start = rng.choice([space for space in spaces if 2 * distance(plan.entry, space) >= furthest])
    spaces = [space for space in spaces if space != start and not _is_crossing(plan, space)]
    houses: list[int] = []

    def appeal(space: int) -> int:
        is_dead_end = len(plan.neighbours[space]) == 1
        return min([2, *(distance(space, house) for house in houses)]) + is_dead_end

    while len(houses) < count:
        houses.append(max(rng.sample(spaces, min(_HOUSE_DRAWS, len(spaces))), key=appeal))
        spaces.remove(houses[-1])
    return replace(plan, start=start).with_reds(houses)


def _is_crossing(plan: Plan, space: int) -> bool:
    """On a bridge or on the rails. The end of a pier can have a house."""
    x, y = plan.points[space]
    return len(plan.neighbours[space]) > 1 and any(
        kind in ("water", "rails") and left < x < right and top < y < bottom
        for kind, left, top, right, bottom in plan.scenery
    )


def _plan_of(sketch: Sketch, gate: Point, players: int, is_mirrored: bool) -> Plan:
    """Without houses. Its points are in half cells, as the scenery is."""

    def across(halves: int) -> int:
        return 2 * sketch.right - halves if is_mirrored else halves

    def point(cell: Point) -> Point:
        return across(2 * cell[0]), 2 * cell[1]

    cells = sorted(sketch.exits, key=point)
    pairs = itertools.combinations(enumerate(cells), 2)
    scenery = []
    for kind, left, top, right, bottom in sketch.scenery:
        left, right = sorted((across(left), across(right)))
        scenery.append(Patch(kind, left, top, right, bottom))
    return Plan(
        name="",
        players=players,
        names=tuple(f"{chr(ord('a') + x // 2)}{y // 2 + 1}" for x, y in map(point, cells)),
        points=tuple(map(point, cells)),
        reds=0,
        streets=tuple((a, b) for (a, one), (b, other) in pairs if other in sketch.exits[one]),
        start=0,
        entry=cells.index(gate),
        ufo=point((0, gate[1])),
        scenery=tuple(scenery),
    )
