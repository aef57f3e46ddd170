"""A puzzle, and whether it is sound, whether it is obvious, and what its theme is.

It is sound if exactly one first choice always wins in `within` turns, and none does in fewer.
It is obvious if that choice's action is one of the `obvious_actions`.
"""

import math
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import tomli_w

from fuss_engine import odds, rules
from fuss_engine.board import Board
from fuss_engine.rules import Position
from fuss_tools.boards.plan import Plan
from fuss_tools.errors import FussError, counted, errors_prefixed, quoted
from fuss_tools.files.reading import Table, is_whole, key_problems, read_toml
from fuss_tools.puzzles.prover import Prover, outcomes, with_dash
from fuss_tools.records.files import record_from, record_text
from fuss_tools.records.record import Choice, Record, Turn, turn_text

MOST_TURNS = 12
LAST_ID = 255

THEMES = ("shelter", "jumps", "right-hand", "order", "passing")  # in the order of the shipped sets


@dataclass(frozen=True)
class Puzzle:
    plan: Plan
    start: Position
    within: int
    id: int | None = None  # identifies a shipped puzzle in saves


class UnsoundError(FussError):
    """The puzzle has no answer, several, or a shorter one. The message says which."""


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

    def cost(action: int) -> tuple[int, int, bool]:
        steps = min(position.board.distance(action & rules.SPACE, house) for house in asleep)
        wakes = steps == 0 and action & rules.KIND == rules.ALARM
        return odds.risk(position, action)[0], steps, not wakes

    costs = {action: cost(action) for action in position.legal_actions()}
    least = min(costs.values())
    return [action for action in costs if costs[action] == least]


def choice_text(plan: Plan, choice: Choice) -> str:
    return turn_text(plan, Turn(*choice))


def _why_no_win(puzzle: Puzzle, prover: Prover) -> str:
    turns = counted(puzzle.within, "turn")
    alone = with_dash(puzzle.start)
    if any(prover.is_in_time(alone.after(a), puzzle.within) for a in alone.legal_actions()):
        return f"it cannot always be won in {turns}: the aliens can stop every first action"
    return f"it cannot be won in {turns}, even with no aliens about"


def read_puzzle(path: Path) -> Puzzle:
    """Any fault is a `FussError` that names the place. The puzzle may still be unsound."""
    table = read_toml(path)
    with errors_prefixed(path):
        required = "format", "board", "within", "turns"
        if problems := key_problems(str(path), table, required, ("setup", "id")):
            raise FussError("; ".join(problems))
        if table["turns"] != []:
            raise FussError('turns: a puzzle has none, and starts from its [setup]; write "[]"')
        for key in ("dawn", "resting"):
            if isinstance(table.get("setup"), dict) and key in table["setup"]:
                raise FussError(f"setup.{key}: a puzzle cannot have this house rule; remove it")
        within = _whole(table, "within", 1, MOST_TURNS)
        number = _whole(table, "id", 0, LAST_ID) if "id" in table else None
        record = record_from(table, path)
    return Puzzle(record.plan, record.start, within, number)


def puzzle_text(puzzle: Puzzle) -> str:
    table = tomllib.loads(record_text(Record(puzzle.plan, puzzle.start)))
    return tomli_w.dumps({**table, "within": puzzle.within})


def _whole(table: Table, key: str, low: int, high: int) -> int:
    value = table[key]
    if not is_whole(value, low, high):
        raise FussError(f"{key}: must be a whole number from {low} to {high}, not {quoted(value)}")
    return value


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


def has_theme(theme: str, puzzle: Puzzle, answer: Choice, deadline: float = math.inf) -> bool:
    """Whether the answer no longer wins once the theme's rule is taken away."""
    start, prover = puzzle.start.copy(), Prover(deadline)
    match theme:
        case "shelter":
            start.__class__ = _Unsheltered
        case "jumps":
            prover = _NoJumpsProver(deadline)
        case "right-hand":
            start.board = _LeftHanded(puzzle.plan.table)
        case "order":
            prover = _WorstOrderProver(deadline)
        case "passing":
            start.panic = 0
    candidates = dict(prover.candidates(start, puzzle.within))
    return answer not in candidates or not prover.holds(candidates[answer], puzzle.within)
