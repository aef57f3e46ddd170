"""The coach that plays for points.

An action is worth the score so far, and the exact chance of surviving this turn times the points
that it has learnt to expect from there.
"""

from __future__ import annotations

from fuss_engine.coach.evaluation import CERTAIN, POINT, Evaluator, estimate
from fuss_engine.coach.hunter_features import features
from fuss_engine.rules import AWAKE_LEVEL, PLAYING, TOP_LEVEL, WIN_BONUS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.coach.evaluation import Network
    from fuss_engine.rules import Position


class Hunter(Evaluator):
    patience = 350
    for_points = True
    wanted_level = TOP_LEVEL
    slack = 8

    def banked(self) -> int:
        return POINT * self.position.score()

    def worth(self, acted: Position, safe: int, faces: int, wakes: bool) -> int:
        score = acted.score()
        if acted.outcome != PLAYING or not safe:
            return POINT * score
        at_stake = TOP_LEVEL * (acted.board.reds - 1) + AWAKE_LEVEL + WIN_BONUS - score
        found = features(self.survey, acted)
        self.check_interrupt()
        chance = estimate(found, _network(acted))
        return POINT * score + at_stake * chance // (CERTAIN // POINT) * safe // faces


def _network(position: Position) -> Network:
    """Only the one that this board needs takes up memory."""
    if len(position.players) == 1:
        from fuss_engine.coach.weights import hunter_solo

        return hunter_solo.NETWORK
    from fuss_engine.coach.weights import hunter_duo

    return hunter_duo.NETWORK
