"""Start-up, the round from the menus to play and back, and what happens after a crash."""

from __future__ import annotations

import sys
import traceback

import supervisor

from fuss_firmware.console import Console
from fuss_firmware.hardware.display import open_display
from fuss_firmware.play.sitting import play_to_the_end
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
    switched_on = True
    while True:
        crash = None
        try:
            # Play starts from here, not from within the menus, for the chip's stack is short.
            if started := _menus(console, switched_on):
                play_to_the_end(console, *started)
        except Exception as error:  # KeyboardInterrupt is no Exception, and goes through
            traceback.print_exception(error, file=sys.stdout)
            crash = "%s: %s" % (type(error).__name__, error)
        started, switched_on = None, False
        if crash:
            _show_crash(console, crash)
        elif console.store.is_nearly_full():
            console.restart()  # boot.py makes room safely, and no game is on the screen


def _menus(console: Console, switched_on: bool) -> Started | None:
    from fuss_firmware.screens import routes

    return routes.from_power_on(console) if switched_on else routes.from_title(console)


def _show_crash(console: Console, error: str) -> None:
    console.clear()
    unload_screens()
    from fuss_firmware.screens.crash import show_crash

    show_crash(console, error)
