"""One puzzle's proof, as the table that `fuss_firmware.assets.puzzle_tables` reads."""

import struct

from fuss_engine import rules
from fuss_engine.rules import Position
from fuss_firmware.assets import puzzle_tables
from fuss_firmware.assets.puzzle_tables import REFUTED, ROLL_BITS, SETUP, SOLVED, TOO_SLOW
from fuss_tools.puzzles.opponent import Opponent
from fuss_tools.puzzles.prover import Prover, outcomes
from fuss_tools.puzzles.puzzle import Puzzle

_FIRST_ROW = struct.calcsize(SETUP) // 2  # rows are counted in words from the start of the table


def pack_table(puzzle: Puzzle, prover: Prover) -> bytes:
    rows, start = _Rows(prover), puzzle.start
    if start.dash:
        raise ValueError("the handheld's puzzles are played without dash")
    numbers = rows.of_turn(start, puzzle.within), puzzle.within, start.mover, start.panic
    pieces = map(bytes, (start.players, start.aliens, start.chasing, start.levels))
    setup = struct.pack(SETUP, puzzle.plan.identity, *numbers, *pieces)
    return setup + struct.pack(f"<{len(rows.words)}H", *rows.words)


class _Rows:
    """The die has one answer to each choice, so only the players' winning choices branch."""

    def __init__(self, prover: Prover) -> None:
        self.words: list[int] = []
        self._prover, self._die = prover, Opponent(prover)
        self._places: dict[tuple[int, ...], int] = {}

    def of_turn(self, position: Position, turns: int) -> int:
        choices = puzzle_tables.choices(position)
        answers = [self._answer(position.after(*choice), turns) for choice in choices]
        words = [verdict << ROLL_BITS | roll for verdict, roll in answers]
        return self._place(choices.index(self._die.hint(position, turns)), *words)

    def _answer(self, acted: Position, turns: int) -> tuple[int, int]:
        if acted.outcome != rules.PLAYING:
            return SOLVED if acted.outcome == rules.WON else REFUTED, rules.NONE
        if not self._prover.is_safe(acted):
            return REFUTED, self._die.refuting_roll(acted, turns)
        if not self._prover.is_in_time(acted, turns):
            return TOO_SLOW, rules.NONE
        if not self._prover.holds(acted, turns):
            return REFUTED, self._die.refuting_roll(acted, turns)
        roll = self._die.testing_roll(acted, turns)
        ends = outcomes(acted, roll)
        if roll == rules.ALL:
            return self._of_orders(ends, turns - 1), roll
        return self.of_turn(ends[0], turns - 1), roll

    def _of_orders(self, ends: list[Position], turns: int) -> int:
        luck = [self._die.luck(end, turns) for end in ends]
        words = [self.of_turn(e, turns) if self._prover.wins(e, turns) else REFUTED for e in ends]
        return self._place(luck.index(max(luck)), *words)

    def _place(self, *row: int) -> int:
        """Rows that read the same are stored once."""
        if row not in self._places:
            self._places[row] = _FIRST_ROW + len(self.words)
            self.words += row
        return self._places[row]
