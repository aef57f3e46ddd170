"""Start-up, the way from screen to screen, and what happens after a crash."""

from __future__ import annotations

import sys
import traceback

import microcontroller
import supervisor

from fuss_firmware.console import Console
from fuss_firmware.hardware.display import open_display
from fuss_firmware.play.sitting import continue_game, play_to_the_end
from fuss_firmware.screens import title
from fuss_firmware.unloading import keep_loaded_modules, unload_screens


def run() -> None:
    supervisor.runtime.autoreload = False  # a computer that touches the drive must not stop play
    display = open_display()
    try:
        console = Console(display)
    except Exception:
        display.brightness = 1  # CircuitPython is about to show the traceback
        raise
    keep_loaded_modules()
    step = _start_up
    while True:
        crash = None
        try:
            step(console)
        except Exception as error:  # KeyboardInterrupt is no Exception, and goes through
            traceback.print_exception(error, file=sys.stdout)
            crash = "%s: %s" % (type(error).__name__, error)
        step = _from_title
        if crash:
            console.clear()
            unload_screens()
            from fuss_firmware.screens.crash import show_crash

            show_crash(console, crash)


def _start_up(console: Console) -> None:
    if console.buttons.poll() is not None:
        from fuss_firmware.screens.self_test import self_test

        self_test(console)
    if console.store.contents.settings is None:
        from fuss_firmware.screens.welcome import welcome

        if welcome(console):
            _open(console, title.LESSONS)


def _from_title(console: Console) -> None:
    unload_screens()
    choice = title.choose(console)
    _open(console, choice)
    if console.store.is_nearly_full():
        microcontroller.reset()  # boot.py makes room safely, and no game is under way now


def _open(console: Console, choice: int) -> None:
    if choice == title.CONTINUE:
        continue_game(console)
    elif choice == title.HOW_TO_PLAY:
        from fuss_firmware.screens.how_to_play import how_to_play

        how_to_play(console)
    elif choice == title.SCORES:
        from fuss_firmware.screens.scores import browse_scores

        browse_scores(console)
    elif choice == title.SETTINGS:
        from fuss_firmware.screens.settings import change_settings

        change_settings(console)
    else:
        _new_game(console, choice)


def _new_game(console: Console, choice: int) -> None:
    players = 2 if choice == title.TWO_PLAYERS else 1
    if choice == title.LESSONS:
        from fuss_firmware.screens.lessons import lessons

        players = lessons(console)
        del lessons
    if players:
        from fuss_firmware.screens.new_game import new_game

        started = new_game(console, players, short=choice == title.LESSONS)
        del new_game  # so that its module can be unloaded during play
        if started:
            play_to_the_end(console, *started)
