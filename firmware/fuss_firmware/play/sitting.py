"""A game from its start, or from its save, to its score."""

from __future__ import annotations

from fuss_engine.rules import PLAYING
from fuss_firmware import drive
from fuss_firmware.play import turns
from fuss_firmware.unloading import unload_screens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.console import Console
    from fuss_firmware.saves.game import Game

    Started = tuple[drive.BoardFile, Game]


def play_to_the_end(console: Console, file: drive.BoardFile, game: Game) -> None:
    """Or until the player leaves for the title, where the game waits for them."""
    game.journal = console.store.add_moves
    while game.position.outcome == PLAYING:
        unload_screens()
        stopped = turns.play(console, file, game)
        console.clear()
        if stopped == turns.TO_TITLE:
            return
        if stopped != turns.OVER:
            _look_something_up(console, stopped)
            file.name = drive.BoardFile(file.path, console.language).name  # in the new language
    unload_screens()
    from fuss_firmware.screens.ending import end_game

    end_game(console, game)


def _look_something_up(console: Console, where: int) -> None:
    if where == turns.TO_SETTINGS:
        from fuss_firmware.screens.settings import change_settings

        change_settings(console)
    else:
        from fuss_firmware.screens.how_to_play import how_to_play

        how_to_play(console)
