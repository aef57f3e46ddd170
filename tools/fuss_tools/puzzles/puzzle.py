"""A puzzle, and the two words that describe it: sound and obvious."""

from dataclasses import dataclass

from fuss_engine import odds, rules
from fuss_engine.rules import Position
from fuss_tools.boards.plan import Plan
from fuss_tools.errors import FussError, counted
from fuss_tools.puzzles.prover import Choice, Prover
from fuss_tools.records.record import Turn, turn_text

MOST_TURNS = 12


@dataclass(frozen=True)
class Puzzle:
    plan: Plan
    start: Position
    within: int
    id: int | None = None  # what a save calls a shipped puzzle


class UnsoundError(FussError):
    """Its text says why."""


def solve(puzzle: Puzzle, prover: Prover) -> Choice:
    """The one first action, with its pass, of a sound puzzle."""
    fewest = prover.fewest_turns(puzzle.start, puzzle.within)
    if fewest is None:
        raise UnsoundError(_why_no_win(puzzle, prover))
    first = list(prover.solutions(puzzle.start, fewest))
    listed = " or ".join(f'"{choice_text(puzzle.plan, choice)}"' for choice in first)
    if fewest < puzzle.within:
        raise UnsoundError(f"it can always be won in fewer turns: in {fewest}, with {listed}")
    if len(first) > 1:
        raise UnsoundError(f"{len(first)} first actions win, and only one may: {listed}")
    return first[0]


def obvious_actions(position: Position) -> list[int]:
    """Of the actions with the least risk, those that end nearest to a sleeping house."""
    asleep = [house for house, level in enumerate(position.levels) if level < rules.AWAKE_LEVEL]

    def drawbacks(action: int) -> tuple[int, int, bool]:
        steps = min(position.board.distance(action & rules.SPACE, house) for house in asleep)
        wakes = steps == 0 and action & rules.KIND == rules.ALARM
        return odds.risk(position, action)[0], steps, not wakes

    judged = {action: drawbacks(action) for action in position.legal_actions()}
    least = min(judged.values())
    return [action for action in judged if judged[action] == least]


def choice_text(plan: Plan, choice: Choice) -> str:
    return turn_text(plan, Turn(*choice))


def _why_no_win(puzzle: Puzzle, prover: Prover) -> str:
    turns = counted(puzzle.within, "turn")
    alone = puzzle.start.copy()
    alone.dash = True
    if any(prover.is_in_time(alone.after(a), puzzle.within) for a in alone.legal_actions()):
        return f"it cannot always be won in {turns}: the aliens can stop every first action"
    return f"it cannot be won in {turns}, even with no aliens about"
