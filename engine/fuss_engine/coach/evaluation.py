"""How a coach evaluates the mover's options. It knows the odds of the coming roll, never the roll.

All sums are in small integers, so the chip and the laptop give the same advice.
"""

from __future__ import annotations

from fuss_engine.coach.survey import Survey, chasers_by_distance, steps_to_sleeping_house
from fuss_engine.die import roll
from fuss_engine.odds import fatal_faces
from fuss_engine.rules import ALARM, AWAKE_LEVEL, PLAYING, SPACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Final

    from fuss_engine.rules import Position

    # Its worth, the action, the alien to pass, and how many faces are fatal.
    Option = tuple[int, int, int | None, int]
    # The input weights, as pages or as a function that reads a feature's row; the byte that
    # stands for 0 in them; and the output weights and bias.
    Network = tuple[tuple[bytes, ...] | Callable[[int], bytes], int, tuple[int, ...]]

CERTAIN: Final = 1 << 14  # the worth of a win to the coach
POINT: Final = 256  # the worth of a point to the hunter
ROWS_PER_PAGE: Final = 32  # so that no page needs a large piece of the heap
CLOSE: Final = 3  # steps within which a chaser presses
PASSING_ACTIONS: Final = 3  # how many of the best are tried again with a pass


class Interrupted(Exception):
    pass


def estimate(features: list[int], network: Network) -> int:
    """A share of CERTAIN, by a neural network with one hidden layer of rectified units."""
    return network_output(hidden_inputs(features, network), network)


def hidden_inputs(features: list[int], network: Network) -> list[int]:
    """Each feature has a row of input weights, and the rows add up."""
    weights, zero, output_weights = network
    units = len(output_weights) - 1
    totals = [-zero * len(features)] * units
    for feature in features:
        if callable(weights):
            page, at = weights(feature), 0
        else:
            page, at = weights[feature // ROWS_PER_PAGE], feature % ROWS_PER_PAGE * units
        for unit in range(units):
            totals[unit] += page[at + unit]
    return totals


def network_output(inputs: list[int], network: Network) -> int:
    """A share of CERTAIN, from the `hidden_inputs`."""
    output_weights = network[2]
    output = output_weights[-1]  # the bias
    for weight, total in zip(output_weights, inputs):
        if total > 0:
            output += weight * total
    # A sigmoid: the odds double with every 2 ** 15 of output, and are linear in between.
    doublings, part = divmod(max(-10 << 10, min(output >> 5, 8 << 10)), 1 << 10)
    odds = (1024 + part) << (doublings + 10) >> 5  # to 2 ** 15 against
    return CERTAIN - (CERTAIN << 15) // (odds + (1 << 15))


class Evaluator:
    """The mover's options in one position. Each coach is a subclass that says what one is worth."""

    patience: int  # turns before it begins to force the game to an end
    for_points: bool
    wanted_level = AWAKE_LEVEL  # it heads for the houses below this
    slack: int  # it keeps a promise that costs no more than 1 part in 2 ** slack
    hopeless = 0  # a worth so low that no option counts as a mistake
    look_ahead = 24  # options that a tip may evaluate in all
    look_back = 200  # and a review
    most_options = 99  # in one position, though it always tries every action and one pass

    def __init__(
        self, position: Position, turn: int, keep_going: Callable[[], bool] | None = None
    ) -> None:
        """`turn` counts the turns played. Interrupted is raised once `keep_going` says False."""
        self.position, self.turn, self.keep_going = position, turn, keep_going
        self.check_interrupt()
        self.survey = Survey(position)

    def worth(self, acted: Position, safe: int, faces: int, wakes: bool) -> int:
        """The game after an action that `safe` of the `faces` survive, and that `wakes` or not."""
        raise NotImplementedError

    def banked(self) -> int:
        """The part of every worth that cannot be lost."""
        return 0

    def check_interrupt(self) -> None:
        if self.keep_going and not self.keep_going():
            raise Interrupted

    def options(self) -> list[Option]:
        """Best first: every action, and the best few again with a close chaser passed."""
        position, options = self.position, []
        for action in position.legal_actions():  # no comprehension, as the chip's stack is short
            options.append(self.evaluate(action, None))
        options.sort(reverse=True)
        if position.can_pass():
            room = max(1, self.most_options - len(options))
            for action, alien in _passes(position, options)[:room]:
                options.append(self.evaluate(action, alien))
        return sorted(options, key=_rank)

    def evaluate(self, action: int, passed: int | None) -> Option:
        self.check_interrupt()
        acted = self.position.after(action, passed)
        faces, fatal = len(acted.faces()), len(fatal_faces(acted))
        wakes = action >= ALARM and acted.level(action & SPACE) <= AWAKE_LEVEL
        worth = self.worth(acted, faces - fatal, faces, wakes)
        overdue = min(self.turn - self.patience, 1000)
        if overdue > 0 and fatal < faces:
            # A pull towards the sleeping houses that grows until it outweighs any risk.
            nearness = 24 if wakes else max(0, 16 - steps_to_sleeping_house(acted))
            worth += overdue * overdue // 32 * (2 * nearness + roll(action, self.turn, 4))
        return worth, action, passed, fatal


def _passes(position: Position, options: list[Option]) -> list[tuple[int, int]]:
    """Each as an action and an alien to pass, from the best action and its nearest chaser on."""
    passes = []
    for _, action, _, _ in options[:PASSING_ACTIONS]:
        acted = position.after(action)
        for steps, alien in chasers_by_distance(acted, acted.mover)[:2]:
            if steps <= CLOSE and acted.outcome == PLAYING:
                passes.append((action, alien))
    return passes


def _rank(option: Option) -> tuple[int, int, int]:
    """No two options rank alike, for the chip's sort is not stable. Of equals, keep the token."""
    worth, action, passed, _ = option
    return -worth, -1 if passed is None else passed, action
