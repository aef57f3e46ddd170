"""Putting a new game in the save, in place of whichever was there."""

from __future__ import annotations

import os

from fuss_engine import die, rules
from fuss_firmware import drive
from fuss_firmware.built import setting
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log, progress
from fuss_firmware.saves.scores import NIGHTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.runtime.console import Console

# What may follow a game's score. 0 is the title, and 1 or 2 a new game for that many players.
AGAIN, PRACTICE = 3, 4


def deal(
    console: Console, board_id: bytes, night: int, dash: bool = False, pair: bytes = b""
) -> None:
    """With `night` 0, one is drawn. `pair`: who begins, the tokens, whom each alien chases."""
    board = console.shelf.open(drive.board_path(board_id), console.say.language).board
    position = rules.Position(board, dash)
    if board.players == 2:
        console.store.keep(log.PAIR, pair)
        if pair:
            position.mover, position.panic = pair[:2]
            position.chasing = bytearray(pair[2:8])
    seed = night or 1 + _random() % (NIGHTS - 1)
    _begin(console, Game(board_id, position, seed, night))


def deal_again(console: Console, board_id: bytes, night: int) -> None:
    """With the last set-up, and the house rule that the settings promise for new games."""
    dash = bool(console.settings[setting("dash")])
    deal(console, board_id, night, dash, console.store.contents.fact(log.PAIR))


def practise(console: Console, game: Game) -> None:
    """Play on from here for no score, with rolls that are no night's. Again keeps the night."""
    game.seed, game.practice = max(NIGHTS, _random()), True
    _begin(console, game)


def _random() -> int:
    return int.from_bytes(os.urandom(4), "little") & die.SEEDS


def _begin(console: Console, game: Game) -> None:
    progress.expect_game(console.store)
    console.store.keep(log.LAST_GAME, b"")
    console.game = game
    console.store.add(log.GAME, game.snapshot())
