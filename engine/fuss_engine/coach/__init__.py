"""The coach: what to do next, and why.

This module is the public part. The handheld loads it with any other, so it imports little.
"""

from __future__ import annotations

from fuss_engine.coach import reasons
from fuss_engine.rules import CAUGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fuss_engine.odds import Ending
    from fuss_engine.rules import Position

WINS = reasons.WINS
WAKES_HOUSE = reasons.WAKES_HOUSE
BUILDS_SHELTER = reasons.BUILDS_SHELTER
HEADS_FOR_HOUSE = reasons.HEADS_FOR_HOUSE
TAKES_SHELTER = reasons.TAKES_SHELTER
GETS_AWAY = reasons.GETS_AWAY
LURES_ALIENS = reasons.LURES_ALIENS
LEAST_RISK = reasons.LEAST_RISK
SCORES = reasons.SCORES


def advise(
    position: Position, turn: int, keep_going: Callable[[], bool] | None = None
) -> tuple[int, int | None, int] | None:
    """An action, an alien to pass or None, and the reason, in a game that is not over.

    `turn` counts the turns played. The answer is None as soon as `keep_going` returns False.
    """
    from fuss_engine.coach.tips import tip

    if position.house_rules.dawn:
        from fuss_engine.coach.racer import Racer

        advice = tip(Racer, position, turn, keep_going)
    else:
        from fuss_engine.coach.win_coach import WinCoach

        advice = tip(WinCoach, position, turn, keep_going)
    return advice[:3] if advice else None


def best_ending(endings: list[Ending]) -> int:
    """Which of `odds.endings` to take: a safe one, with the aliens bunched and off the players."""
    return min(range(len(endings)), key=lambda index: _danger(endings[index][1]))


def _danger(position: Position) -> int:
    if position.outcome == CAUGHT:
        return 1 << 20
    distance = position.board.distance
    danger = 0
    for alien in position.aliens:  # an `all` has left none of the mover's in the UFO
        for player in position.players:
            danger += 16 >> distance(alien, player)
        for other in position.aliens:
            if other < alien:
                danger += distance(alien, other)
    return danger
