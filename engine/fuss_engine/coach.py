"""The coach that plays to win: what to do next, and why.

An action is worth the exact chance of surviving this turn, times the learnt chance of winning
from there.
"""

from __future__ import annotations

from fuss_engine import coach_reasons as reasons
from fuss_engine.coach_features import features
from fuss_engine.coach_weighing import CERTAIN, Weighing, estimate
from fuss_engine.coach_weights import NETWORK
from fuss_engine.rules import CAUGHT, WON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fuss_engine.coach_weighing import Network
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


class Coach(Weighing):
    patience = 120
    for_points = False
    slack = 4
    network: Network = NETWORK  # the tuner plays with its own

    def worth(self, acted: Position, safe: int, faces: int, wakes: bool) -> int:
        if acted.outcome == WON:
            return CERTAIN + CERTAIN // 32  # more than any chance, with its bonus
        if not safe:
            return -1
        chance = estimate(features(self.survey, acted), self.network)
        if wakes:
            chance += chance // 32  # of near equals, get on with the job
        return chance * safe // faces


def advise(
    position: Position, turn: int, keep_going: Callable[[], bool] | None = None
) -> tuple[int, int | None, int] | None:
    """An action, an alien to pass or None, and the reason, in a game that is not over.

    `turn` counts the turns played. The answer is None as soon as `keep_going` returns False.
    """
    from fuss_engine.coach_tips import tip  # a review needs the coach without it

    advice = tip(Coach, position, turn, keep_going)
    return advice and advice[:3]


def best_ending(endings: list[Ending]) -> int:
    """Which of `odds.endings` to take: a safe one, with the aliens bunched and off the players."""
    return min(range(len(endings)), key=lambda index: _menace(endings[index][1]))


def _menace(position: Position) -> int:
    if position.outcome == CAUGHT:
        return 1 << 20
    distance = position.board.distance
    menace = 0
    for alien in position.aliens:  # an `all` has left none of the mover's in the UFO
        for player in position.players:
            menace += 16 >> distance(alien, player)
        for other in position.aliens:
            if other < alien:
                menace += distance(alien, other)
    return menace
