"""Where a board falls on paper: at one scale for both axes, so that every angle is kept."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

from fuss_tools.boards.plan import Plan
from fuss_tools.errors import FussError, quoted
from fuss_tools.paper import sizes
from fuss_tools.paper.geometry import Spot, distance_to_segment
from fuss_tools.paper.landing import landing_places

MOST_SHEETS = 16
_BORDER = 2.0
_GAP = 2.5  # the least street that shows between two spaces
_VERGE = 0.5  # between a space and a street that only passes by
_ROOMIEST = 2.2  # keeps a tiny board from being flung into the corners
_SCALES_TRIED = 12


@dataclass(frozen=True)
class Sheets:
    """The pages that are joined to make one board."""

    columns: int
    rows: int
    landscape: bool

    @property
    def picture(self) -> Spot:
        """The part of one page that shows the board."""
        width, height = (sizes.SHORT_SIDE, sizes.LONG_SIDE)[:: -1 if self.landscape else 1]
        return width, height - sizes.FOOTER

    @property
    def size(self) -> Spot:
        return self.columns * self.picture[0], self.rows * self.picture[1]

    @property
    def room(self) -> Spot:
        """What the sky and the border leave for the spaces."""
        return self.size[0] - 2 * _BORDER, self.size[1] - sizes.BOARD_SKY - 2 * _BORDER


@dataclass(frozen=True)
class Layout:
    sheets: Sheets
    scale: float
    centres: tuple[Spot, ...]
    radii: tuple[float, ...]
    ufo: Spot


def lay_out(plan: Plan) -> Layout:
    """On as few sheets as the pieces allow, and as large as those sheets allow."""
    radii = tuple(
        sizes.RED_RADIUS if space < plan.reds else sizes.BLUE_RADIUS
        for space in range(len(plan.names))
    )
    least, tightest = max(_demands(plan, radii))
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


def _demands(plan: Plan, radii: tuple[float, ...]) -> Iterator[tuple[float, str]]:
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
                scale = (radii[space] + sizes.STREET_WIDTH / 2 + _VERGE) / distance
                yield scale, f"{street} passes too close to {names[space]}"


def _arrangements(count: int) -> list[Sheets]:
    return [
        Sheets(columns, count // columns, landscape)
        for landscape in (True, False)
        for columns in range(1, count + 1)
        if count % columns == 0
    ]


def _fit(plan: Plan, radii: tuple[float, ...], sheets: Sheets, least: float) -> Layout | None:
    most = least * _ROOMIEST
    for room, values in zip(sheets.room, zip(*plan.points, strict=True), strict=True):
        if span := max(values) - min(values):
            most = min(most, (room - 2 * sizes.BLUE_RADIUS) / span)
    if most < least:
        return None
    fallback = None  # a slightly smaller board is better than a UFO out of its place
    for shrunk in range(_SCALES_TRIED + 1):
        scale = most - (most - least) * shrunk / _SCALES_TRIED
        centres = [(x * scale, y * scale) for x, y in plan.points]
        for rank, ufo in enumerate(landing_places(plan, centres, radii)):
            if placed := _centred([*centres, ufo], (*radii, sizes.UFO_RADIUS), sheets):
                layout = Layout(sheets, scale, tuple(placed[:-1]), radii, placed[-1])
                if rank == 0:
                    return layout
                fallback = fallback or layout
    return fallback


def _centred(centres: list[Spot], radii: tuple[float, ...], sheets: Sheets) -> list[Spot] | None:
    shift = []
    for axis, start in enumerate((_BORDER, sizes.BOARD_SKY + _BORDER)):
        low = min(centre[axis] - radius for centre, radius in zip(centres, radii, strict=True))
        high = max(centre[axis] + radius for centre, radius in zip(centres, radii, strict=True))
        spare = sheets.room[axis] - (high - low)
        if spare < 0:
            return None
        shift.append(start + spare / 2 - low)
    return [(x + shift[0], y + shift[1]) for x, y in centres]
