"""A game in progress, which stores each decision before the screen shows what came of it."""

from __future__ import annotations

import struct

from fuss_engine import die
from fuss_engine.rules import KIND, PLAYING, SPACE
from fuss_firmware.saves.log import HAS_HOUSE_RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Final

    from fuss_engine.rules import Position

    Journal = Callable[[bytes, Callable[[], bytes]], None]

TO_ACT: Final = 0
TO_PASS: Final = 1
TO_ROLL: Final = 2

# Move codes. An action is 0 to 3 for a neighbour and 4 to 13 for an alarm on, or a jump to, a
# red space; plus THEN_PASS if the player stops to think about passing.
RED_SPACE: Final = 4
THEN_PASS: Final = 0x10
PASS: Final = 0x20  # plus the alien, or plus NOBODY
NOBODY: Final = 6
GROUP: Final = 0x30  # plus an alien: its group is the next to step
HINT: Final = 0x40

# A snapshot: the board's id, the seed, the chosen night, the turns played, the flags, the panic
# tokens, a bit for each alien that chases player 2, and the players, the aliens and the levels.
# Spaces are numbered with the red ones first, each kind in name order, and the UFO last.
SNAPSHOT = "<3sIHIBBB2s6s10s"
# Its flags. One house rule has had a flag from the start, which stands for that rule alone.
ONLY_DASH: Final = 1
IS_HINTED: Final = 2
SECOND_TO_MOVE: Final = 4
IS_PRACTICE: Final = 32
PHASE_SHIFT: Final = 3
PACKED_DASH = b"\1"
_PAST_TURNS: Final = 6


class Game:
    def __init__(self, board_id: bytes, position: Position, seed: int, night: int = 0) -> None:
        """A night's number is its seed. `night` is that number if the player chose it, or 0."""
        self.board_id, self.position, self.seed, self.night = board_id, position, seed, night
        self.hinted = False
        self.practice = False  # it earns no score
        self.phase = TO_ACT
        self.journal: Journal | None = None
        self.past: list[bytes] = []  # the last few turns, each as a snapshot and its moves
        # The latest turn, as far as it has got and as far as it is known.
        self.before: Position | None = None
        self.action = 0
        self.passed: int | None = None
        self.rolled: int | None = None
        self.order: Sequence[int] = ()

    @property
    def turns(self) -> int:
        return self.position.turns

    def is_over(self) -> bool:
        return self.position.outcome != PLAYING

    def act(self, action: int, then_pass: bool = False) -> None:
        position, space = self.position, action & SPACE
        if action & KIND:
            code = RED_SPACE + space
        else:
            code = list(position.board.neighbours(position.players[position.mover])).index(space)
        self.past = self.past[1 - _PAST_TURNS :] + [self.snapshot()]
        self._store((code + THEN_PASS if then_pass else code,))
        self.before, self.action = position.copy(), action
        self.passed, self.rolled, self.order = None, None, ()
        position.act(action)
        self.phase = TO_PASS if then_pass else TO_ROLL

    def decide_pass(self, alien: int | None) -> None:
        self._store((PASS + (NOBODY if alien is None else alien),))
        if alien is not None:
            self.position.hand_over(alien)
        self.passed, self.phase = alien, TO_ROLL

    def roll(self) -> int:
        faces = self.position.faces()
        return faces[die.roll(self.seed, self.turns - 1, len(faces))]

    def wake(self, order: Sequence[int] = (), roll: int | None = None) -> None:
        """`order` names every group, or none if there was nothing to choose.

        A game that is stored takes no other `roll` than its own.
        """
        if order:
            self._store([GROUP + alien for alien in order])
        self.rolled = self.roll() if roll is None else roll
        self.order, self.phase = order, TO_ACT
        self.position.wake(self.rolled, order)

    def take_hint(self) -> None:
        if not self.hinted:
            self._store((HINT,))
            self.hinted = True

    def _store(self, codes: Sequence[int]) -> None:
        if self.journal:
            self.journal(bytes(codes), self.snapshot)
        if self.past:
            self.past[-1] += bytes(codes)

    def snapshot(self) -> bytes:
        position = self.position
        flags = self.phase << PHASE_SHIFT
        if self.hinted:
            flags |= IS_HINTED
        if position.mover:
            flags |= SECOND_TO_MOVE
        if self.practice:
            flags |= IS_PRACTICE
        house_rules = position.house_rules.pack()
        if house_rules == PACKED_DASH:
            flags, house_rules = flags | ONLY_DASH, b""
        elif house_rules:
            flags, house_rules = flags | HAS_HOUSE_RULES, bytes((len(house_rules),)) + house_rules
        chasing = sum([player << alien for alien, player in enumerate(position.chasing)])
        numbers = self.seed, self.night, self.turns, flags, position.panic, chasing
        pieces = bytes(position.players), bytes(position.aliens), bytes(position.levels)
        return struct.pack(SNAPSHOT, self.board_id, *(numbers + pieces)) + house_rules
