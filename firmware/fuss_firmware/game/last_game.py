"""The last game that ended, until the next begins: its score, and its last turns for the review.

The fact holds a snapshot, an entry of a top ten, and the moves from that snapshot to the end.
"""

from __future__ import annotations

import struct

from fuss_engine.rules import WON
from fuss_firmware.game.saved import has_board, is_finished, open_waiting_game
from fuss_firmware.game.state import IS_PRACTICE, SNAPSHOT
from fuss_firmware.saves import log
from fuss_firmware.saves.contents import ID_SIZE
from fuss_firmware.saves.score_entry import Entry
from fuss_firmware.saves.scores import ENTRY_SIZE, NIGHTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.assets.boards import BoardFile
    from fuss_firmware.game.state import Game
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.saves.store import Store


class Result:
    """All that a score needs, which is not the board."""

    def __init__(self, fact: bytes) -> None:
        self.board_id, self.seed, _, _, flags = struct.unpack_from(SNAPSHOT, fact)[:5]
        self.is_practice = flags & IS_PRACTICE > 0
        self.entry = Entry(log.split_snapshot(fact)[1][:ENTRY_SIZE])
        if self.seed < NIGHTS and not self.entry.night:
            self.entry.drawn_night = self.seed


def store_result(store: Store, game: Game) -> None:
    entry = Entry()
    entry.score, entry.won = game.position.score(), game.position.outcome == WON
    entry.turns, entry.night = game.turns, game.night
    entry.dash, entry.hinted = game.position.house_rules.dash, game.hinted
    entry.gentle = game.position.house_rules.resting > 0
    turns = game.past if game.past and not entry.won else [game.snapshot()]
    moves = b"".join([log.split_snapshot(turn)[1] for turn in turns])
    store.set_fact(log.LAST_GAME, log.split_snapshot(turns[0])[0] + entry.pack() + moves)


def unscored(console: Console) -> Result | None:
    """The game in the save, if it has ended."""
    contents = console.store.contents
    # A cut may have come before the fact was stored, and older releases stored none.
    if contents.snapshot and not is_finished(contents) and has_board(contents.snapshot):
        game = open_waiting_game(console)[1]
        if game.is_over():
            store_result(console.store, game)
    return Result(contents.fact(log.LAST_GAME)) if is_finished(contents) else None


def reopen(console: Console) -> tuple[BoardFile, Game]:
    """For a game that `saved.can_review`."""
    from fuss_firmware.game.replay import replay, restored

    snapshot, rest = log.split_snapshot(console.store.contents.fact(log.LAST_GAME))
    file = console.boards.open(snapshot[:ID_SIZE])
    game = restored(snapshot, file.board)
    replay(game, rest[ENTRY_SIZE:])
    return file, game
