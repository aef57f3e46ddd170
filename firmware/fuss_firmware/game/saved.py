"""The game that waits in the save."""

from __future__ import annotations

from fuss_firmware import drive
from fuss_firmware.saves import log
from fuss_firmware.saves.contents import ID_SIZE
from fuss_firmware.saves.scores import ENTRY_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.assets.boards import BoardFile
    from fuss_firmware.game.state import Game
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.saves.contents import Contents

_GAME_ID_SIZE: Final = 7  # a snapshot starts with the board's id and the seed


def has_board(game: bytes) -> bool:
    """Whether the drive has the board that a snapshot, or a fact about a game, starts with."""
    board_id = game[:ID_SIZE]
    if drive.estate_of(board_id):
        with open(drive.TOUR_FILE, "rb") as file:
            return board_id[-1:] in drive.read_chunk(file)  # its list of ids
    return drive.exists(drive.board_path(board_id))


def is_finished(contents: Contents) -> bool:
    """Whether the game in the save is known to have ended, and only waits for its score."""
    snapshot, last = contents.snapshot or b"", contents.fact(log.LAST_GAME)
    has_score = len(log.split_snapshot(last)[1]) >= ENTRY_SIZE
    return has_score and last[:_GAME_ID_SIZE] == snapshot[:_GAME_ID_SIZE]


def can_continue(contents: Contents) -> bool:
    """A game whose board has been removed goes on waiting unseen, unless it has ended."""
    return contents.snapshot is not None and (has_board(contents.snapshot) or is_finished(contents))


def can_review(contents: Contents) -> bool:
    """Only a lost game is kept with its moves."""
    last = contents.fact(log.LAST_GAME)
    is_last = contents.snapshot is None or is_finished(contents)
    has_moves = len(log.split_snapshot(last)[1]) > ENTRY_SIZE
    return is_last and has_moves and has_board(last)


def open_waiting_game(console: Console) -> tuple[BoardFile, Game]:
    contents = console.store.contents
    assert contents.snapshot
    file = console.boards.open(contents.snapshot[:ID_SIZE])
    if console.game is None:
        from fuss_firmware.game.replay import replay, restored

        console.game = restored(contents.snapshot, file.board)
        if not replay(console.game, contents.moves):
            contents.run_is_open = False  # the next move must not follow those that did not fit
    console.game.journal = console.store.add_moves
    return file, console.game
