"""Reading the puzzles that the laptop has proved. docs/puzzles.md describes the file."""

from __future__ import annotations

import struct

from fuss_engine.odds import endings
from fuss_engine.rules import ALL, Position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import BinaryIO

    from fuss_engine.board import Board

SETUP = "<3sHBBB2s6s6s10s"  # the head of a table: board, first row, turns, and the position

SHELTER, JUMPS, RIGHT_HAND, ORDER, PASSING = range(5)  # the themes

# What a choice has led to. Any higher value is a row of the table: the win is still certain.
TOO_SLOW, REFUTED, SOLVED = range(3)
ROLL_BITS = 3


def listing(file: BinaryIO) -> tuple[bytes, bytes]:
    """The id and the theme of the puzzle in each place: set by set, from easy to hard."""
    file.seek(0)
    count = file.read(1)[0]
    return file.read(count), file.read(count)


def choices(position: Position) -> list[tuple[int, int | None]]:
    """Each action with each pass, in the order of a row."""
    passes: list[int | None] = [None]
    if position.can_pass():
        passes += position.chasers(position.mover)
    return [(action, alien) for action in position.legal_actions() for alien in passes]


class Referee:
    """Follows attempts at one puzzle of the `listing`, and rolls the die against the player."""

    def __init__(self, file: BinaryIO, place: int) -> None:
        listing(file)
        file.seek(2 * place, 1)
        start, end = struct.unpack("<HH", file.read(4))
        file.seek(start)
        self._table = file.read(end - start)
        self.board_id, self._first_row, self.within = struct.unpack_from(SETUP, self._table)[:3]

    def start(self, board: Board) -> Position:
        """Begin an attempt."""
        position, self.verdict = Position(board), self._first_row
        setup = struct.unpack_from(SETUP, self._table)
        position.mover, position.panic, players, aliens, chasing, levels = setup[3:]
        count = len(position.aliens)
        position.players = bytearray(players[: board.players])
        position.aliens = list(aliens[:count])
        position.chasing = bytearray(chasing[:count])
        position.levels = bytearray(levels[: board.reds])
        return position

    def is_winning(self) -> bool:
        return bool(self.verdict > SOLVED)

    def hint(self, before: Position) -> tuple[int, int | None]:
        return choices(before)[self._word(0)]

    def choose(self, before: Position, action: int, passed: int | None = None) -> int:
        """Judge an action with its pass, and return the die's answer."""
        word = self._word(1 + choices(before).index((action, passed)))
        self.verdict = word >> ROLL_BITS
        return word & (1 << ROLL_BITS) - 1

    def order_hint(self, acted: Position) -> list[int]:
        return endings(acted)[self._word(0)][0]

    def choose_order(self, acted: Position, order: Sequence[int] = ()) -> None:
        """Judge the order on `all`, even where there is only one."""
        after = acted.copy()
        after.wake(ALL, order)
        ends = [end.aliens for _, end in endings(acted)]
        self.verdict = REFUTED if after.capture else self._word(1 + ends.index(after.aliens))

    def _word(self, index: int) -> int:
        return int(struct.unpack_from("<H", self._table, 2 * (self.verdict + index))[0])
