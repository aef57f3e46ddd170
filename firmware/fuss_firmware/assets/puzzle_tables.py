"""Reading the puzzles that the laptop has proved. `fuss_tools.puzzles.tables` has the layout."""

from __future__ import annotations

import struct
from binascii import crc32

from fuss_engine.odds import endings
from fuss_engine.rules import ALL, Position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import BinaryIO, Final

    from fuss_engine.board import Board

    Line = list[tuple[int, int | None, int]]  # each turn's action, pass and roll

# The head of a table: the board, the first row, the turns, and the position.
SETUP: Final = "<3sHBBB2s6s6s10s"

# What a choice has led to. Any higher value is a row of the table: the win is still certain.
TOO_SLOW: Final = 0
REFUTED: Final = 1
SOLVED: Final = 2
ROLL_BITS: Final = 3
KEY_SIZE: Final = 3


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


def refutation_key(position: Position, turns: int, verdict: int) -> bytes:
    """What a lost position is listed under. To be too slow, the aliens do not matter."""
    facts = bytes((turns, position.mover)) + bytes(position.players) + bytes(position.levels)
    if verdict == REFUTED:
        facts += bytes(position.aliens) + bytes(position.chasing) + bytes((position.panic,))
    return (crc32(facts) & 0xFFFFFF).to_bytes(KEY_SIZE, "little")


class Referee:
    """Follows attempts at one puzzle of the `listing`, and rolls the die against the player."""

    def __init__(self, file: BinaryIO, place: int) -> None:
        listing(file)
        file.seek(4 * place, 1)
        start, self._lines_start, self._lines_end = struct.unpack("<HHH", file.read(6))
        file.seek(start)
        self._table = file.read(self._lines_start - start)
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

    def refutation(self, file: BinaryIO, position: Position, turns: int) -> Line:
        """The best that is left after a wrong choice, with so many turns to go."""
        key = refutation_key(position, turns, self.verdict)
        file.seek(self._lines_start)
        while file.tell() < self._lines_end:
            head = file.read(KEY_SIZE + 1)
            body = file.read(2 * head[-1])
            if head[:KEY_SIZE] == key:
                return [_turn(body[at], body[at + 1]) for at in range(0, len(body), 2)]
        return []

    def _word(self, index: int) -> int:
        return int(struct.unpack_from("<H", self._table, 2 * (self.verdict + index))[0])


def _turn(action: int, rest: int) -> tuple[int, int | None, int]:
    passed, roll = divmod(rest, 1 << ROLL_BITS)
    return action, passed - 1 if passed else None, roll
