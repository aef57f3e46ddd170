"""Looking for puzzles among random endgames: a house or two asleep, and the aliens close by."""

import random
import time
from collections.abc import Iterator, Sequence

from fuss_engine.rules import Position
from fuss_tools.boards.plan import Plan
from fuss_tools.puzzles.prover import OutOfTime, Prover, cache_key
from fuss_tools.puzzles.puzzle import Puzzle, has_theme, obvious_actions

_AWAKE_LEVELS = (2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6)


def try_endgames(
    plan: Plan, lengths: Sequence[int], theme: str | None, seed: int, deadline: float
) -> Iterator[Puzzle | None]:
    """For each position tried: a new puzzle that is sound and not obvious, or else None."""
    rng = random.Random(seed)
    prover = Prover(deadline)
    found = set()
    while time.monotonic() < deadline:
        position, within = _random_endgame(plan, rng), rng.choice(lengths)
        puzzle, key = Puzzle(plan, position, within), cache_key(position, within)
        try:
            is_new = key not in found and _is_good(puzzle, theme, prover)
        except OutOfTime:
            return
        if is_new:
            found.add(key)
        yield puzzle if is_new else None


def _is_good(puzzle: Puzzle, theme: str | None, prover: Prover) -> bool:
    """Sound and not obvious. Proofs are slow, so the tests that may fail quickly come first."""
    start, within = puzzle.start, puzzle.within
    candidates = dict(prover.candidates(start, within))
    obvious = obvious_actions(start) if candidates else []
    if all(action in obvious for action, _ in candidates):
        return False
    if prover.fewest_turns(start, within - 1):
        return False
    answer = None
    for choice in sorted(candidates, key=lambda choice: choice[0] not in obvious):
        if prover.holds(candidates[choice], within):
            if answer or choice[0] in obvious:
                return False
            answer = choice
    if answer is None:
        return False
    return theme is None or has_theme(theme, puzzle, answer, prover.deadline)


def _random_endgame(plan: Plan, rng: random.Random) -> Position:
    board, position = plan.board, Position(plan.board)
    position.levels[:] = bytes(rng.choices(_AWAKE_LEVELS, k=board.reds))
    asleep = rng.choices(range(board.reds), k=rng.choice((1, 1, 2)))
    for house in asleep:
        position.levels[house] = rng.choice((0, 1, 1, 1))
    spaces = [*range(board.size), *range(board.reds)]  # houses offer more, so they come twice
    position.players[:] = bytes(rng.choices(spaces, k=board.players))
    if board.players == 2:
        position.chasing[:] = bytes(rng.sample((0, 1), counts=(4, 4), k=6))
        position.panic = rng.choice((0, 1, 1, 2))
    free = [space for space in range(board.size) if space not in position.players]
    for alien, player in enumerate(position.chasing):
        target = rng.choice((position.players[player], position.players[player], asleep[0]))
        reach = rng.randint(2, 8)
        near = [space for space in free if board.distance(space, target) <= reach]
        position.aliens[alien] = rng.choice(near or [board.ufo])
    return position
