"""The puzzles that come with the game, and the handheld's file of their tables.

Proving them is slow, so the file is committed. Remake it: python -m fuss_tools.puzzles.shipped
"""

import itertools
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from fuss_engine import odds, rules
from fuss_engine.house_rules import BOOK_RULES
from fuss_firmware.assets.puzzle_tables import TOO_SLOW, Referee
from fuss_tools.errors import FussError, say
from fuss_tools.files.paths import BOARDS
from fuss_tools.files.safe_writing import write_whole
from fuss_tools.puzzles.prover import Prover
from fuss_tools.puzzles.puzzle import (
    THEMES,
    Puzzle,
    UnsoundError,
    obvious_actions,
    read_puzzle,
    solve,
)
from fuss_tools.puzzles.tables import pack_refutations, pack_table
from fuss_tools.records.record import Turn

TABLES = Path(__file__).with_name("tables.bin")
LARGEST_TABLE = 1024  # the handheld holds one in memory


def shipped_paths() -> list[tuple[str, Path]]:
    """Each puzzle's theme and file, in the order of play."""
    folder = BOARDS / "puzzles"
    return [(theme, path) for theme in THEMES for path in sorted(folder.glob(f"{theme}-*.toml"))]


def proved_table(path: Path, puzzle: Puzzle, prover: Prover) -> bytes:
    if puzzle.start.house_rules != BOOK_RULES:
        raise FussError(f"{path}: the handheld's puzzles are played without house rules")
    try:
        solve(puzzle, prover)
    except UnsoundError as error:
        raise FussError(f"{path}: not sound: {error}") from error
    table = pack_table(puzzle, prover)
    if len(table) > LARGEST_TABLE:
        raise FussError(f"{path}: too many lines win: its table takes {len(table)} bytes")
    return table


def pack_file(puzzles: list[tuple[int | None, str, bytes, bytes]]) -> bytes:
    """The handheld's file, from each puzzle's id, theme, table and refutations.

    It begins with the count, every id and every theme, a byte each. Then come the offsets of each
    table and of its refutations, and the file's length, in 16 bits, little-endian.
    """
    ids, themes, tables, refutations = zip(*puzzles, strict=True)
    contents = [part for pair in zip(tables, refutations, strict=True) for part in pair]
    if None in ids or len(set(ids)) < len(ids):
        raise FussError("every shipped puzzle needs an id, and no two may share one")
    listing = bytes([len(ids), *ids, *map(THEMES.index, themes)])
    offsets = struct.Struct(f"<{len(contents) + 1}H")
    starts = itertools.accumulate(map(len, contents), initial=len(listing) + offsets.size)
    return listing + offsets.pack(*starts) + b"".join(contents)


@dataclass(frozen=True)
class Solution:
    theme: str
    puzzle: Puzzle
    line: list[Turn]  # the solution: each hint, and the hardest roll in reply
    trap: Turn | None  # an obvious action that fails, with its refutation unless it is too slow


def shipped_solutions() -> list[Solution]:
    found = []
    with TABLES.open("rb") as file:
        for place, (theme, path) in enumerate(shipped_paths()):
            puzzle, referee = read_puzzle(path), Referee(file, place)
            line = list(_hinted_line(puzzle, referee))
            found.append(Solution(theme, puzzle, line, _trap(puzzle, referee)))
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


def main() -> None:
    tables = []
    for theme, path in shipped_paths():
        puzzle, prover = read_puzzle(path), Prover()
        table = proved_table(path, puzzle, prover)
        tables.append((puzzle.id, theme, table, pack_refutations(puzzle, prover)))
    write_whole(TABLES, pack_file(tables))
    say(f"Wrote {TABLES}: {len(tables)} puzzles in {TABLES.stat().st_size} bytes.")


if __name__ == "__main__":
    main()
