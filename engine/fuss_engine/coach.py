"""The coach: what to do next, and why. It knows the odds of the coming roll, never the roll.

An action is worth the exact chance of surviving this turn, times the learnt chance of winning
from there. All sums are in small integers, so the chip and the laptop give the same advice.
"""

from __future__ import annotations

from fuss_engine import coach_weights
from fuss_engine.coach_features import Survey, steps_to_sleeping_house
from fuss_engine.die import roll
from fuss_engine.odds import fatal_faces
from fuss_engine.rules import ALARM, AWAKE_LEVEL, CAUGHT, KIND, SPACE, WON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fuss_engine.odds import Ending
    from fuss_engine.rules import Position

    # Its worth, the action, the alien to pass, and how many faces are fatal.
    Option = tuple[int, int, int | None, int]

(
    WINS,  # the alarm that wakes the last house
    WAKES_HOUSE,  # an alarm on a house below level 2
    BUILDS_SHELTER,  # an alarm on a house that is awake already
    HEADS_FOR_HOUSE,  # the nearest sleeping house is nearer than before
    TAKES_SHELTER,  # onto level 2 or more, with a chaser close by
    GETS_AWAY,  # the nearest chaser is further off than before
    LURES_ALIENS,  # the chasers are drawn to a space that is no nearer to a sleeping house
    LEAST_RISK,  # every action has a risk, and none has less
) = range(8)

CERTAIN = 1 << 14
_CLOSE = 3  # steps within which a chaser presses
_PATIENCE = 120  # turns before the coach begins to force the game to an end


class _Interrupted(Exception):
    pass


def advise(
    position: Position, turn: int, keep_going: Callable[[], bool] | None = None
) -> tuple[int, int | None, int] | None:
    """An action, an alien to pass or None, and the reason, in a game that is not over.

    `turn` counts the turns played. The answer is None as soon as `keep_going` returns False.
    """

    def breathe() -> None:
        if keep_going and not keep_going():
            raise _Interrupted

    try:
        options = Weighing(position, turn, breathe).options()
    except _Interrupted:
        return None
    _, action, passed, fatal = options[0]
    forced = 0 < fatal <= min([option[3] for option in options])
    return action, passed, _reason(position, action, forced)


def best_ending(endings: list[Ending]) -> int:
    """Which of `odds.endings` to take: a safe one, with the aliens bunched and off the players."""
    return min(range(len(endings)), key=lambda index: _menace(endings[index][1]))


def winning_chance(features: list[int], weights: bytes, votes: tuple[int, ...]) -> int:
    """Out of CERTAIN, by a neural network with one hidden layer.

    Each feature has a row of `weights`, stored with 128 added. The rows add up to one total for
    each hidden unit, and the units above zero vote on the odds.
    """
    units, zero = len(votes) - 1, 128 * len(features)
    rows = [weights[feature * units : (feature + 1) * units] for feature in features]
    ballot = votes[-1]
    for vote, total in zip(votes, map(sum, zip(*rows))):
        if total > zero:
            ballot += vote * (total - zero)
    # The odds double with every 2 ** 15 votes, and rise in a straight line in between.
    doublings, part = divmod(max(-10 << 10, min(ballot >> 5, 8 << 10)), 1 << 10)
    odds = (1024 + part) << (doublings + 10) >> 5  # to 2 ** 15 against
    return CERTAIN - (CERTAIN << 15) // (odds + (1 << 15))


class Weighing:
    """The mover's options in one position. The tuner plays through this with its own weights."""

    def __init__(
        self,
        position: Position,
        turn: int,
        breathe: Callable[[], None],
        network: tuple[bytes, tuple[int, ...]] = (coach_weights.WEIGHTS, coach_weights.VOTES),
    ) -> None:
        self._position, self._turn, self._breathe = position, turn, breathe
        self._network = network
        self.survey = Survey(position)

    def options(self) -> list[Option]:
        """Best first: every action, and the best few again with a pass."""
        position = self._position
        options = [self._weigh(action, None) for action in position.legal_actions()]
        options.sort(reverse=True)
        if position.can_pass():
            for _, action, _, _ in options[:3]:
                options += [self._weigh(action, alien) for alien in self._worth_passing(action)]
        return sorted(options, key=_rank)

    def _worth_passing(self, action: int) -> list[int]:
        """The two nearest chasers, if they are close and the game goes on."""
        acted = self._position.after(action)
        if acted.outcome in (WON, CAUGHT):
            return []
        return [alien for steps, alien in _chasers_by_distance(acted)[:2] if steps <= _CLOSE]

    def _weigh(self, action: int, passed: int | None) -> Option:
        self._breathe()
        acted = self._position.after(action, passed)
        if acted.outcome == WON:
            return 1 << 29, action, passed, 0
        faces, fatal = len(acted.faces()), len(fatal_faces(acted))
        if fatal == faces:
            return -1, action, passed, fatal
        chance = winning_chance(self.survey.features(acted), *self._network)
        wakes = action & KIND == ALARM and acted.level(action & SPACE) <= AWAKE_LEVEL
        if wakes:
            chance += chance // 32  # of near equals, get on with the job
        worth = chance * (faces - fatal) // faces + self._impatience(acted, action, wakes)
        return worth, action, passed, fatal

    def _impatience(self, acted: Position, action: int, wakes: bool) -> int:
        """A pull towards the sleeping houses that grows until it outweighs any risk."""
        overdue = min(self._turn - _PATIENCE, 1000)
        if overdue <= 0:
            return 0
        nearness = 24 if wakes else max(0, 16 - steps_to_sleeping_house(acted))
        return overdue * overdue // 32 * (2 * nearness + roll(action, self._turn, 4))


def _rank(option: Option) -> tuple[int, int, int]:
    """No two options rank alike, for the chip's sort is not stable. Of equals, keep the token."""
    worth, action, passed, _ = option
    return -worth, -1 if passed is None else passed, action


def _chasers_by_distance(position: Position) -> list[tuple[int, int]]:
    distance, here = position.board.distance, position.players[position.mover]
    chasers = position.chasers(position.mover)
    return sorted([(distance(position.aliens[alien], here), alien) for alien in chasers])


def _reason(position: Position, action: int, forced: bool) -> int:
    acted, level = position.after(action), position.level(action & SPACE)
    if acted.outcome == WON:
        return WINS
    if action & KIND == ALARM:
        return WAKES_HOUSE if level < AWAKE_LEVEL else BUILDS_SHELTER
    if forced:
        return LEAST_RISK
    if steps_to_sleeping_house(acted) < steps_to_sleeping_house(position):
        return HEADS_FOR_HOUSE
    lead, new_lead = _chasers_by_distance(position)[0][0], _chasers_by_distance(acted)[0][0]
    if level >= AWAKE_LEVEL and new_lead < _CLOSE:
        return TAKES_SHELTER
    return GETS_AWAY if new_lead > lead else LURES_ALIENS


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
