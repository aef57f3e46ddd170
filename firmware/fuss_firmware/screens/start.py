"""Where a power-on leads. It has a page only when something is wrong with the save."""

from __future__ import annotations

import time

from fuss_firmware.assets.texts import translate
from fuss_firmware.runtime.routes import go
from fuss_firmware.saves import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

_DEBOUNCE_SECONDS = 0.006


def show(console: Console, tested: bool = False) -> Route:
    store = console.store
    console.is_resuming = True
    if resumed := store.take_resume():
        return resumed
    console.is_resuming = False
    time.sleep(_DEBOUNCE_SECONDS)
    if not tested and console.poll() is not None and console.buttons.any_held():
        return go("self_test")
    if store.awaits_restart:  # asked, for a computer may still be writing to the drive
        from fuss_firmware.ui.dialogs import ask

        answers = [translate("save.answer_restart"), translate("save.answer_play")]
        if ask(console, translate("save.restart_heading"), translate("save.restart"), answers) != 1:
            return go("restart")
    if not store.contents.fact(log.SETTINGS):
        return go("welcome")
    return go("title", True)
