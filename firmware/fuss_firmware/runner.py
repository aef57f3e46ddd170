"""The one loop from screen to screen. A screen's `show` returns which comes next."""

from __future__ import annotations

import sys
import traceback

import supervisor

from fuss_firmware import loading
from fuss_firmware.built import go
from fuss_firmware.console import Console
from fuss_firmware.hardware.display import open_display, set_backlight
from fuss_firmware.ui.dialogs import restart_to_tidy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next

_TURNS_FOR_A_GAME = 120
# Besides what this module imports. All modes need these, and loading them would hold up play.
_RESIDENT = ("play.turns", "play.mode", "play.stage", "saves.waiting_game")


def run() -> None:
    supervisor.runtime.autoreload = False  # a computer that touches the drive must not stop play
    display = open_display()
    try:
        console = Console(display)
    except Exception:
        set_backlight(display, True)  # CircuitPython is about to show the traceback
        raise
    for name in _RESIDENT:
        loading.load("fuss_firmware." + name)
    loading.keep_what_is_loaded()
    coming = go("start")
    while True:
        try:
            coming = _show(console, coming)
        except Exception as error:  # KeyboardInterrupt is no Exception, and goes through
            if coming == go("crash"):
                raise
            traceback.print_exception(error, file=sys.stdout)
            console.game, console.error = None, "%s: %s" % (type(error).__name__, error)
            coming = go("crash")


def _show(console: Console, screen: Next) -> Next:
    # The title makes room for a whole game, so that few games are interrupted.
    if console.store.needs_restart(_TURNS_FOR_A_GAME * (screen == go("title"))):
        restart_to_tidy(console, screen)
    console.clear()
    loading.unload_the_rest()
    console.reload_if_updated()
    coming: Next = loading.load(screen[0]).show(console, *screen[1:])
    return coming
