"""Which street each direction key takes, as the board is drawn on one screen."""

import itertools
import math
from functools import cache

from fuss_firmware import buttons
from fuss_tools.boards.plan import Plan
from fuss_tools.boards.screen_layout import lay_out
from fuss_tools.devices import Screen

WIDEST_ANGLE = 60

_BEARINGS = {buttons.UP: -90, buttons.RIGHT: 0, buttons.DOWN: 90, buttons.LEFT: 180}

_Angles = dict[int, dict[int, float]]  # by key, then by the space that a street leads to


@cache
def drawn_keys(plan: Plan, screen: Screen, lesson: bool = False) -> tuple[dict[int, int], ...]:
    """For each space, the neighbour that each key leads to. A street's best key comes first."""
    centres = lay_out(plan, screen, lesson).centres
    return tuple(
        _assign_keys(_angles(centres[space], {end: centres[end] for end in exits}))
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

    for candidates in (nearest.values(), [[None, *exits]] * len(angles)):
        if fitting := [ends for ends in itertools.product(*candidates) if {*ends} >= {*exits}]:
            break
    best = zip(angles, min(fitting, key=cost), strict=True)
    taken = [(key, end) for key, end in best if end is not None]
    return dict(sorted(taken, key=lambda pair: angles[pair[0]][pair[1]]))


def key_to(plan: Plan, screen: Screen, origin: int, end: int) -> str:
    """The name of the best key for a street."""
    keys = drawn_keys(plan, screen)[origin]
    return buttons.NAMES[next(key for key in keys if keys[key] == end)]
