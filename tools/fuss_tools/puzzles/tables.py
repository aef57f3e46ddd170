"""One puzzle's proof, packed for `fuss_firmware.assets.puzzle_tables`. The handheld never searches.

A table is the SETUP (board, first row, turns, position), then rows of little-endian 16-bit words:

    row for a turn   the hint's index, then for each action with each pass: verdict * 8 + roll
    row for `all`    the hint's index, then a verdict for each of `odds.endings`
    verdict          TOO_SLOW, REFUTED or SOLVED; or the next row, in words from the table's start

A refutation is three bytes of a CRC-32 of the lost position and a count of turns. Then each turn
has two bytes: its action, and (alien passed + 1) * 8 + roll.
"""

import itertools
import struct
from collections.abc import Iterator

from fuss_engine import odds, rules
from fuss_engine.rules import Position
from fuss_firmware.assets import puzzle_tables
from fuss_firmware.assets.puzzle_tables import REFUTED, ROLL_BITS, SETUP, SOLVED, TOO_SLOW
from fuss_tools.puzzles.prover import Opponent, Prover, cache_key, choices, outcomes, with_dash
from fuss_tools.puzzles.puzzle import Puzzle
from fuss_tools.records.record import Turn

_FIRST_ROW = struct.calcsize(SETUP) // 2  # rows are counted in words from the start of the table


def pack_table(puzzle: Puzzle, prover: Prover) -> bytes:
    rows, start = _Rows(prover), puzzle.start
    numbers = rows.add_turn(start, puzzle.within), puzzle.within, start.mover, start.panic
    pieces = map(bytes, (start.players, start.aliens, start.chasing, start.levels))
    setup = struct.pack(SETUP, puzzle.plan.identity, *numbers, *pieces)
    return setup + struct.pack(f"<{len(rows.words)}H", *rows.words)


class _Rows:
    """The die has one answer to each choice, so only the players' winning choices branch."""

    def __init__(self, prover: Prover) -> None:
        self.words: list[int] = []
        self._prover = prover
        self._opponent = Opponent(prover)
        self._offsets: dict[tuple[int, ...], int] = {}

    def add_turn(self, position: Position, turns: int) -> int:
        listed = puzzle_tables.choices(position)
        answers = [self._answer(position.after(*choice), turns) for choice in listed]
        words = [verdict << ROLL_BITS | roll for verdict, roll in answers]
        return self._add(listed.index(self._opponent.hint(position, turns)), *words)

    def _answer(self, acted: Position, turns: int) -> tuple[int, int]:
        if acted.outcome != rules.PLAYING:
            return SOLVED if acted.outcome == rules.WON else REFUTED, rules.NONE
        if not self._prover.is_safe(acted):
            return REFUTED, self._opponent.refuting_roll(acted, turns)
        if not self._prover.is_in_time(acted, turns):
            return TOO_SLOW, rules.NONE
        if not self._prover.holds(acted, turns):
            return REFUTED, self._opponent.refuting_roll(acted, turns)
        roll = self._opponent.testing_roll(acted, turns)
        ends = outcomes(acted, roll)
        if roll == rules.ALL:
            return self._add_orders(ends, turns - 1), roll
        return self.add_turn(ends[0], turns - 1), roll

    def _add_orders(self, ends: list[Position], turns: int) -> int:
        luck = [self._opponent.luck(end, turns) for end in ends]
        words = [self.add_turn(e, turns) if self._prover.wins(e, turns) else REFUTED for e in ends]
        return self._add(luck.index(max(luck)), *words)

    def _add(self, *row: int) -> int:
        """The row's offset. Equal rows are stored once."""
        if row not in self._offsets:
            self._offsets[row] = _FIRST_ROW + len(self.words)
            self.words += row
        return self._offsets[row]


def pack_refutations(puzzle: Puzzle, prover: Prover) -> bytes:
    """For each way to go wrong, the line that the handheld plays out to show why."""
    refuter = _Refuter(prover)
    lines: dict[bytes, bytes] = {}
    for position, turns, verdict in refuter.lost_positions(puzzle.start, puzzle.within):
        find = refuter.quickest if verdict == TOO_SLOW else refuter.longest_defence
        line = b"".join(map(_pack_turn, find(position, turns)))
        key = puzzle_tables.refutation_key(position, turns, verdict)
        if line and lines.setdefault(key, line) != line:
            raise ValueError("two refutations share a key")
    return b"".join(key + bytes([len(line) // 2]) + line for key, line in lines.items())


def _pack_turn(turn: Turn) -> bytes:
    passed = 0 if turn.passed is None else turn.passed + 1
    return bytes([turn.action, passed << ROLL_BITS | (turn.roll or 0)])


class _Refuter:
    def __init__(self, prover: Prover) -> None:
        self._prover = prover
        self._opponent = Opponent(prover)
        self._seen: set[bytes] = set()
        self._defences: dict[bytes, list[Turn]] = {}

    def lost_positions(self, position: Position, turns: int) -> Iterator[tuple[Position, int, int]]:
        """Where an attempt can end without a capture, with the turns left and the verdict."""
        prover = self._prover
        if cache_key(position, turns) in self._seen:
            return
        self._seen.add(cache_key(position, turns))
        for choice in choices(position):
            acted = position.after(*choice)
            if acted.outcome != rules.PLAYING or not prover.is_safe(acted):
                continue
            if not prover.is_in_time(acted, turns):
                yield outcomes(acted, rules.NONE)[0], turns - 1, TOO_SLOW
            elif not prover.holds(acted, turns):
                roll = self._opponent.refuting_roll(acted, turns)
                yield outcomes(acted, roll)[0], turns - 1, REFUTED
            else:
                for end in outcomes(acted, self._opponent.testing_roll(acted, turns)):
                    if prover.wins(end, turns - 1):
                        yield from self.lost_positions(end, turns - 1)
                    elif end.outcome == rules.PLAYING:
                        yield end, turns - 1, REFUTED

    def longest_defence(self, position: Position, turns: int) -> list[Turn]:
        """Safe turns that keep the win in reach, and then a capture at the least risk."""
        key = cache_key(position, turns)
        if key not in self._defences:
            lines = []
            for choice, acted in self._prover.candidates(position, turns):
                roll = self._opponent.refuting_roll(acted, turns)
                rest = self.longest_defence(outcomes(acted, roll)[0], turns - 1)
                lines.append([Turn(*choice, roll), *rest])
            if not lines:
                lines.append([self._least_risk(position, turns)])
            self._defences[key] = max(lines, key=len)
        return self._defences[key]

    def _least_risk(self, position: Position, turns: int) -> Turn:
        """The least risky choice that is in time, with a roll that ends it in a capture."""
        risks = []
        dashing = with_dash(position)  # a way through an alien is in time too, though fatal
        for choice in choices(position):
            if self._prover.is_in_time(dashing.after(*choice), turns):
                acted = position.after(*choice)
                fatal = odds.fatal_faces(acted)
                risks.append((len(fatal) / len(acted.faces()), Turn(*choice, fatal[0])))
        return min(risks, key=lambda risk: risk[0])[1]

    def quickest(self, position: Position, turns: int) -> list[Turn]:
        """The first turns of the shortest win, if there were no aliens."""
        alone = with_dash(position)
        line = []
        for _ in range(turns):
            action = next(
                action
                for needed in itertools.count(1)
                for action in alone.legal_actions()
                if self._prover.is_in_time(alone.after(action), needed)
            )
            line.append(Turn(action, None, rules.NONE))
            line[-1].play(alone)
        return line
