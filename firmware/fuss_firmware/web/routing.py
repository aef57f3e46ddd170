"""Where the page leads instead of the usual next screen, while a link waits to be opened."""

from __future__ import annotations

import browser

from fuss_firmware.runtime.routes import go
from fuss_firmware.saves import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route

_BEFORE_A_LINK: Final = ("start", "restart", "ending", "review", "initials", "scores", "lesson")
_NEW_PLAY: Final = ("game", "puzzle", "lesson")


def redirect(console: Console, screen: Route) -> Route:
    """The runner asks before each screen. A link stands until a screen drops it."""
    name = _name(screen)
    if name == "start" and not console.store.contents.fact(log.SETTINGS):
        console.settings.record[:] = browser.first_settings()
        console.apply_settings()
    if name == "crash":
        browser.drop_link()  # it may be the cause
    elif name not in _BEFORE_A_LINK and browser.link():
        screen = _toward_link(console, screen)
    if _name(screen) in _NEW_PLAY:
        browser.set_result(None)
    return screen


def _toward_link(console: Console, screen: Route) -> Route:
    from fuss_firmware.ui.save_warnings import has_ended

    contents = console.store.contents
    if _name(screen) == "welcome":
        if contents.from_newer_release:  # it has a warning to give
            return screen
        console.save_settings()
    console.stage = None
    waits = bool(contents.snapshot and has_ended(console, contents.snapshot))
    browser.set_link_waits(waits)
    if waits:
        return go("ending")
    link: Route = browser.link()
    if _name(link) == "puzzle":
        browser.drop_link()
    return link


def _name(screen: Route) -> str:
    return str(screen[0]).rpartition(".")[2]
