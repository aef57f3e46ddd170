"""The coach that plays to win, and the numbered features that its network sees.

An action is worth the exact chance of surviving this turn, times the learnt chance of winning
from there. No feature names a space, so what is learnt on one board carries over to any other.
"""

from __future__ import annotations

from fuss_engine.coach.evaluation import CERTAIN, Evaluator, estimate
from fuss_engine.coach.survey import (
    CUT_OFF,
    alien_spaces,
    chasers_by_distance,
    gaps,
    room,
    sleeping_houses,
    steps_to_sleeping_house,
)
from fuss_engine.coach.weights.win_coach import NETWORK
from fuss_engine.rules import AWAKE_LEVEL, WON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Final

    from fuss_engine.coach.evaluation import Network
    from fuss_engine.coach.survey import Survey
    from fuss_engine.rules import Position

# Each kind of feature owns a run of numbers, which ends where the next kind begins.
_ALARMS_LEFT: Final = 0
_DASH: Final = 14
_CHASER: Final = 15  # nearest to fourth nearest, by distance
_CHASER_GAP: Final = 47  # between each two: a bunch is easier to lead than a pincer
_EXIT: Final = 53  # ground by clearance
_JUMP: Final = 69  # the best clearance, from this level and from the next
_HOUSE: Final = 85  # level by safe steps by clearance
_SHELTER: Final = 155
_NEAREST_HOUSE: Final = 161
_MY_SITUATION: Final = 171
_PARTNERS_SITUATION: Final = 231
_PARTNER: Final = 291
_PANIC: Final = 297
_CHASER_COUNT: Final = 302
FEATURES: Final = 307

# The parts of one player's situation.
_THREAT: Final = 0  # ground by the nearest chaser's distance
_SECOND_THREAT: Final = 25
_BYSTANDER: Final = 30  # the other player's aliens
_ROOM: Final = 34
_NEXT_HOUSE: Final = 42
_HOUSE_AFTER: Final = 52

_PATIENCE_WHEN_GENTLE: Final = 25
_STEP_BANDS: Final = b"\0\1\2\3\4\4\5\5\5\5\5\5\6"
_CLEARANCE_BANDS: Final = b"\0\0\1\2\3\3\4"


class WinCoach(Evaluator):
    patience = 120
    for_points = False
    slack = 4
    network: Network = NETWORK

    def __init__(
        self, position: Position, turn: int, keep_going: Callable[[], bool] | None = None
    ) -> None:
        super().__init__(position, turn, keep_going)
        if position.house_rules.resting:  # it would wait for aliens to gather that never come out
            self.patience = _PATIENCE_WHEN_GENTLE

    def worth(self, acted: Position, safe: int, faces: int, wakes: bool) -> int:
        if acted.outcome == WON:
            return CERTAIN + CERTAIN // 32  # more than any chance, with its bonus
        if not safe:
            return -1
        chance = estimate(features(self.survey, acted), self.network)
        if wakes:
            chance += chance // 32  # of near equals, get on with the job
        return chance * safe // faces


def features(survey: Survey, acted: Position) -> list[int]:
    """Describe the position once the mover has acted and passed."""
    me = acted.mover
    steps = survey.safe_steps(acted, acted.players[me])
    found = [_DASH] if acted.house_rules.dash else []
    for rank, (away, _) in enumerate(chasers_by_distance(acted, me)[:4]):
        found.append(_CHASER + 8 * rank + min(away, 7))
    if survey.needs_teams(acted):  # no function of its own, as the chip's stack is short
        teams = survey.teams = [_CHASER_GAP + min(gap, 5) for gap in gaps(acted)]
        if len(acted.players) == 2:
            teams += _situation(acted, 1 - me, survey.partners_steps, _PARTNERS_SITUATION)
            teams.append(_PANIC + min(acted.panic, 4))
            teams.append(_CHASER_COUNT + len(acted.chasers(me)) - 1)
    found += survey.teams
    found += _ways_out(acted, survey.clearance)
    found += _situation(acted, me, steps, _MY_SITUATION)
    if len(acted.players) == 2:
        found.append(_PARTNER + min(acted.board.distance(*acted.players), 5))
        steps = bytearray(map(min, steps, survey.partners_steps))
    return found + _work_left(acted, steps, survey.clearance)


def _ways_out(acted: Position, clearance: bytes) -> list[int]:
    here = acted.players[acted.mover]
    found = [
        _EXIT + 4 * min(_ground(acted, there), 3) + min(clearance[there], 3)
        for there in acted.board.neighbours(here)
    ]
    if here < acted.board.reds:
        for alarms in (0, 1):
            level = acted.levels[here] + alarms
            best = -1
            for house, other_level in enumerate(acted.levels):
                if other_level == level >= AWAKE_LEVEL and house != here:
                    best = max(best, clearance[house])
            found.append(_JUMP + 8 * alarms + min(best + 1, 7))
    return found


def _situation(acted: Position, player: int, steps: bytearray, first: int) -> list[int]:
    here = acted.players[player]
    found, away = [], [4, 4]
    for space, chased in alien_spaces(acted):
        distance = acted.board.distance(space, here)
        if chased == player:
            away.append(distance)
        elif distance < 4:
            found.append(first + _BYSTANDER + distance)
    away.sort()
    houses = sorted([steps[house] for house in sleeping_houses(acted)] + [CUT_OFF])
    return found + [
        first + _THREAT + 5 * _ground(acted, here) + away[0],
        first + _SECOND_THREAT + away[1],
        first + _ROOM + room(steps),
        first + _NEXT_HOUSE + min(houses[0], 9),
        first + _HOUSE_AFTER + min(houses[1], 7),
    ]


def _work_left(acted: Position, steps: bytearray, clearance: bytes) -> list[int]:
    found, alarms, shelter = [], 0, 5
    for house, level in enumerate(acted.levels):
        if level < AWAKE_LEVEL:
            alarms += AWAKE_LEVEL - level
            reach = 7 * level + _STEP_BANDS[min(steps[house], 12)]
            found.append(_HOUSE + 5 * reach + _CLEARANCE_BANDS[min(clearance[house], 6)])
        else:
            shelter = min(shelter, steps[house])
    return found + [
        _ALARMS_LEFT + min(alarms, 3 + alarms // 2),
        _SHELTER + shelter,
        _NEAREST_HOUSE + min(steps_to_sleeping_house(acted), 9),
    ]


def _ground(position: Position, space: int) -> int:
    """0 for a blue space, then 1 to 4 for levels 0, 1, 2 and more."""
    return 1 + min(position.levels[space], 3) if space < position.board.reds else 0
