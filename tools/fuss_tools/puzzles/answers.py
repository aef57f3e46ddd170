"""The shipped puzzles with their answers, read from the handheld's tables."""

from collections.abc import Iterator
from dataclasses import dataclass

from fuss_engine import odds, rules
from fuss_firmware.assets.puzzle_tables import TOO_SLOW, Referee
from fuss_tools.puzzles.files import read_puzzle
from fuss_tools.puzzles.puzzle import Puzzle, obvious_actions
from fuss_tools.puzzles.shipped import TABLES, shipped_paths
from fuss_tools.records.record import Turn


@dataclass(frozen=True)
class Answered:
    theme: str
    puzzle: Puzzle
    line: list[Turn]  # the solution: each hint, and the hardest roll in reply
    trap: Turn | None  # an obvious action that fails, with its refutation unless it is too slow


def answered_puzzles() -> list[Answered]:
    found = []
    with TABLES.open("rb") as file:
        for place, (theme, path) in enumerate(shipped_paths()):
            puzzle, referee = read_puzzle(path), Referee(file, place)
            line = list(_hinted_line(puzzle, referee))
            found.append(Answered(theme, puzzle, line, _trap(puzzle, referee)))
    return found


def _hinted_line(puzzle: Puzzle, referee: Referee) -> Iterator[Turn]:
    position = referee.start(puzzle.plan.board)
    while referee.is_winning():
        choice = referee.hint(position)
        roll, order = referee.choose(position, *choice), []
        position = position.after(*choice)
        if position.outcome == rules.WON:
            yield Turn(*choice)
            return
        if roll == rules.ALL:
            order = referee.order_hint(position) if len(odds.endings(position)) > 1 else []
            referee.choose_order(position, order)
        position.wake(roll, order)
        yield Turn(*choice, roll, tuple(order))


def _trap(puzzle: Puzzle, referee: Referee) -> Turn | None:
    for action in obvious_actions(puzzle.start):
        roll = referee.choose(referee.start(puzzle.plan.board), action)
        if not referee.is_winning():
            return Turn(action, None, None if referee.verdict == TOO_SLOW else roll)
    return None
