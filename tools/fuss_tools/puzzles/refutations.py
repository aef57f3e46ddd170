"""For each way to go wrong in a puzzle, the line that the handheld plays out to show why."""

import itertools
from collections.abc import Iterator

from fuss_engine import odds, rules
from fuss_engine.rules import Position
from fuss_firmware.assets.puzzle_tables import REFUTED, ROLL_BITS, TOO_SLOW, refutation_key
from fuss_tools.puzzles.opponent import Opponent
from fuss_tools.puzzles.prover import Prover, choices, key_of, outcomes
from fuss_tools.puzzles.puzzle import Puzzle
from fuss_tools.records.record import Turn


def pack_refutations(puzzle: Puzzle, prover: Prover) -> bytes:
    finder = _Finder(prover)
    lines: dict[bytes, bytes] = {}
    for position, turns, verdict in finder.lost_positions(puzzle.start, puzzle.within):
        find = finder.quickest if verdict == TOO_SLOW else finder.longest_defence
        line = b"".join(map(_packed, find(position, turns)))
        if line and lines.setdefault(refutation_key(position, turns, verdict), line) != line:
            raise ValueError("two refutations share a key")
    return b"".join(key + bytes([len(line) // 2]) + line for key, line in lines.items())


def _packed(turn: Turn) -> bytes:
    passed = 0 if turn.passed is None else turn.passed + 1
    return bytes([turn.action, passed << ROLL_BITS | (turn.roll or 0)])


class _Finder:
    def __init__(self, prover: Prover) -> None:
        self._prover, self._die = prover, Opponent(prover)
        self._seen: set[bytes] = set()
        self._defences: dict[bytes, list[Turn]] = {}

    def lost_positions(self, position: Position, turns: int) -> Iterator[tuple[Position, int, int]]:
        """Where an attempt can end without a capture, with the turns left and the verdict."""
        prover = self._prover
        if key_of(position, turns) in self._seen:
            return
        self._seen.add(key_of(position, turns))
        for choice in choices(position):
            acted = position.after(*choice)
            if acted.outcome != rules.PLAYING or not prover.is_safe(acted):
                continue
            if not prover.is_in_time(acted, turns):
                yield outcomes(acted, rules.NONE)[0], turns - 1, TOO_SLOW
            elif not prover.holds(acted, turns):
                yield outcomes(acted, self._die.refuting_roll(acted, turns))[0], turns - 1, REFUTED
            else:
                for end in outcomes(acted, self._die.testing_roll(acted, turns)):
                    if prover.wins(end, turns - 1):
                        yield from self.lost_positions(end, turns - 1)
                    elif end.outcome == rules.PLAYING:
                        yield end, turns - 1, REFUTED

    def longest_defence(self, position: Position, turns: int) -> list[Turn]:
        """Safe turns that keep the win in reach, and then the least risk, which the die takes."""
        key = key_of(position, turns)
        if key not in self._defences:
            lines = []
            for choice, acted in self._prover.candidates(position, turns):
                roll = self._die.refuting_roll(acted, turns)
                rest = self.longest_defence(outcomes(acted, roll)[0], turns - 1)
                lines.append([Turn(*choice, roll), *rest])
            self._defences[key] = max(lines, key=len, default=[]) or [self._gamble(position, turns)]
        return self._defences[key]

    def _gamble(self, position: Position, turns: int) -> Turn:
        gambles = []
        for choice in choices(position):
            dashing = position.copy()
            dashing.dash = True  # a way through an alien is in time too, if fatal
            if self._prover.is_in_time(dashing.after(*choice), turns):
                acted = position.after(*choice)
                fatal = odds.fatal_faces(acted)
                gambles.append((len(fatal) / len(acted.faces()), Turn(*choice, fatal[0])))
        return min(gambles, key=lambda gamble: gamble[0])[1]

    def quickest(self, position: Position, turns: int) -> list[Turn]:
        """The first turns of the shortest win, if there were no aliens."""
        alone, line = position.copy(), []
        alone.dash = True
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
