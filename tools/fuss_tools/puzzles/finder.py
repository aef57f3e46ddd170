"""Looking for puzzles among random endgames: a house or two asleep, and the aliens close by."""

import random
import time
from collections.abc import Iterator, Sequence

from fuss_engine.rules import Position
from fuss_tools.boards.plan import Plan
from fuss_tools.puzzles.prover import OutOfTime, Prover, key_of
from fuss_tools.puzzles.puzzle import Puzzle, obvious_actions
from fuss_tools.puzzles.themes import turns_on

_AWAKE_LEVELS = (2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6)


def try_endgames(
    plan: Plan, lengths: Sequence[int], theme: str | None, seed: int, deadline: float
) -> Iterator[Puzzle | None]:
    """For each position tried: a new puzzle that is sound and not obvious, or else None."""
    chance, prover, found = random.Random(seed), Prover(deadline), set()
    while time.monotonic() < deadline:
        position, within = _endgame(plan, chance), chance.choice(lengths)
        puzzle, key = Puzzle(plan, position, within), key_of(position, within)
        try:
            is_new = key not in found and _is_worth_solving(puzzle, theme, prover)
        except OutOfTime:
            return
        if is_new:
            found.add(key)
        yield puzzle if is_new else None


def _is_worth_solving(puzzle: Puzzle, theme: str | None, prover: Prover) -> bool:
    """Refutations are cheap and proofs are dear, so the tests that may fail quickly come first."""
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
    return theme is None or turns_on(theme, puzzle, answer, prover.deadline)


def _endgame(plan: Plan, chance: random.Random) -> Position:
    board, position = plan.board, Position(plan.board)
    position.levels[:] = bytes(chance.choices(_AWAKE_LEVELS, k=board.reds))
    asleep = chance.choices(range(board.reds), k=chance.choice((1, 1, 2)))
    for house in asleep:
        position.levels[house] = chance.choice((0, 1, 1, 1))
    spaces = [*range(board.size), *range(board.reds)]  # houses offer more, so they come twice
    position.players[:] = bytes(chance.choices(spaces, k=board.players))
    if board.players == 2:
        position.chasing[:] = bytes(chance.sample((0, 1), counts=(4, 4), k=6))
        position.panic = chance.choice((0, 1, 1, 2))
    free = [space for space in range(board.size) if space not in position.players]
    for alien, player in enumerate(position.chasing):
        target = chance.choice((position.players[player], position.players[player], asleep[0]))
        reach = chance.randint(2, 8)
        near = [space for space in free if board.distance(space, target) <= reach]
        position.aliens[alien] = chance.choice(near or [board.ufo])
    return position
