"""What a puzzle turns on. Each theme takes one rule away, and asks if the answer still wins."""

import math
from collections.abc import Callable, Iterator

from fuss_engine import rules
from fuss_engine.board import Board
from fuss_engine.rules import Position
from fuss_tools.puzzles.prover import Choice, Prover, outcomes
from fuss_tools.puzzles.puzzle import Puzzle

Variant = tuple[Position, type[Prover]]


class _Unsheltered(Position):
    def copy(self) -> Position:
        return _unsheltered(self)

    def outnumber_alarm(self, aliens: int, space: int) -> bool:
        return aliens > 0


class _LeftHanded(Board):
    def ways(self, origin: int, target: int) -> bytes:
        return super().ways(origin, target)[::-1]


class _OnFoot(Prover):
    def choices(self, position: Position) -> Iterator[Choice]:
        return (c for c in super().choices(position) if c[0] & rules.KIND != rules.JUMP)


class _InTheWorstOrder(Prover):
    def is_safe(self, acted: Position) -> bool:
        if acted.outcome == rules.WON:
            return True
        ends = outcomes(acted, rules.ALL)
        return super().is_safe(acted) and all(end.outcome == rules.PLAYING for end in ends)

    def withstands(self, acted: Position, roll: int, turns: int) -> bool:
        return all(self.wins(after, turns - 1) for after in outcomes(acted, roll))


def _unsheltered(position: Position) -> Position:
    twin = Position.copy(position)
    twin.__class__ = _Unsheltered
    return twin


def _with_left_handed_aliens(puzzle: Puzzle) -> Variant:
    start = puzzle.start.copy()
    start.board = _LeftHanded(puzzle.plan.table)
    return start, Prover


def _without_passes(puzzle: Puzzle) -> Variant:
    start = puzzle.start.copy()
    start.panic = 0
    return start, Prover


# In the order of the shipped sets.
THEMES: dict[str, Callable[[Puzzle], Variant]] = {
    "shelter": lambda puzzle: (_unsheltered(puzzle.start), Prover),
    "jumps": lambda puzzle: (puzzle.start, _OnFoot),
    "right-hand": _with_left_handed_aliens,
    "order": lambda puzzle: (puzzle.start, _InTheWorstOrder),
    "passing": _without_passes,
}


def turns_on(theme: str, puzzle: Puzzle, answer: Choice, deadline: float = math.inf) -> bool:
    start, kind = THEMES[theme](puzzle)
    prover = kind(deadline)
    candidates = dict(prover.candidates(start, puzzle.within))
    return answer not in candidates or not prover.holds(candidates[answer], puzzle.within)
