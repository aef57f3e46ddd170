"""Whether the players can force a win: they choose actions, passes and orders, the die the rest."""

import math
import time
from collections.abc import Iterator

from fuss_engine import odds, rules
from fuss_engine.rules import Position
from fuss_tools.records.record import Choice

_CACHE_SIZE = 500_000  # positions, which keeps a long proof to about 100 MB


class OutOfTime(Exception):
    """The prover's deadline has passed."""


def choices(position: Position) -> Iterator[Choice]:
    """Each legal action, alone and then with each pass. One that ends the game has no pass."""
    passes = position.chasers(position.mover) if position.can_pass() else []
    for action in position.legal_actions():
        yield action, None
        if passes and position.after(action).outcome == rules.PLAYING:
            yield from ((action, alien) for alien in passes)


def rolls(acted: Position) -> list[int]:
    """The mover's faces. `all` comes first, as the likeliest to refute a choice."""
    return [rules.ALL, *acted.chasers(acted.mover), rules.NONE]


def outcomes(acted: Position, roll: int) -> list[Position]:
    """Where a roll can lead: to one position, or on `all` to one for each order that matters."""
    if roll == rules.ALL:
        return [after for _, after in odds.endings(acted)]
    after = acted.copy()
    after.wake(roll)
    return [after]


def with_dash(position: Position) -> Position:
    """A copy in which a player may walk through aliens. With NONE rolled, they play no part."""
    dashing = position.copy()
    dashing.house_rules = position.house_rules.but(dash=True)
    return dashing


def cache_key(position: Position, turns: int) -> bytes:
    rest = bytes((*position.aliens, position.panic, position.mover, turns))
    return rest + position.players + position.levels + position.chasing


class Prover:
    """For one board and one set of house rules. `turns` always includes the current turn."""

    def __init__(self, deadline: float = math.inf) -> None:
        self.deadline = deadline  # by time.monotonic
        self._wins: dict[bytes, bool] = {}
        self._wins_unopposed: dict[bytes, bool] = {}

    def fewest_turns(self, position: Position, most: int) -> int | None:
        return next((turns for turns in range(1, most + 1) if self.wins(position, turns)), None)

    def wins(self, position: Position, turns: int) -> bool:
        """Whether the players can always win from the start of a turn."""
        if position.outcome == rules.CAUGHT:
            return False
        key = cache_key(position, turns)
        known = self._wins.get(key)
        if known is None:
            known = any(self.holds(acted, turns) for _, acted in self.candidates(position, turns))
            self._store(self._wins, key, known)
        return known

    def solutions(self, position: Position, turns: int) -> Iterator[Choice]:
        candidates = self.candidates(position, turns)
        return (choice for choice, acted in candidates if self.holds(acted, turns))

    def candidates(self, position: Position, turns: int) -> Iterator[tuple[Choice, Position]]:
        """The choices that are quick enough and carry no risk, and the position after each."""
        for choice in self.choices(position):
            acted = position.after(*choice)
            if self.is_in_time(acted, turns) and self.is_safe(acted):
                yield choice, acted

    def holds(self, acted: Position, turns: int) -> bool:
        """Whether one of the `candidates` wins against every roll."""
        if turns <= 2 or acted.outcome == rules.WON:
            return True  # no alien can stop the last alarm
        return all(self.wins_after_roll(acted, roll, turns) for roll in rolls(acted))

    def wins_after_roll(self, acted: Position, roll: int, turns: int) -> bool:
        return any(self.wins(after, turns - 1) for after in outcomes(acted, roll))

    def choices(self, position: Position) -> Iterator[Choice]:
        return choices(position)

    def is_safe(self, acted: Position) -> bool:
        return not odds.fatal_faces(acted)

    def is_in_time(self, acted: Position, turns: int) -> bool:
        """Whether the turns would be enough if there were no aliens."""
        if acted.outcome != rules.PLAYING:
            return acted.outcome == rules.WON
        key = bytes((acted.mover, turns)) + acted.players + acted.levels
        known = self._wins_unopposed.get(key)
        if known is None:
            known = _fewest_actions(acted) < turns
            if known:
                alone = with_dash(acted)
                alone.wake(rules.NONE)
                actions = alone.legal_actions()
                known = any(self.is_in_time(alone.after(action), turns - 1) for action in actions)
            self._store(self._wins_unopposed, key, known)
        return known

    def _store(self, cache: dict[bytes, bool], key: bytes, value: bool) -> None:
        if time.monotonic() > self.deadline:
            raise OutOfTime
        if len(cache) >= _CACHE_SIZE:
            cache.clear()
        cache[key] = value


def _fewest_actions(position: Position) -> int:
    """A lower bound: each sleeping house needs its alarms, and a walk from a player or a house."""
    board, total = position.board, 0
    for house, level in enumerate(position.levels):
        if level < rules.AWAKE_LEVEL:
            origins = (*position.players, *range(house), *range(house + 1, board.reds))
            total += rules.AWAKE_LEVEL - level + min(board.distance(o, house) for o in origins)
    return total


class Opponent:
    """The die as an opponent: the roll that tests a right choice, or refutes a wrong one.

    Its measure is luck: how often someone would solve the puzzle who picks at random among the
    choices that are quick enough and carry no risk, and among the orders on `all`.
    """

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
