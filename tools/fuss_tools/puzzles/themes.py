"""A puzzle has a theme if its answer no longer wins once that theme's rule is taken away."""

import math
from collections.abc import Callable, Iterator

from fuss_engine import rules
from fuss_engine.board import Board
from fuss_engine.rules import Position
from fuss_tools.puzzles.prover import Choice, Prover, outcomes
from fuss_tools.puzzles.puzzle import Puzzle

Variant = tuple[Position, type[Prover]]


class _Unsheltered(Position):
    def outnumber_alarm(self, aliens: int, space: int) -> bool:
        return aliens > 0


class _LeftHanded(Board):
    def ways(self, origin: int, target: int) -> bytes:
        return super().ways(origin, target)[::-1]


class _NoJumpsProver(Prover):
    def choices(self, position: Position) -> Iterator[Choice]:
        return (c for c in super().choices(position) if c[0] & rules.KIND != rules.JUMP)


class _WorstOrderProver(Prover):
    def is_safe(self, acted: Position) -> bool:
        if acted.outcome == rules.WON:
            return True
        ends = outcomes(acted, rules.ALL)
        return super().is_safe(acted) and all(end.outcome == rules.PLAYING for end in ends)

    def wins_after_roll(self, acted: Position, roll: int, turns: int) -> bool:
        return all(self.wins(after, turns - 1) for after in outcomes(acted, roll))


def _without_shelter(puzzle: Puzzle) -> Variant:
    start = puzzle.start.copy()
    start.__class__ = _Unsheltered
    return start, Prover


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
    "shelter": _without_shelter,
    "jumps": lambda puzzle: (puzzle.start, _NoJumpsProver),
    "right-hand": _with_left_handed_aliens,
    "order": lambda puzzle: (puzzle.start, _WorstOrderProver),
    "passing": _without_passes,
}


def has_theme(theme: str, puzzle: Puzzle, answer: Choice, deadline: float = math.inf) -> bool:
    start, prover_class = THEMES[theme](puzzle)
    prover = prover_class(deadline)
    candidates = dict(prover.candidates(start, puzzle.within))
    return answer not in candidates or not prover.holds(candidates[answer], puzzle.within)
