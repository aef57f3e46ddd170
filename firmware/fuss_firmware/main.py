"""Start-up, the way from screen to screen, and what happens after a crash."""

from __future__ import annotations

import sys
import traceback

import microcontroller
import supervisor

from fuss_firmware.console import Console
from fuss_firmware.hardware.display import open_display
from fuss_firmware.play.sitting import play_to_the_end, saved_game
from fuss_firmware.screens import title
from fuss_firmware.unloading import keep_loaded_modules, unload_screens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.play.sitting import Started


def run() -> None:
    supervisor.runtime.autoreload = False  # a computer that touches the drive must not stop play
    display = open_display()
    try:
        console = Console(display)
    except Exception:
        display.brightness = 1  # CircuitPython is about to show the traceback
        raise
    keep_loaded_modules()
    lead_up = _start_up
    while True:
        crash = None
        try:
            # Play starts from here, not from within the menus, for the chip's stack is short.
            if started := lead_up(console):
                play_to_the_end(console, *started)
            del started
        except Exception as error:  # KeyboardInterrupt is no Exception, and goes through
            traceback.print_exception(error, file=sys.stdout)
            crash = "%s: %s" % (type(error).__name__, error)
        lead_up = _from_title
        if crash:
            _show_crash(console, crash)
        elif console.store.is_nearly_full():
            microcontroller.reset()  # boot.py makes room safely, and no game is on the screen


def _show_crash(console: Console, error: str) -> None:
    console.clear()
    unload_screens()
    from fuss_firmware.screens.crash import show_crash

    show_crash(console, error)


def _start_up(console: Console) -> Started | None:
    if console.buttons.poll() is not None:
        from fuss_firmware.screens.self_test import self_test

        self_test(console)
    if console.store.contents.settings is None:
        from fuss_firmware.screens.welcome import welcome

        if welcome(console):
            return _new_game(console, title.LESSONS)
    return None


def _from_title(console: Console) -> Started | None:
    unload_screens()
    choice = title.choose(console)
    if choice == title.CONTINUE:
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
