"""Putting a new game in the save, in place of whichever was there."""

from __future__ import annotations

import os
import struct

from fuss_engine import die, rules
from fuss_engine.house_rules import HouseRules
from fuss_firmware.built import WEB, setting
from fuss_firmware.game.state import SNAPSHOT, Game
from fuss_firmware.saves import log, progress
from fuss_firmware.saves.scores import NIGHTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.runtime.console import Console


def start_game(
    console: Console, board_id: bytes, night: int, house_rules: HouseRules, duo_setup: bytes = b""
) -> None:
    """With `night` 0, one is drawn. `duo_setup`: who begins, the tokens, whom each alien chases.

    An estate has its own rules and set-up.
    """
    console.clear()  # opening an estate needs the room that the page takes
    file = console.boards.open(board_id)
    board = file.board
    if file.house_rules:
        house_rules, duo_setup = file.house_rules, b""
    position = rules.Position(board, house_rules=house_rules)
    if board.players == 2:
        console.store.set_fact(log.DUO_SETUP, duo_setup)
        if duo_setup:
            position.mover, position.panic, chasing = struct.unpack_from("BB6s", duo_setup)
            position.chasing = bytearray(chasing)
    if house_rules.resting and not file.house_rules:
        from fuss_firmware.game.replay import suits_house_rules

        if not suits_house_rules(position):  # the save may have lost its set-up
            position.house_rules = house_rules.but(resting=0)
    seed = night or 1 + _random() % (NIGHTS - 1)
    _begin(console, Game(board_id, position, seed, night))


def start_again(console: Console, snapshot: bytes) -> None:
    """With that game's set-up, and the house rules that the settings promise for new games."""
    board_id, _, night = struct.unpack_from(SNAPSHOT, snapshot)[:3]
    last = HouseRules.unpack(snapshot[log.SNAPSHOT_SIZE + 1 :])
    house_rules = chosen_house_rules(console).but(dawn=last.dawn, resting=last.resting)
    if WEB:
        from fuss_firmware.web.challenge import rules_of_accepted

        house_rules = rules_of_accepted(console, snapshot) or house_rules
    start_game(console, board_id, night, house_rules, console.store.contents.fact(log.DUO_SETUP))


def chosen_house_rules(console: Console) -> HouseRules:
    return HouseRules(
        dash=bool(console.settings[setting("dash")]),
    )


def practise(console: Console, game: Game) -> None:
    """Play on from here for no score, with rolls that are no night's. Again keeps the night."""
    game.seed, game.practice = max(NIGHTS, _random()), True
    _begin(console, game)


def _random() -> int:
    return int.from_bytes(os.urandom(4), "little") & die.SEEDS


def _begin(console: Console, game: Game) -> None:
    progress.mark_uncounted(console.store)
    console.store.set_fact(log.LAST_GAME, b"")
    console.game = game
    console.store.add(log.GAME, game.snapshot())
