"""A game in progress, which stores each decision before the screen shows what came of it."""

from __future__ import annotations

import struct

from fuss_engine import die, odds
from fuss_engine.rules import (
    ALARM,
    ALL,
    JUMP,
    KIND,
    MOST_PANIC,
    PLAYING,
    SPACE,
    TOP_LEVEL,
    Position,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from fuss_engine.board import Board

    Journal = Callable[[bytes, Callable[[], bytes]], None]

TO_ACT, TO_PASS, TO_ROLL = range(3)

# Move codes. An action is 0 to 3 for a neighbour and 4 to 13 for an alarm on, or a jump to, a
# red space; plus _THEN_PASS if the player stops to think about passing.
_RED_SPACE = 4
_THEN_PASS = 0x10
_PASS = 0x20  # plus the alien, or plus _NOBODY
_NOBODY = 6
_GROUP = 0x30  # plus an alien: its group is the next to step
_HINT = 0x40

_SNAPSHOT = "<3sIHIBBB2s6s10s"


class Game:
    def __init__(self, board_id: bytes, position: Position, seed: int, night: int = 0) -> None:
        self.board_id, self.position, self.seed, self.night = board_id, position, seed, night
        self.turns = 0
        self.hinted = False
        self.phase = TO_ACT
        self.journal: Journal | None = None
        # The latest turn, as far as it has got and as far as it is known.
        self.before: Position | None = None
        self.action = 0
        self.passed: int | None = None
        self.rolled: int | None = None
        self.order: Sequence[int] = ()

    def act(self, action: int, then_pass: bool = False) -> None:
        position, space = self.position, action & SPACE
        if action & KIND:
            code = _RED_SPACE + space
        else:
            code = list(position.board.neighbours(position.players[position.mover])).index(space)
        self._store((code + _THEN_PASS * then_pass,))
        self.before, self.action = position.copy(), action
        self.passed, self.rolled, self.order = None, None, ()
        position.act(action)
        self.turns += 1
        self.phase = TO_PASS if then_pass else TO_ROLL

    def decide_pass(self, alien: int | None) -> None:
        self._store((_PASS + (_NOBODY if alien is None else alien),))
        if alien is not None:
            self.position.hand_over(alien)
        self.passed, self.phase = alien, TO_ROLL

    def roll(self) -> int:
        faces = self.position.faces()
        return faces[die.roll(self.seed, self.turns - 1, len(faces))]

    def wake(self, order: Sequence[int] = ()) -> None:
        """`order` names every group, or none if there was nothing to choose."""
        if order:
            self._store([_GROUP + alien for alien in order])
        self.rolled, self.order, self.phase = self.roll(), order, TO_ACT
        self.position.wake(self.rolled, order)

    def take_hint(self) -> None:
        if not self.hinted:
            self._store((_HINT,))
            self.hinted = True

    def _store(self, codes: Sequence[int]) -> None:
        if self.journal:
            self.journal(bytes(codes), self.snapshot)

    def snapshot(self) -> bytes:
        position = self.position
        flags = position.dash | self.hinted << 1 | position.mover << 2 | self.phase << 3
        chasing = sum(player << alien for alien, player in enumerate(position.chasing))
        pieces = [bytes(part) for part in (position.players, position.aliens, position.levels)]
        numbers = (self.seed, self.night, self.turns, flags, position.panic, chasing)
        return struct.pack(_SNAPSHOT, self.board_id, *(numbers + tuple(pieces)))

    def replay(self, codes: bytes) -> bool:
        """Play stored moves again, up to any that does not fit. True if they all did."""
        order: list[int] = []
        for code in codes:
            if _GROUP <= code < _HINT and self._may_step_next(code - _GROUP, order):
                order.append(code - _GROUP)
                if len(order) == len(self.position.groups()):
                    self.wake(order)
                    order = []
            elif order or not self._replay_move(code):
                return False
        if self._roll_is_due() and (self.roll() != ALL or len(odds.endings(self.position)) == 1):
            self.wake()
        return not order

    def _roll_is_due(self) -> bool:
        return self.phase == TO_ROLL and self.position.outcome == PLAYING

    def _may_step_next(self, alien: int, order: list[int]) -> bool:
        if not self._roll_is_due() or self.roll() != ALL or alien in order:
            return False
        return alien in [group[0] for group in self.position.groups()]

    def _replay_move(self, code: int) -> bool:
        position = self.position
        if self._roll_is_due():
            self.wake()
        if position.outcome != PLAYING:
            return False
        if self.phase == TO_PASS:
            alien = code - _PASS
            fits = alien == _NOBODY or alien in position.chasers(position.mover)
            if fits:
                self.decide_pass(None if alien == _NOBODY else alien)
            return fits
        if code == _HINT:
            self.hinted = True
            return True
        action, then_pass = _action_of(position, code & ~_THEN_PASS), code & _THEN_PASS > 0
        fits = action in position.legal_actions() and (position.can_pass() or not then_pass)
        if fits:
            self.act(action, then_pass)
        return fits


def _action_of(position: Position, code: int) -> int:
    """-1, which is never legal, if the code means nothing here."""
    here = position.players[position.mover]
    if code < _RED_SPACE:
        neighbours = position.board.neighbours(here)
        return neighbours[code] if code < len(neighbours) else -1
    space = code - _RED_SPACE
    return -1 if space >= position.board.reds else (ALARM if space == here else JUMP) + space


def restored(snapshot: bytes, board: Board) -> Game:
    fields = struct.unpack(_SNAPSHOT, snapshot)
    board_id, seed, night, turns, flags, panic, chasing, players, aliens, levels = fields
    position = Position(board, dash=bool(flags & 1))
    position.players = bytearray(players[: board.players])
    position.aliens = list(aliens[: len(position.aliens)])
    position.chasing = bytearray(chasing >> alien & 1 for alien in range(len(position.aliens)))
    position.levels = bytearray(levels[: board.reds])
    position.mover, position.panic = flags >> 2 & 1, panic
    game = Game(board_id, position, seed, night)
    game.turns, game.hinted, game.phase = turns, bool(flags & 2), flags >> 3
    if not (
        max(position.players) < board.size
        and max(position.aliens) <= board.ufo
        and max(position.levels) <= TOP_LEVEL
        and position.mover < board.players
        and len(set(position.chasing)) == board.players > max(position.chasing)
        and panic <= MOST_PANIC * (board.players - 1)
        and game.phase <= TO_ROLL
        and (game.phase != TO_PASS or position.can_pass())
    ):
        raise ValueError("the saved game does not fit its board")
    return game
