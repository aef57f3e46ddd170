"""What the hunter notices about a position, as a list of numbered features.

No feature names a space.
"""

from __future__ import annotations

from fuss_engine.coach.survey import (
    CUT_OFF,
    alien_spaces,
    chasers_by_distance,
    gaps,
    room,
    sleeping_houses,
)
from fuss_engine.rules import AWAKE_LEVEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_engine.coach.survey import Survey
    from fuss_engine.rules import Position

# Each kind of feature owns a run of numbers, which ends where the next kind begins.
_HOUSE_REACH: Final = 0  # level by safe steps
_HOUSE_CLEARANCE: Final = 35  # level by clearance
_SLEEPER: Final = 56  # level by safe steps by clearance
_ALARMS_LEFT: Final = 80
_LEVEL_COUNT: Final = 90  # how many houses share each level, and so its jumps
_HOUSE_COUNT: Final = 110
_CHASER_GAP: Final = 114
_MY_SITUATION: Final = 119
SOLO_FEATURES: Final = 234
_PARTNERS_SITUATION: Final = 237
_PARTNER: Final = 355
_PANIC: Final = 360
_CHASER_COUNT: Final = 365
DUO_FEATURES: Final = 370

# The parts of one player's situation.
_THREAT: Final = 0  # ground by the nearest chaser's distance
_CHASER: Final = 32  # nearest to fourth nearest, by distance
_EXIT: Final = 54  # sheltered or not, by safety
_JUMP_SAFETY: Final = 72  # the best, from this level and from the next
_ROOM: Final = 92
_NEXT_HOUSE: Final = 100  # asleep, in safe steps
_NEAREST_HOUSE: Final = 108  # asleep, by the streets
_BYSTANDER: Final = 115  # the other player's aliens


def features(survey: Survey, acted: Position) -> list[int]:
    """Describe the position once the mover has acted and passed."""
    me, levels = acted.mover, list(acted.levels)
    steps = survey.safe_steps(acted, acted.players[me])
    found = _situation(acted, me, steps, _MY_SITUATION)
    if survey.needs_teams(acted):  # no function of its own, as the chip's stack is short
        teams = survey.teams = [_CHASER_GAP + min(gap, 4) for gap in gaps(acted)]
        if len(acted.players) == 2:
            teams += _situation(acted, 1 - me, survey.partners_steps, _PARTNERS_SITUATION)
            teams.append(_PANIC + min(acted.panic, 4))
            teams.append(_CHASER_COUNT + len(acted.chasers(me)) - 1)
    found += survey.teams
    if len(acted.players) == 2:
        found.append(_PARTNER + min(acted.board.distance(*acted.players), 4))
        steps = bytearray(map(min, steps[: len(levels)], survey.partners_steps))
    alarms = 0
    for level, turns, clearance in zip(levels, steps, survey.clearance):
        found.append(_HOUSE_REACH + 5 * level + (4 if turns > 8 else min(turns, 3)))
        found.append(_HOUSE_CLEARANCE + 3 * level + min(clearance // 2, 2))
        if level < AWAKE_LEVEL:
            alarms += AWAKE_LEVEL - level
            found.append(_SLEEPER + 12 * level + 3 * min(turns, 3) + max(0, min(clearance - 2, 2)))
    for rank in range(5):
        found.append(_LEVEL_COUNT + 4 * rank + min(levels.count(AWAKE_LEVEL + rank), 3))
    return found + [
        _ALARMS_LEFT + min(alarms, 3 + alarms // 3),
        _HOUSE_COUNT + len(levels) // 3,
    ]


def _situation(acted: Position, player: int, steps: bytearray, first: int) -> list[int]:
    board, here = acted.board, acted.players[player]
    level, chasers = acted.level(here), chasers_by_distance(acted, player)
    lead, sleeping = chasers[0][0], sleeping_houses(acted)
    ground = level + 1 if here < board.reds else 0
    found = [
        _THREAT + 4 * ground + min(lead, 3),
        _CHASER + min(lead, 6),
        _ROOM + room(steps),
        _NEXT_HOUSE + min(7, *[steps[house] for house in sleeping]),
        _NEAREST_HOUSE + min(6, *[board.distance(here, house) for house in sleeping]),
    ]
    for rank in range(1, min(len(chasers), 4)):
        found.append(_CHASER + 1 + 5 * rank + max(1, min(chasers[rank][0], 5)))
    rows = []  # each alien's distances, and what a step counts: a bystander is less of a danger
    for space, chased in alien_spaces(acted):
        rows.append((board.distances(space), 1 if chased == player else 3))
        if chased != player and board.distance(space, here) < 3:
            found.append(_BYSTANDER + board.distance(space, here))
    for there in board.neighbours(here):
        shelter = 9 if acted.level(there) >= AWAKE_LEVEL else 0
        found.append(_EXIT + shelter + _safety(rows, there))
    for alarms in (0, 1):
        best = -1
        for house, other_level in enumerate(acted.levels):
            if other_level == level + alarms >= AWAKE_LEVEL and house != here:
                best = max(best, _safety(rows, house))
        found.append(_JUMP_SAFETY + 10 * alarms + best + 1)
    return [first + feature for feature in found]


def _safety(rows: list[tuple[bytes, int]], space: int) -> int:
    """From 0 to 8, by the two nearest aliens."""
    nearest = second = CUT_OFF
    for row, scale in rows:  # sorting would make garbage, and collecting it is a third of a tip
        steps = row[space] * scale
        if steps < second:
            second = max(steps, nearest)
            nearest = min(steps, nearest)
    if nearest in (1, 2):
        return 2 * nearest - 2 + min(second, 3)
    return 3 + min(nearest, 5) if nearest else 0
