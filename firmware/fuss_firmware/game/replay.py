"""From a stored snapshot and its moves back to a game."""

from __future__ import annotations

import struct

from fuss_engine import odds
from fuss_engine.rules import ALARM, ALL, JUMP, MOST_PANIC, PLAYING, TOP_LEVEL, Position
from fuss_firmware.game.state import (
    GROUP,
    HINT,
    IS_PRACTICE,
    NOBODY,
    PASS,
    RED_SPACE,
    SNAPSHOT,
    THEN_PASS,
    TO_PASS,
    TO_ROLL,
    Game,
)
from fuss_firmware.saves.log import SNAPSHOT_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.board import Board


def restored(snapshot: bytes, board: Board) -> Game:
    fields = struct.unpack_from(SNAPSHOT, snapshot)
    board_id, seed, night, turns, flags, panic, chasing, players, aliens, levels = fields
    position = Position(board, dash=bool(flags & 1))
    position.players = bytearray(players[: board.players])
    position.aliens = list(aliens[: len(position.aliens)])
    position.chasing = bytearray(chasing >> alien & 1 for alien in range(len(position.aliens)))
    position.levels = bytearray(levels[: board.reds])
    position.mover, position.panic = flags >> 2 & 1, panic
    game = Game(board_id, position, seed, night)
    game.turns, game.hinted, game.phase = turns, bool(flags & 2), flags >> 3 & 3
    game.practice = bool(flags & IS_PRACTICE)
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


def replay(game: Game, codes: bytes) -> bool:
    """Play stored moves again, up to any that does not fit. True if they all did."""
    order: list[int] = []
    for code in codes:
        if GROUP <= code < HINT and _may_step_next(game, code - GROUP, order):
            order.append(code - GROUP)
            if len(order) == len(game.position.groups()):
                game.wake(order)
                order = []
        elif order or not _replay_move(game, code):
            return False
    if _roll_is_due(game) and (game.roll() != ALL or len(odds.endings(game.position)) == 1):
        game.wake()
    return not order


class PastTurn:
    """One of `Game.past`, played again. It has no `roll` if its action ended the game."""

    def __init__(self, stored: bytes, board: Board) -> None:
        game = restored(stored, board)
        self.before = game.position.copy()
        replay(game, stored[SNAPSHOT_SIZE:])
        self.action, self.passed, self.roll = game.action, game.passed, game.rolled
        self.after = game.position


def past_turns(game: Game) -> list[PastTurn]:
    return [PastTurn(stored, game.position.board) for stored in game.past]


def _roll_is_due(game: Game) -> bool:
    return game.phase == TO_ROLL and game.position.outcome == PLAYING


def _may_step_next(game: Game, alien: int, order: list[int]) -> bool:
    if not _roll_is_due(game) or game.roll() != ALL or alien in order:
        return False
    return alien in [group[0] for group in game.position.groups()]


def _replay_move(game: Game, code: int) -> bool:
    position = game.position
    if _roll_is_due(game):
        game.wake()
    if position.outcome != PLAYING:
        return False
    if game.phase == TO_PASS:
        alien = code - PASS
        fits = alien == NOBODY or alien in position.chasers(position.mover)
        if fits:
            game.decide_pass(None if alien == NOBODY else alien)
        return fits
    if code == HINT:
        game.hinted = True
        return True
    action, then_pass = _action_of(position, code & ~THEN_PASS), code & THEN_PASS > 0
    fits = action in position.legal_actions() and (position.can_pass() or not then_pass)
    if fits:
        game.act(action, then_pass)
    return fits


def _action_of(position: Position, code: int) -> int:
    """-1, which is never legal, if the code means nothing here."""
    here = position.players[position.mover]
    if code < RED_SPACE:
        neighbours = position.board.neighbours(here)
        return neighbours[code] if code < len(neighbours) else -1
    space = code - RED_SPACE
    return -1 if space >= position.board.reds else (ALARM if space == here else JUMP) + space
