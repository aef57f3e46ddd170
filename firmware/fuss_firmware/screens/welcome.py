"""A first start: the language, and the offer of lessons."""

from __future__ import annotations

from fuss_firmware.hardware import wiring
from fuss_firmware.saves import settings
from fuss_firmware.screens.key_legend import draw_legend
from fuss_firmware.ui.dialogs import ask, notice
from fuss_firmware.ui.menu import Menu
from fuss_firmware.ui.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.console import Console


def welcome(console: Console) -> bool:
    """True if the player wants the lessons."""
    console.settings[settings.LANGUAGE] = _language(console)
    console.apply_settings()
    say = console.texts("welcome")
    if console.store.contents.from_newer_release:
        notice(console, say("newer_heading"), say("newer"))
        return False
    console.save_settings()
    return ask(console, say("heading"), say("offer"), say.all("answers")) == 0


def _language(console: Console) -> int:
    say = console.texts("welcome")
    page = Page(console, b"FUSS", say.all("hints"))
    page.decorate()
    page.centre(0, say("language"))
    if wiring("KEY_LEGEND"):
        draw_legend(page, 2)
    menu = Menu(page, console.say.all("languages"), row=2)
    while menu.choose() is None:
        pass
    return menu.selected
