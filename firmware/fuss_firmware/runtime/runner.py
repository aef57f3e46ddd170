"""The one loop from screen to screen. A screen's `show` returns which comes next."""

from __future__ import annotations

import sys
import traceback

import supervisor

from fuss_firmware.built import go
from fuss_firmware.hardware.display import open_display, set_backlight
from fuss_firmware.runtime import memory
from fuss_firmware.runtime.console import Console

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next

_TURNS_FOR_A_GAME = 120


def run() -> None:
    supervisor.runtime.autoreload = False  # a computer that touches the drive must not stop play
    display = open_display()
    try:
        console = Console(display)
    except Exception:
        set_backlight(display, True)  # CircuitPython is about to show the traceback
        raise
    coming = go("start")
    while True:
        try:
            memory.wipe_stack()
            coming = _show(console, coming)
        except Exception as error:  # KeyboardInterrupt is no Exception, and goes through
            coming = _recover(console, coming, error)


def _recover(console: Console, screen: Next, error: Exception) -> Next:
    if screen == go("crash"):
        raise error
    console.game = None
    if console.is_resuming:  # the board or the screen that it was on has gone since
        console.is_resuming = False
        return go("title")
    traceback.print_exception(error, file=sys.stdout)
    console.error = "%s: %s" % (type(error).__name__, error)
    return go("crash")


def _show(console: Console, screen: Next) -> Next:
    # The title makes room for a whole game, so that few games are interrupted.
    if console.store.needs_restart(_TURNS_FOR_A_GAME if screen == go("title") else 0):
        console.store.resume_at(screen)
        screen = go("restart")
    console.clear()
    memory.make_way_for(screen[0])
    console.load_when_idle(() if memory.is_mode(screen[0]) else memory.FOR_PLAY)
    console.reload_if_updated()
    module = memory.load(screen[0])
    memory.wipe_stack()
    coming: Next = module.show(console, *screen[1:])
    return coming
