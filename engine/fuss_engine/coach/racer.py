"""The coach that plays for a winning score before dawn. A loss is worth nothing to it.

An action is worth the exact chance of surviving this turn, times what it has learnt to expect.
It notices all that the hunter does, the clock, and how easily it could be cornered.
"""

from __future__ import annotations

from fuss_engine.coach import hunter_features
from fuss_engine.coach.evaluation import CERTAIN, Evaluator, hidden_inputs, network_output
from fuss_engine.coach.survey import ROOM_BANDS, sleeping_houses
from fuss_engine.house_rules import LATEST_DAWN
from fuss_engine.route import turns_to_win
from fuss_engine.rules import AWAKE_LEVEL, WON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Final

    from fuss_engine.coach.evaluation import Network
    from fuss_engine.coach.survey import Survey
    from fuss_engine.rules import Position

WIN_WORTH: Final = 25  # in points, each of them an alarm above level 2
MOST_TO_COME: Final = 16  # of such points

# Each kind of feature owns a run of numbers, which ends where the next kind begins.
_SPARE_TURNS: Final = 0
_NEEDED_TURNS: Final = 22
_SLEEPERS_EXITS: Final = 34  # by its clearance
_TERRITORY: Final = 46  # the spaces that are nearer to the mover than to any alien
FEATURES: Final = 54  # they follow the hunter's


class Racer(Evaluator):
    patience = LATEST_DAWN
    for_points = True
    slack = 6
    hopeless = CERTAIN * WIN_WORTH // 50
    look_ahead = 0  # an option takes it longer than the other coaches
    look_back = 22
    most_options = 11
    network: Network | None = None  # loaded when an option first needs it

    def __init__(
        self, position: Position, turn: int, keep_going: Callable[[], bool] | None = None
    ) -> None:
        super().__init__(position, turn, keep_going)
        self._earlier: tuple[list[int], list[int]] | None = None  # an option's features and inputs
        self._routes: dict[bytes, int] = {}  # each route's length, which no pass changes

    def worth(self, acted: Position, safe: int, faces: int, wakes: bool) -> int:
        most = WIN_WORTH + extra_points(acted) + MOST_TO_COME
        if acted.outcome == WON:
            return CERTAIN * (most + 1)  # no hope of points outweighs a win in hand
        if not safe:
            return -1
        key = bytes(acted.players + acted.levels)
        needed = self._routes[key] = self._routes.get(key) or turns_needed(acted)
        is_for_a_point = not wakes and acted.levels != self.position.levels
        if acted.turns_left() < (needed if is_for_a_point else 1):
            return safe
        found = features(self.survey, acted, needed)
        self.check_interrupt()
        self.network = self.network or self.load()
        return most * self.estimate(found, self.network) * safe // faces

    def load(self) -> Network:
        """Only the network that this board needs takes up memory."""
        if len(self.position.players) == 1:
            from fuss_engine.coach.weights import racer_solo

            return racer_solo.NETWORK
        from fuss_engine.coach.weights import racer_duo

        return racer_duo.NETWORK

    def estimate(self, found: list[int], network: Network) -> int:
        """Options share most features, so it adds up only those that differ from the last one's."""
        if self._earlier is None:  # `new` would grow to a size that a low heap may not have
            inputs = hidden_inputs(found, network)
        else:
            gone, inputs = self._earlier
            new = []
            for feature in found:
                if feature in gone:
                    gone.remove(feature)
                else:
                    new.append(feature)
            changes = zip(inputs, hidden_inputs(new, network), hidden_inputs(gone, network))
            inputs = [total + added - removed for total, added, removed in changes]
        self._earlier = found, inputs
        return network_output(inputs, network)


def features(survey: Survey, acted: Position, needed: int) -> list[int]:
    """Describe the position once the mover has acted and passed. It takes `needed` turns to win."""
    board, spare = acted.board, acted.turns_left() - needed
    steps = board.distances(acted.players[acted.mover])
    territory = len([1 for mine, theirs in zip(steps, survey.clearance) if mine < theirs])
    found = [
        _SPARE_TURNS + max(0, min(spare + 4, 9 + spare // 2, 21)),
        _NEEDED_TURNS + min(needed // 4, 11),
        _TERRITORY + ROOM_BANDS[min(territory, 18)],
    ]
    for house in sleeping_houses(acted):
        exits = min(len(board.neighbours(house)), 3)
        found.append(_SLEEPERS_EXITS + 4 * (exits - 1) + min(survey.clearance[house] // 2, 3))
    first = hunter_features.SOLO_FEATURES if board.players == 1 else hunter_features.DUO_FEATURES
    return hunter_features.features(survey, acted) + [first + feature for feature in found]


def extra_points(position: Position) -> int:
    return sum([level - AWAKE_LEVEL for level in position.levels if level > AWAKE_LEVEL])


def turns_needed(acted: Position) -> int:
    """After this one."""
    return turns_to_win(acted, (acted.mover + 1) % len(acted.players))
