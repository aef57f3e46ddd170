"""Where a board falls on paper: at one scale for both axes, so that every angle is kept."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fuss_tools.boards.plan import Plan, distance_to_segment
from fuss_tools.errors import FussError, quoted
from fuss_tools.paper import sizes
from fuss_tools.paper.sizes import Point, step

MOST_SHEETS = 16
_BORDER = 2.0
_GAP = 2.5  # the least street that shows between two spaces
_STREET_CLEARANCE = 0.5  # between a space and a street that only passes by
_MOST_ENLARGEMENT = 2.2  # keeps a tiny board from stretching to the corners
_SCALES_TRIED = 12

_ARROWS_LENGTH = 7.0  # between the UFO and the entry
_UFO_CLEARANCE = 1.0
_STRIDE = 5.0
_UFO_PLACES_TRIED = 9
_TURNS = sorted(range(-11, 13), key=abs)  # in 24ths of a circle, the author's direction first


@dataclass(frozen=True)
class Sheets:
    """The pages that are joined to make one board."""

    columns: int
    rows: int
    landscape: bool

    @property
    def count(self) -> int:
        return self.columns * self.rows

    @property
    def picture(self) -> Point:
        """The part of one page that shows the board."""
        if self.landscape:
            return sizes.LONG_SIDE, sizes.SHORT_SIDE - sizes.FOOTER
        return sizes.SHORT_SIDE, sizes.LONG_SIDE - sizes.FOOTER

    @property
    def size(self) -> Point:
        return self.columns * self.picture[0], self.rows * self.picture[1]

    @property
    def room(self) -> Point:
        """What the sky and the border leave for the spaces."""
        return self.size[0] - 2 * _BORDER, self.size[1] - sizes.BOARD_SKY - 2 * _BORDER


@dataclass(frozen=True)
class Layout:
    sheets: Sheets
    scale: float
    centres: tuple[Point, ...]
    radii: tuple[float, ...]
    ufo: Point


def lay_out(plan: Plan) -> Layout:
    """On as few sheets as the pieces allow, and as large as those sheets allow."""
    radii = tuple(
        sizes.RED_RADIUS if space < plan.reds else sizes.BLUE_RADIUS
        for space in range(len(plan.names))
    )
    least, tightest = max(_least_scales(plan, radii))
    for count in range(1, MOST_SHEETS + 1):
        tried = [_fit(plan, radii, sheets, least) for sheets in _arrangements(count)]
        if layouts := [layout for layout in tried if layout]:
            return max(layouts, key=lambda layout: layout.scale)
    if least == math.inf:
        raise FussError(f"{tightest}, so on paper it would seem to stop there; move that space")
    raise FussError(
        f"{tightest} for a board this wide: with room for the pieces it would take more than "
        f"{MOST_SHEETS} sheets; spread the spaces more evenly"
    )


def _least_scales(plan: Plan, radii: tuple[float, ...]) -> Iterator[tuple[float, str]]:
    """The scale that keeps each two things apart, and what they are."""
    points, names = plan.points, [quoted(name) for name in plan.names]
    for a, b in itertools.combinations(range(len(points)), 2):
        scale = (radii[a] + radii[b] + _GAP) / math.dist(points[a], points[b])
        yield scale, f"{names[a]} and {names[b]} are too close"
    for (a, b), space in itertools.product(plan.streets, range(len(points))):
        if space not in (a, b):
            distance = distance_to_segment(points[space], (points[a], points[b]))
            street = f"the street from {names[a]} to {names[b]}"
            if distance < 1e-9:
                yield math.inf, f"{street} runs through {names[space]}"
            else:
                scale = (radii[space] + sizes.STREET_WIDTH / 2 + _STREET_CLEARANCE) / distance
                yield scale, f"{street} passes too close to {names[space]}"


def _arrangements(count: int) -> list[Sheets]:
    return [
        Sheets(columns, count // columns, landscape)
        for landscape in (True, False)
        for columns in range(1, count + 1)
        if count % columns == 0
    ]


def _fit(plan: Plan, radii: tuple[float, ...], sheets: Sheets, least: float) -> Layout | None:
    most = least * _MOST_ENLARGEMENT
    for room, values in zip(sheets.room, zip(*plan.points, strict=True), strict=True):
        if span := max(values) - min(values):
            most = min(most, (room - 2 * sizes.BLUE_RADIUS) / span)
    if most < least:
        return None
    fallback = None  # a slightly smaller board is better than a UFO out of its place
    for shrunk in range(_SCALES_TRIED + 1):
        scale = most - (most - least) * shrunk / _SCALES_TRIED
        centres = [(x * scale, y * scale) for x, y in plan.points]
        for rank, ufo in enumerate(_ufo_places(plan, centres, radii)):
            if placed := _centred([*centres, ufo], (*radii, sizes.UFO_RADIUS), sheets):
                layout = Layout(sheets, scale, tuple(placed[:-1]), radii, placed[-1])
                if rank == 0:
                    return layout
                fallback = fallback or layout
    return fallback


def _centred(centres: list[Point], radii: tuple[float, ...], sheets: Sheets) -> list[Point] | None:
    shift = []
    for axis, start in enumerate((_BORDER, sizes.BOARD_SKY + _BORDER)):
        low = min(centre[axis] - radius for centre, radius in zip(centres, radii, strict=True))
        high = max(centre[axis] + radius for centre, radius in zip(centres, radii, strict=True))
        spare = sheets.room[axis] - (high - low)
        if spare < 0:
            return None
        shift.append(start + spare / 2 - low)
    return [(x + shift[0], y + shift[1]) for x, y in centres]


def _ufo_places(plan: Plan, centres: Sequence[Point], radii: Sequence[float]) -> list[Point]:
    """Free spots for the UFO, best first: near the entry, on the side that the author chose."""
    entry = centres[plan.entry]
    nearest = radii[plan.entry] + _ARROWS_LENGTH + sizes.UFO_RADIUS

    def is_free(spot: Point) -> bool:
        return all(
            math.dist(spot, centre) >= sizes.UFO_RADIUS + radius + _UFO_CLEARANCE
            for centre, radius in zip(centres, radii, strict=True)
        ) and all(
            distance_to_segment(spot, (centres[a], centres[b]))
            >= sizes.UFO_RADIUS + sizes.STREET_WIDTH / 2 + _UFO_CLEARANCE
            for a, b in plan.streets
        )

    def beam_is_blocked(spot: Point) -> bool:
        return any(
            centre != entry and distance_to_segment(centre, (spot, entry)) < radius
            for centre, radius in zip(centres, radii, strict=True)
        )

    wanted = _ufo_bearing(plan)
    # A stride outwards counts as much as a turn aside.
    spots = (
        step(entry, wanted + turn * math.tau / 24, nearest + (detour - abs(turn)) * _STRIDE)
        for detour in itertools.count()
        for turn in _TURNS
        if abs(turn) <= detour
    )
    return sorted(itertools.islice(filter(is_free, spots), _UFO_PLACES_TRIED), key=beam_is_blocked)


def _ufo_bearing(plan: Plan) -> float:
    across, down = (u - e for u, e in zip(plan.ufo, plan.points[plan.entry], strict=True))
    longer = max(abs(across), abs(down), 1)  # a file may hold numbers too large for a float
    return math.atan2(down / longer, across / longer)
