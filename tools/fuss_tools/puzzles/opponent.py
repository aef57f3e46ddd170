"""The die as an opponent: the roll that tests a right choice, and the one that refutes a wrong one.

Its measure is luck: how often someone would solve the puzzle who picks at random among the choices
that are quick enough and carry no risk, and among the orders on `all`.
"""

import math

from fuss_engine import odds, rules
from fuss_engine.rules import Position
from fuss_tools.puzzles.prover import Choice, Prover, cache_key, outcomes, rolls


class Opponent:
    def __init__(self, prover: Prover) -> None:
        self._prover = prover
        self._luck: dict[bytes, float] = {}

    def luck(self, position: Position, turns: int) -> float:
        if not self._prover.wins(position, turns):
            return 0.0
        if turns == 1:
            return 1.0
        key = cache_key(position, turns)
        if key not in self._luck:
            candidates = self._prover.candidates(position, turns)
            self._luck[key] = _mean([self._luck_after(acted, turns) for _, acted in candidates])
        return self._luck[key]

    def testing_roll(self, acted: Position, turns: int) -> int:
        """The hardest roll: it leaves the least to luck. Of equals, `all` and then a colour."""
        return min(rolls(acted), key=lambda roll: self._luck_of_roll(acted, roll, turns))

    def refuting_roll(self, acted: Position, turns: int) -> int:
        """A capture if there is one, or else the refutation that leaves the fewest candidates."""
        if fatal := odds.fatal_faces(acted):
            return fatal[0]

        def choices_left(roll: int) -> int:
            ends = [end for end in outcomes(acted, roll) if end.outcome == rules.PLAYING]
            return max(len(list(self._prover.candidates(end, turns - 1))) for end in ends)

        faces = (
            roll for roll in acted.faces() if not self._prover.wins_after_roll(acted, roll, turns)
        )
        return min(faces, key=choices_left)

    def hint(self, position: Position, turns: int) -> Choice:
        """The winning choice that is easiest to follow up, with no pass unless it takes one."""

        def cost(choice: Choice) -> tuple[bool, float]:
            return choice[1] is not None, -self._luck_after(position.after(*choice), turns)

        return min(self._prover.solutions(position, turns), key=cost)

    def _luck_after(self, acted: Position, turns: int) -> float:
        if acted.outcome == rules.WON:
            return 1.0
        if not self._prover.holds(acted, turns):
            return 0.0
        if turns == 2 and len(acted.players) == 1:
            return 1.0  # only a partner can make an order matter this late
        return min(self._luck_of_roll(acted, roll, turns) for roll in rolls(acted))

    def _luck_of_roll(self, acted: Position, roll: int, turns: int) -> float:
        return _mean([self.luck(after, turns - 1) for after in outcomes(acted, roll)])


def _mean(values: list[float]) -> float:
    """Rounded, so that equal chances tie, and tie on every Python."""
    return round(math.fsum(values) / len(values), 12)
