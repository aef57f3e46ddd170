"""The game that waits in the save."""

from __future__ import annotations

from fuss_engine.rules import PLAYING
from fuss_firmware import drive
from fuss_firmware.saves.contents import ID_SIZE
from fuss_firmware.saves.replay import replay, restored

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.console import Console
    from fuss_firmware.play.sitting import Started


def finish_if_over(console: Console) -> bool:
    """Give a stored game that has ended its score, before a new game takes its place."""
    try:
        game = saved_game(console)[1]
    except Exception:  # a save that cannot be loaded must not stand in the way of a new game
        return False
    if game.position.outcome != PLAYING:
        from fuss_firmware.screens.ending import end_game

        end_game(console, game)
    return game.position.outcome != PLAYING


def saved_game(console: Console) -> Started:
    contents = console.store.contents
    assert contents.snapshot
    file = drive.BoardFile(drive.board_path(contents.snapshot[:ID_SIZE]), console.language)
    game = restored(contents.snapshot, file.board)
    if not replay(game, contents.moves):
        contents.run_is_open = False  # the next move must not follow those that did not fit
    return file, game
