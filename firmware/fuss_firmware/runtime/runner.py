"""The one loop from screen to screen. A screen's `show` returns which comes next."""

from __future__ import annotations

import sys
import traceback

import supervisor

from fuss_firmware.built import READABLE, WEB
from fuss_firmware.runtime import memory
from fuss_firmware.runtime.routes import go

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

if WEB:
    from fuss_firmware.web import routing

_TURNS_FOR_A_GAME: Final = 120


def run(first_screen: str = "start") -> None:
    # A computer that touches the drive must not stop play, unless its files are there to be edited.
    supervisor.runtime.autoreload = READABLE
    console: Console = memory.load("fuss_firmware.runtime.power_on").open_console()
    if READABLE:
        # CircuitPython interns every name that it compiles, and this build has so many that they
        # need a 7.7 KB pool. Compile play now, while the heap still has a free block that large.
        memory.load("fuss_firmware.modes.game")
        memory.load("fuss_firmware.play.controls")
        memory.keep_only()
    coming = go(first_screen)
    while True:
        try:
            memory.wipe_stack()
            if WEB:
                coming = routing.redirect(console, coming)
            coming = _show(console, coming)
        except KeyboardInterrupt:  # a computer has come, which may have missed these
            print(console.tuned)
            if console.error:
                traceback.print_exception(console.error, file=sys.stdout)
            raise
        except Exception as error:
            coming = _recover(console, coming, error)


def _recover(console: Console, screen: Route, error: Exception) -> Route:
    if screen == go("crash"):
        raise error
    console.game = console.stage = None
    if console.is_resuming:  # the board or the screen that it was on has gone since
        console.is_resuming = False
        return go("title")
    traceback.print_exception(error, file=sys.stdout)
    console.error = error
    return go("crash")


def _show(console: Console, screen: Route) -> Route:
    # The title makes room for a whole game, so that few games are interrupted.
    if console.store.needs_restart(_TURNS_FOR_A_GAME if screen == go("title") else 0):
        console.store.resume_at(screen)
        screen, console.stage = go("restart"), None
    if console.stage is None:
        console.clear()
    _make_way(console, screen[0].startswith("fuss_firmware.modes."))
    console.reload_if_updated()
    module = memory.load(screen[0])
    memory.wipe_stack()
    coming: Route = module.show(console, *screen[1:])
    return coming


def _make_way(console: Console, is_play: bool) -> None:
    if is_play:
        memory.keep_only(memory.PLAY, memory.AIMING)
    elif READABLE:
        memory.keep_only(memory.MENUS)
    else:
        memory.make_way_for_menu(console.was_playing)
    console.was_playing = is_play
    console.load_when_idle(
        "" if is_play else memory.RULES + memory.MENUS + memory.PLAY + memory.AIMING
    )
