"""The game that waits in the save."""

from __future__ import annotations

from fuss_firmware import drive
from fuss_firmware.saves.contents import ID_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.console import Console
    from fuss_firmware.saves.game import Game
    from fuss_firmware.shelf import BoardFile


def has_waiting_game(console: Console) -> bool:
    """One whose board has been removed goes on waiting, unseen."""
    snapshot = console.store.contents.snapshot
    return snapshot is not None and drive.exists(drive.board_path(snapshot[:ID_SIZE]))


def open_waiting_game(console: Console) -> tuple[BoardFile, Game]:
    contents = console.store.contents
    assert contents.snapshot
    path = drive.board_path(contents.snapshot[:ID_SIZE])
    file = console.shelf.open(path, console.say.language)
    if console.game is None:
        from fuss_firmware.saves.replay import replay, restored

        console.game = restored(contents.snapshot, file.board)
        if not replay(console.game, contents.moves):
            contents.run_is_open = False  # the next move must not follow those that did not fit
    console.game.journal = console.store.add_moves
    return file, console.game
