"""Tonight's game, from the title or from a link. Only the web page has this screen."""

from __future__ import annotations

import browser

from fuss_firmware.game.saved import is_finished
from fuss_firmware.runtime.routes import go
from fuss_firmware.screens import challenge
from fuss_firmware.web.tonight import game_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route


def show(console: Console) -> Route:
    if is_finished(console.store.contents):
        return go("ending")
    return challenge.show_challenge(console, game_of(browser.today()), go("tonight"))
