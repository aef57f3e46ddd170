"""Which screen leads to which. Each route ends with a game to play, or with None for the title."""

from __future__ import annotations

from fuss_firmware.screens import title
from fuss_firmware.ui import dialogs  # noqa: F401 - loaded now, so that the next menu opens sooner
from fuss_firmware.unloading import TITLE, unload_screens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.console import Console
    from fuss_firmware.play.sitting import Started


def from_power_on(console: Console) -> Started | None:
    button = console.buttons.poll()
    if button is not None and console.buttons.is_held(button):
        from fuss_firmware.screens.self_test import self_test

        self_test(console)
    if console.store.contents.settings is None:
        from fuss_firmware.screens.welcome import welcome

        if welcome(console):
            return _new_game(console, title.LESSONS)
    return from_title(console, saucer_lands=True)


def from_title(console: Console, saucer_lands: bool = False) -> Started | None:
    unload_screens(keep=TITLE)
    choice = title.choose(console, saucer_lands)
    if choice == title.CONTINUE:
        from fuss_firmware.screens.waiting_game import saved_game

        return saved_game(console)
    if choice == title.HOW_TO_PLAY:
        from fuss_firmware.screens.how_to_play import how_to_play

        how_to_play(console)
    elif choice == title.SCORES:
        from fuss_firmware.screens.scores import browse_scores

        browse_scores(console)
    elif choice == title.SETTINGS:
        from fuss_firmware.screens.settings import change_settings

        change_settings(console)
    else:
        return _new_game(console, choice)
    return None


def _new_game(console: Console, choice: int) -> Started | None:
    players = 2 if choice == title.TWO_PLAYERS else 1
    if choice == title.LESSONS:
        from fuss_firmware.screens.lessons import lessons

        players = lessons(console)
        if not players:
            return None
    from fuss_firmware.screens.new_game import new_game

    return new_game(console, players, short=choice == title.LESSONS)
