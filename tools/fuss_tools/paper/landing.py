"""Where the UFO stands on paper. It has no effect on play, so it gives way to the streets."""

import itertools
import math
from collections.abc import Sequence

from fuss_tools.boards.plan import Plan
from fuss_tools.paper.geometry import Spot, distance_to_segment, step
from fuss_tools.paper.sizes import STREET_WIDTH, UFO_RADIUS

_ARROWS = 7.0  # the room for them between the UFO and the entry
_CLEARANCE = 1.0
_STRIDE = 5.0
_OFFERED = 9
_TURNS = sorted(range(-11, 13), key=abs)  # in 24ths of a circle, the author's direction first


def landing_places(plan: Plan, centres: Sequence[Spot], radii: Sequence[float]) -> list[Spot]:
    """Free spots, best first: near the entry, on the side that the board's author chose."""
    entry = centres[plan.entry]
    nearest = radii[plan.entry] + _ARROWS + UFO_RADIUS

    def is_free(spot: Spot) -> bool:
        return all(
            math.dist(spot, centre) >= UFO_RADIUS + radius + _CLEARANCE
            for centre, radius in zip(centres, radii, strict=True)
        ) and all(
            distance_to_segment(spot, (centres[a], centres[b]))
            >= UFO_RADIUS + STREET_WIDTH / 2 + _CLEARANCE
            for a, b in plan.streets
        )

    def beam_is_blocked(spot: Spot) -> bool:
        return any(
            centre != entry and distance_to_segment(centre, (spot, entry)) < radius
            for centre, radius in zip(centres, radii, strict=True)
        )

    wish = _wished_bearing(plan)
    # A stride outwards counts as much as a turn aside.
    spots = (
        step(entry, wish + turn * math.tau / 24, nearest + (detour - abs(turn)) * _STRIDE)
        for detour in itertools.count()
        for turn in _TURNS
        if abs(turn) <= detour
    )
    return sorted(itertools.islice(filter(is_free, spots), _OFFERED), key=beam_is_blocked)


def _wished_bearing(plan: Plan) -> float:
    across, down = (u - e for u, e in zip(plan.ufo, plan.points[plan.entry], strict=True))
    longer = max(abs(across), abs(down), 1)  # a file may hold numbers too large for a float
    return math.atan2(down / longer, across / longer)
