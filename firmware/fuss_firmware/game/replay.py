"""From a stored snapshot and its moves back to a game."""

from __future__ import annotations

import struct

from fuss_engine import odds
from fuss_engine.house_rules import HouseRules
from fuss_engine.rules import ALARM, ALL, JUMP, MOST_PANIC, PLAYING, TOP_LEVEL, Position
from fuss_firmware.game import state
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.board import Board


def restored(snapshot: bytes, board: Board) -> Game:
    fields = struct.unpack_from(state.SNAPSHOT, snapshot)
    board_id, seed, night, turns, flags, panic, chasing, players, aliens, levels = fields
    packed = state.PACKED_DASH if flags & state.ONLY_DASH else snapshot[log.SNAPSHOT_SIZE + 1 :]
    position = Position(board, house_rules=HouseRules.unpack(packed))
    position.players = bytearray(players[: board.players])
    position.aliens = list(aliens[: len(position.aliens)])
    position.chasing = bytearray(chasing >> alien & 1 for alien in range(len(position.aliens)))
    position.levels = bytearray(levels[: board.reds])
    position.mover = 1 if flags & state.SECOND_TO_MOVE else 0
    position.panic, position.turns = panic, turns
    game = Game(board_id, position, seed, night)
    game.phase = flags >> state.PHASE_SHIFT & 3
    game.hinted = bool(flags & state.IS_HINTED)
    game.practice = bool(flags & state.IS_PRACTICE)
    if not (
        max(position.players) < board.size
        and max(position.aliens) <= board.ufo
        and max(position.levels) <= TOP_LEVEL
        and position.mover < board.players
        and max(position.chasing) < board.players
        and suits_house_rules(position)
        and panic <= MOST_PANIC * (board.players - 1)
        and game.phase <= state.TO_ROLL
        and (game.phase != state.TO_PASS or position.can_pass())
    ):
        raise ValueError("the saved game does not fit its board")
    return game


def suits_house_rules(position: Position) -> bool:
    """Each player has a chaser, whoever rests is in the UFO, and dawn has not passed."""
    resting, aliens = position.house_rules.resting, position.aliens
    at_home = [1 << alien for alien, space in enumerate(aliens) if space == position.board.ufo]
    return (
        all(map(position.chasers, range(len(position.players))))
        and resting & sum(at_home) == resting
        and (position.turns_left() >= 0 or not position.house_rules.dawn)
    )


def replay(game: Game, codes: bytes) -> bool:
    """Play stored moves again, up to any that does not fit. True if they all did."""
    order: list[int] = []
    for code in codes:
        if state.GROUP <= code < state.HINT and _may_step_next(game, code - state.GROUP, order):
            order.append(code - state.GROUP)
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
        snapshot, moves = log.split_snapshot(stored)
        game = restored(snapshot, board)
        self.before = game.position.copy()
        replay(game, moves)
        self.action, self.passed, self.roll = game.action, game.passed, game.rolled
        self.after = game.position


def past_turns(game: Game) -> list[PastTurn]:
    return [PastTurn(stored, game.position.board) for stored in game.past]


def _roll_is_due(game: Game) -> bool:
    return game.phase == state.TO_ROLL and game.position.outcome == PLAYING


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
    if game.phase == state.TO_PASS:
        alien = code - state.PASS
        fits = alien == state.NOBODY or alien in position.chasers(position.mover)
        if fits:
            game.decide_pass(None if alien == state.NOBODY else alien)
        return fits
    if code == state.HINT:
        game.hinted = True
        return True
    action, then_pass = _action_of(position, code & ~state.THEN_PASS), code & state.THEN_PASS > 0
    fits = action in position.legal_actions() and (position.can_pass() or not then_pass)
    if fits:
        game.act(action, then_pass)
    return fits


def _action_of(position: Position, code: int) -> int:
    """-1, which is never legal, if the code means nothing here."""
    here = position.players[position.mover]
    if code < state.RED_SPACE:
        neighbours = position.board.neighbours(here)
        return neighbours[code] if code < len(neighbours) else -1
    space = code - state.RED_SPACE
    return -1 if space >= position.board.reds else (ALARM if space == here else JUMP) + space
